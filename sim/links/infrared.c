/* Who is lit by a frame. */
#include "ir_receiver.h"
#include "nearby.h"
#include "wall_map.h"

#include <math.h>
#include <string.h>

/* Devices are sorted by place anew only when one has walked this share of the longest range. */
#define LEEWAY 0.25
/* Up to this many times an emitter's range, the trace says that a frame fell short. */
#define NEAR_MISS 1.25

typedef struct {
    carrier_t carrier;
    GArray *walls;
    wall_map_t *wall_map;
    GPtrArray *receivers;
    nearby_t *nearby;
    GArray *sorted_places; /* empty while they are to be sorted */
    double longest_range_m;
} infrared_t;

static void forget_places(link_t *link, device_t *device) {
    (void)device;
    g_array_set_size(((infrared_t *)link)->sorted_places, 0);
}

static void follow_move(link_t *link, device_t *device) {
    const infrared_t *infrared = (infrared_t *)link;
    if (infrared->sorted_places->len > 0) {
        place_t then = g_array_index(infrared->sorted_places, place_t, device->index);
        if (hypot(device->place.x_m - then.x_m, device->place.y_m - then.y_m) >
            LEEWAY * infrared->longest_range_m) {
            forget_places(link, device);
        }
    }
}

static const GPtrArray *find_near(infrared_t *infrared, const device_t *device) {
    if (infrared->sorted_places->len == 0) {
        nearby_forget(infrared->nearby);
        for (guint i = 0; i < device->world->devices->len; i++) {
            g_array_append_val(infrared->sorted_places, world_device(device->world, i)->place);
        }
    }
    return nearby_find(infrared->nearby, device, (NEAR_MISS + LEEWAY) * infrared->longest_range_m);
}

static void release(link_t *link) {
    infrared_t *infrared = (infrared_t *)link;
    g_array_unref(infrared->walls);
    wall_map_free(infrared->wall_map);
    g_array_unref(infrared->sorted_places);
    g_ptr_array_unref(infrared->receivers);
    nearby_free(infrared->nearby);
}

carrier_t *infrared_of(world_t *world) {
    if (world->carriers[LINK_INFRARED] == NULL) {
        infrared_t *infrared =
            carrier_add(world, LINK_INFRARED, sizeof *infrared,
                        (link_t){forget_places, follow_move, NULL, release, NULL});
        infrared->walls = g_array_new(FALSE, FALSE, sizeof(wall_t));
        infrared->wall_map = wall_map_new(infrared->walls);
        infrared->sorted_places = g_array_new(FALSE, FALSE, sizeof(place_t));
        infrared->receivers = g_ptr_array_new_with_free_func((GDestroyNotify)ir_receiver_release);
        infrared->nearby = nearby_new(world);
    }
    return (carrier_t *)world->carriers[LINK_INFRARED];
}

static infrared_t *state_of(world_t *world) {
    return (infrared_t *)infrared_of(world);
}

/* ---- Walls and parts */

uint32_t infrared_add_wall(world_t *world, wall_t wall) {
    GArray *walls = g_array_append_val(state_of(world)->walls, wall);
    wall_map_forget(state_of(world)->wall_map);
    TRACE(&world->trace, EVENT_WALL, .time_us = world->now_us, .device = NO_DEVICE,
          .number = walls->len - 1, .data = &wall, .size = sizeof wall);
    return walls->len - 1;
}

void infrared_remove_wall(world_t *world, uint32_t number) {
    g_array_index(state_of(world)->walls, wall_t, number) = (wall_t){0};
    wall_map_forget(state_of(world)->wall_map);
    TRACE(&world->trace, EVENT_WALL, .time_us = world->now_us, .device = NO_DEVICE,
          .number = number);
}

const GArray *infrared_walls(world_t *world) {
    return state_of(world)->walls;
}

bool infrared_is_blocked(world_t *world, spot_m_t from, spot_m_t to) {
    return walls_block(wall_map_find(state_of(world)->wall_map, from, to), from, to);
}

