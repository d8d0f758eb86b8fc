/* A tile does one thing at a time: it waits for its frame to end, then sends face after face. */
#include "tile_inside.h"

#include <string.h>

#define FRAME_NS 7680000U /* 6 lights of 5 phases of 256 us */

static void publish(tile_t *tile) {
    part_publish(&tile->part, EVENT_OUTPUT, &tile->look, sizeof tile->look);
}

static void go_on(alarm_t *alarm) {
    tile_t *tile = OWNER_OF(alarm, tile_t, alarm);
    device_t *device = tile->part.device;
    world_t *world = device->world;
    if (UNLIKELY(device->stalled_until_us > world->now_us)) {
        agenda_set(&world->agenda, alarm, device->stalled_until_us, RANK_MODEL);
        return;
    }
    if (tile->is_showing && memcmp(&tile->look, &tile->next_look, sizeof tile->look) != 0) {
        tile->look = tile->next_look;
        publish(tile);
    }
    tile->is_showing = false;
    if (UNLIKELY(tile->table->moved->len > 0)) {
        table_find_neighbours(tile->table);
    }
    while (tile->queued != 0) {
        if (tile->lit_until_us > world->now_us) {
            agenda_set(&world->agenda, alarm, tile->lit_until_us, RANK_MODEL);
            return;
        }
        int face = __builtin_ctz(tile->queued);
        tile->queued &= (uint8_t)(tile->queued - 1);
        uint64_t done_us = face_transmit(&tile->faces[face], world->now_us);
        tile->sent |= (uint8_t)((done_us != 0) << face);
        tile->done_us = MAX(tile->done_us, done_us);
    }
    device_wake(device, HAL_WAKE_TILE, tile->done_us);
}

static void lose_power(part_t *part) {
    tile_t *tile = (tile_t *)part;
    alarm_cancel(&tile->alarm);
    tile->queued = tile->sent = 0;
    tile->is_showing = false;
    tile->look = (hal_tile_look_t){0};
    tile_button_reset(&tile->button);
    publish(tile);
    for (int i = 0; i < TILE_FACES; i++) {
        face_t *face = &tile->faces[i];
        face_break(face, "receiver off", true);
        if (face->opposite != NULL && face->lit_until_us > part->device->world->now_us) {
            face_break(face->opposite, "sender off", false);
        }
        face->lit_until_us = 0;
    }
    tile->lit_until_us = tile->done_us = 0;
}

tile_t *tile_add(device_t *device, const char *name) {
    tile_t *tile = device->tile = part_add(device, sizeof *tile, PART_FACES, name, NO_PIN);
    tile->part.lose_power = lose_power;
    device->has_own_inputs = true;
    tile->table = (table_t *)table_of(device->world);
    tile->alarm.ring = go_on;
    uint64_t key = draw_key(device->world->seed, DRAW_TILE, device->index);
    tile->slowness = (uint32_t)(INT64_C(65536) * 1000000 / (1000000 + device->drift_ppm));
    tile->frame_ns = (uint32_t)((uint64_t)FRAME_NS * tile->slowness >> 16);
    tile->frame_end_ns = device->world->now_us * 1000 + draw(key, 0) % tile->frame_ns;
    for (uint8_t i = 0; i < TILE_FACES; i++) {
        tile->faces[i] = (face_t){.tile = tile,
                                  .number = i,
                                  .offer_sync_us = UINT64_MAX,
                                  .outgoing.origin = device->index};
    }
    tile->button.device = device;
    table_note_move(tile);
    publish(tile);
    return tile;
}

void tile_connect_button(tile_t *tile) {
    tile_button_attach(&tile->button, tile->part.device);
}

const hal_tile_look_t *tile_look(const tile_t *tile) {
    return &tile->look;
}

/* ---- The HAL's calls */

void tile_read(tile_t *tile, hal_tile_t *state) {
    uint64_t now_us = tile->part.device->now_us;
    uint8_t waiting = 0;
    for (int i = 0; i < TILE_FACES; i++) {
        waiting |= (uint8_t)(face_has_packet(&tile->faces[i], now_us) << i);
    }
    state->waiting = waiting;
    state->sent = tile->sent;
    tile->sent = 0;
    tile_button_read(&tile->button, state);
}

void tile_show(tile_t *tile, const void *look) {
    device_t *device = tile->part.device;
    memcpy(&tile->next_look, look, sizeof tile->next_look);
    if (tile->is_showing) {
        return;
    }
    /* What the pass costs is spent before the wait for the frame, and not after it. */
    uint64_t ready_ns = MAX(MAX(device->now_us, device->pass_end_us), tile->done_us) * 1000;
    device->pass_end_us = device->now_us;
    if (tile->frame_end_ns < ready_ns) {
        uint64_t behind_ns = ready_ns - tile->frame_end_ns;
        tile->frame_end_ns += (behind_ns + tile->frame_ns - 1) / tile->frame_ns * tile->frame_ns;
    }
    tile->is_showing = true;
    agenda_set(&device->world->agenda, &tile->alarm, tile->frame_end_ns / 1000, RANK_MODEL);
}

G_GNUC_NO_INLINE static void tell_of_bad_face(const tile_t *tile, uint8_t face) {
    const device_t *device = tile->part.device;
    if (tile->table->has_told_of_bad_face) {
        return;
    }
    tile->table->has_told_of_bad_face = true;
    g_autofree char *text = g_strdup_printf(
        "%s used face %u, and the last is 5. That does nothing here; on a real tile it reads or "
        "changes other memory. This is said only once.",
        device->name, face);
    TRACE(&device->world->trace, EVENT_NOTE, .time_us = device->now_us, .device = NO_DEVICE,
          .data = text, .size = (uint32_t)strlen(text));
}

void tile_send(tile_t *tile, uint8_t face, const void *data, uint8_t size) {
    const device_t *device = tile->part.device;
    if (UNLIKELY(face >= TILE_FACES)) {
        tell_of_bad_face(tile, face);
        return;
    }
    if (size == 0 || size > HAL_FACE_PACKET_MAX) {
        return;
    }
    face_packet_t *packet = &tile->faces[face].outgoing;
    packet->size = size;
    copy_packet_bytes(packet->bytes, data, size);
    tile->queued |= (uint8_t)(1U << face);
    if (!alarm_is_set(&tile->alarm)) {
        agenda_set(&device->world->agenda, &tile->alarm, device->now_us, RANK_MODEL);
    }
}

uint8_t tile_receive(tile_t *tile, uint8_t number, void *data, uint8_t capacity) {
    const device_t *device = tile->part.device;
    face_t *face = &tile->faces[MIN(number, TILE_FACES - 1)];
    if (number >= TILE_FACES || !face_has_packet(face, device->now_us)) {
        return 0;
    }
    const face_packet_t *packet = &face->slots[face->kept];
    face->is_full = false;
    parcel_t parcel = face_parcel(face, packet);
    carrier_note_receive(&tile->table->carrier, &parcel, device->now_us);
    uint8_t size = MIN(packet->size, capacity);
    copy_packet_bytes(data, packet->bytes, size);
    return size;
}

void tile_await(tile_t *tile, uint8_t wake_on) {
    device_t *device = tile->part.device;
    if (!alarm_is_set(&tile->alarm)) {
        device_wake(device, HAL_WAKE_TILE, tile->done_us);
    }
    for (int i = 0; (wake_on & HAL_WAKE_FACE) != 0 && i < TILE_FACES; i++) {
        device_wake(device, HAL_WAKE_FACE, face_next_arrival_us(&tile->faces[i]));
    }
}