ir_emitter_t *ir_emitter_add(device_t *device, const char *name, uint8_t pin, ir_aim_t aim) {
    infrared_t *infrared = state_of(device->world);
    ir_emitter_t *emitter = part_add(device, sizeof *emitter, PART_EMITTER, name, pin);
    emitter->aim = aim;
    infrared->longest_range_m = MAX(infrared->longest_range_m, (double)aim.range_m);
    forget_places(&infrared->carrier.link, device);
    part_publish(&emitter->part, EVENT_OUTPUT, &emitter->aim, sizeof aim);
    return emitter;
}

ir_receiver_t *ir_receiver_add(device_t *device, const char *name, uint8_t pin, ir_aim_t aim) {
    infrared_t *infrared = state_of(device->world);
    ir_receiver_t *receiver = part_add(device, sizeof *receiver, PART_RECEIVER, name, pin);
    receiver->aim = aim;
    ir_receiver_init(receiver, &infrared->carrier);
    g_ptr_array_add(infrared->receivers, receiver);
    part_publish(&receiver->part, EVENT_OUTPUT, &receiver->aim, sizeof aim);
    return receiver;
}

/* ---- Light */

static gaze_t gaze_of_part(const part_t *part, ir_aim_t aim) {
    return gaze_of(part->device->place, (double)aim.turn_deg, (double)aim.spread_deg);
}

static const GArray *find_walls_in_range(const ir_emitter_t *emitter) {
    place_t place = emitter->part.device->place;
    double range_m = (double)emitter->aim.range_m + RANGE_SLACK_M;
    return wall_map_find(state_of(emitter->part.device->world)->wall_map,
                         (spot_m_t){place.x_m - range_m, place.y_m - range_m},
                         (spot_m_t){place.x_m + range_m, place.y_m + range_m});
}

/* A device sees its own light only by reflection. */
static sight_t find_sight(const GArray *walls, const ir_emitter_t *emitter, const gaze_t *beam,
                          const ir_receiver_t *receiver) {
    gaze_t gaze = gaze_of_part(&receiver->part, receiver->aim);
    return walls_sight(walls, beam, (double)emitter->aim.range_m, &gaze,
                       emitter->part.device != receiver->part.device);
}

static bool emitter_reaches(const ir_emitter_t *emitter, const device_t *to) {
    gaze_t beam = gaze_of_part(&emitter->part, emitter->aim);
    const GArray *walls = find_walls_in_range(emitter);
    for (const part_t *part = to->parts; part != NULL; part = part->next) {
        if (part->kind == PART_RECEIVER &&
            find_sight(walls, emitter, &beam, (const ir_receiver_t *)part) == SIGHT_CLEAR) {
            return true;
        }
    }
    return false;
}

bool infrared_reaches(const device_t *from, const device_t *to) {
    for (const part_t *part = from->parts; part != NULL; part = part->next) {
        if (part->kind == PART_EMITTER && emitter_reaches((const ir_emitter_t *)part, to)) {
            return true;
        }
    }
    return false;
}

static uint64_t amount_of(const fate_t *fate, fault_kind_t kind) {
    return fate_has(fate, kind) ? fate->amount[kind] : 0;
}

/* Faults act on whole frames. A copy comes after its original and the gap that ends that. */
static void light_with_fate(ir_receiver_t *receiver, ir_beam_t beam, const fate_t *fate) {
    if (fate_has(fate, FAULT_CORRUPT)) {
        ir_frame_flip(&beam.frame, fate->amount[FAULT_CORRUPT]);
    }
    beam.is_held_back = fate_has(fate, FAULT_REORDER);
    ir_beam_start_at(&beam,
                     beam.start_us + amount_of(fate, FAULT_DELAY) + amount_of(fate, FAULT_REORDER));
    ir_receiver_light(receiver, &beam);
    if (fate_has(fate, FAULT_DUPLICATE)) {
        ir_beam_start_at(&beam, beam.end_us + IR_GAP_US + 1 + fate->amount[FAULT_DUPLICATE]);
        ir_receiver_light(receiver, &beam);
    }
}

typedef struct {
    infrared_t *infrared;
    const ir_emitter_t *emitter;
    gaze_t gaze;
    const GArray *walls;
    const ir_beam_t *beam;
    parcel_t parcel;
} flash_t;

static void shine_on(flash_t *flash, const device_t *device) {
    static const char *const MISSES[SIGHT_CLEAR + 1] = {[SIGHT_TOO_FAR] = "out of range",
                                                        [SIGHT_WALL] = "wall",
                                                        [SIGHT_FACING_AWAY] = "facing away"};
    carrier_t *carrier = &flash->infrared->carrier;
    uint64_t start_us = flash->beam->start_us;
    sight_t best = SIGHT_NONE;
    const char *loss = NULL;
    fate_t fate = {0};
    flash->parcel.to = device->index;
    for (part_t *part = device->parts; part != NULL && loss == NULL; part = part->next) {
        ir_receiver_t *receiver = (ir_receiver_t *)part;
        sight_t sight = part->kind == PART_RECEIVER
                            ? find_sight(flash->walls, flash->emitter, &flash->gaze, receiver)
                            : SIGHT_NONE;
        if (sight == SIGHT_CLEAR && best != SIGHT_CLEAR) {
            loss = carrier_try(carrier, &flash->parcel, 0, start_us, &fate);
        }
        if (sight == SIGHT_CLEAR && loss == NULL) {
            light_with_fate(receiver, *flash->beam, &fate);
        }
        best = MAX(best, sight);
    }
    /* A beacon is aimed at nobody, so it misses nobody. */
    if (best != SIGHT_CLEAR && flash->emitter->aim.spread_deg < 360) {
        loss = MISSES[best];
    }
    if (loss != NULL) {
        carrier_note_loss(carrier, &flash->parcel, start_us, loss);
    } else if (best == SIGHT_CLEAR) {
        carrier_note_flight(carrier, &flash->parcel, start_us,
                            flash->beam->end_us + IR_GAP_US + amount_of(&fate, FAULT_DELAY));
    }
}

static void shine(ir_emitter_t *emitter, ir_beam_t *beam) {
    const device_t *device = emitter->part.device;
    infrared_t *infrared = state_of(device->world);
    ir_bits_t bits = ir_frame_bits(&beam->frame);
    beam->number = carrier_next_number(device);
    ir_beam_start_at(beam, beam->start_us);
    flash_t flash = {
        infrared,
        emitter,
        gaze_of_part(&emitter->part, emitter->aim),
        find_walls_in_range(emitter),
        beam,
        {device->index, NO_DEVICE, beam->number, bits.bytes, bits.size, emitter->part.number}};
    carrier_note_send(&infrared->carrier, &flash.parcel, beam->start_us);
    const GPtrArray *near = find_near(infrared, device);
    for (guint i = 0; i < near->len; i++) {
        if (is_in_range(device, near->pdata[i], NEAR_MISS * (double)emitter->aim.range_m)) {
            shine_on(&flash, near->pdata[i]);
        }
    }
    shine_on(&flash, device);
}

uint64_t ir_send(ir_emitter_t *emitter, const void *lengths_us, uint8_t count) {
    const device_t *device = emitter->part.device;
    uint16_t lengths[IR_MOST_LENGTHS];
    memcpy(lengths, lengths_us, count * sizeof *lengths);
    /* A live device does not wait for its frames, so they do. */
    uint64_t time_us = MAX(device->now_us, emitter->busy_until_us);
    ir_beam_t beam = {.start_us = time_us, .origin = device->index};
    for (unsigned i = 0; i < count; i++) {
        time_us += lengths[i];
        bool is_gap = i % 2 == 1 && (lengths[i] > IR_GAP_US || i + 1 == count);
        if (!is_gap) {
            beam.frame.lengths_us[beam.frame.count++] = lengths[i];
        }
        if (is_gap || i + 1 == count) {
            shine(emitter, &beam);
            beam = (ir_beam_t){.start_us = time_us, .origin = device->index};
        }
    }
    emitter->busy_until_us = time_us;
    return time_us - device->now_us;
}
