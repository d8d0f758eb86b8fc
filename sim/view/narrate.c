#include "narrate.h"

#include "base/duration.h"
#include "base/text.h"
#include "links/tile.h"
#include "parts/imu.h"

#include <inttypes.h>
#include <string.h>

enum {
    BYTES_SHOWN = 16,
    PIXELS_SHOWN = 8,
    MEMBERS_SHOWN = 8,
};

static const char *name_of(const narrator_t *narrator, uint32_t index) {
    return index != NO_DEVICE ? world_device(narrator->world, index)->name : "all";
}

void narrate_time(GString *out, uint64_t time_us) {
    char text[32];
    g_snprintf(text, sizeof text, "[%4" PRIu64 ".%03u] ", time_us / US_PER_S,
               (unsigned)(time_us % US_PER_S / US_PER_MS));
    g_string_append(out, text);
}

static void append_bytes(GString *out, const uint8_t *bytes, uint32_t size) {
    for (uint32_t i = 0; i < MIN(size, BYTES_SHOWN); i++) {
        g_string_append_printf(out, i > 0 ? " %02x" : "%02x", bytes[i]);
    }
    if (size > BYTES_SHOWN) {
        g_string_append_printf(out, " ... (%u bytes)", size);
    }
}

void narrate_packet(const decoder_t *decoder, const event_t *event, GString *out) {
    if (event->size > 0 &&
        (decoder->append == NULL ||
         !decoder->append(decoder->context, event->origin, event->data, event->size, out))) {
        append_bytes(out, event->data, event->size);
    }
}

static void append_pixels(GString *out, const uint8_t *rgb, uint32_t count) {
    uint32_t at = 0;
    for (uint32_t shown = 0; at < count && shown < PIXELS_SHOWN; shown++) {
        const uint8_t *pixel = rgb + (size_t)at * 3;
        uint32_t run = 1;
        while (at + run < count && memcmp(pixel, pixel + (size_t)run * 3, 3) == 0) {
            run++;
        }
        g_string_append_printf(out, "%s#%02x%02x%02x", at > 0 ? " " : "", pixel[0], pixel[1],
                               pixel[2]);
        if (run > 1) {
            g_string_append_printf(out, " x%u", run);
        }
        at += run;
    }
    g_string_append(out, at < count ? " ..." : "");
}

static void append_faces(GString *out, const hal_tile_look_t *look) {
    uint8_t rgb[TILE_FACES][3];
    for (int face = 0; face < TILE_FACES; face++) {
        tile_color_to_rgb(look->colors[face], rgb[face]);
    }
    append_pixels(out, &rgb[0][0], TILE_FACES);
    for (int face = 0; face < TILE_FACES; face++) {
        g_string_append_printf(out, face == 0 ? ", values %u" : " %u", look->values[face]);
    }
}

void narrate_part_state(part_kind_t kind, const void *state, uint32_t size, GString *out) {
    switch (kind) {
    case PART_BUTTON:
        g_string_append(out, *(const uint8_t *)state ? "pressed" : "released");
        break;
    case PART_LED:
        g_string_append(out, *(const uint8_t *)state ? "on" : "off");
        break;
    case PART_ANALOG:
        g_string_append_printf(out, "%u", *(const uint16_t *)state);
        break;
    case PART_SPEAKER:
        g_string_append_printf(out, "%u Hz", *(const uint16_t *)state);
        break;
    case PART_PIXELS:
        append_pixels(out, state, size / 3);
        break;
    case PART_FACES:
        append_faces(out, state);
        break;
    default: {
        attitude_t to = ((const imu_motion_t *)state)->to;
        g_string_append_printf(out, "pitch %.0f, roll %.0f", to.pitch_deg, to.roll_deg);
    }
    }
}

static void append_members(const narrator_t *narrator, const uint32_t *members, uint32_t count,
                           GString *out) {
    for (uint32_t i = 0; i < MIN(count, MEMBERS_SHOWN); i++) {
        g_string_append_printf(out, "%s%s", i > 0 ? ", " : "", name_of(narrator, members[i]));
    }
    g_string_append(out, count > MEMBERS_SHOWN ? ", ..." : "");
}

static void append_fault(const narrator_t *narrator, const fault_t *fault, GString *out) {
    const passage_t *passage = &fault->passage;
    g_string_append_printf(out, "fault %s", FAULT_NAMES[fault->kind]);
    if (fault->member_count > 0) {
        g_string_append(out, fault->one_way ? " from " : " between ");
        append_members(narrator, fault->members, fault->from_count, out);
        g_string_append(out, fault->one_way ? " to " : " and ");
        append_members(narrator, fault->members + fault->from_count,
                       fault->member_count - fault->from_count, out);
    } else if (fault->kind >= FAULT_PARTITION) {
        g_string_append_printf(out, " %s", name_of(narrator, passage->from));
    } else {
        g_string_append_printf(out, " (%s, %s, %s, #%u)", LINK_NAMES[passage->link],
                               name_of(narrator, passage->from), name_of(narrator, passage->to),
                               passage->packet);
    }
    if (passage->attempt > 1 || passage->ack) {
        g_string_append_printf(out, "%s attempt %u", passage->ack ? " the answer to" : "",
                               passage->attempt);
    }
    if (fault->kind == FAULT_CORRUPT) {
        g_string_append_printf(out, " bit %" PRIu64, fault->amount);
    } else if (fault->amount > 0) {
        g_string_append_printf(out, " %s %s", fault->kind == FAULT_STALL ? "for" : "by",
                               duration_format(fault->amount).text);
    }
}

static void append_traffic(const narrator_t *narrator, const event_t *event, GString *out) {
    const char *device = name_of(narrator, event->device);
    const char *origin = name_of(narrator, event->origin);
    const char *peer = name_of(narrator, event->peer);
    if (event->kind == EVENT_SEND && event->code > 0) {
        g_string_append_printf(out, "%s sends #%u on face %u to %s: ", device, event->number,
                               event->code - 1, event->peer != NO_DEVICE ? peer : "nobody");
    } else if (event->kind == EVENT_SEND) {
        g_string_append_printf(out, "%s sends #%u to %s: ", device, event->number, peer);
    } else if (event->kind == EVENT_RECEIVE) {
        g_string_append_printf(out, "%s receives %s's #%u", device, origin, event->number);
        g_string_append_printf(out, event->value > 0 ? " after %.1f ms: " : ": ",
                               (double)event->value / 1000);
    } else if (event->size == 0) {
        g_string_append_printf(out, "%s cannot send: %s", device, event->name);
    } else {
        g_string_append_printf(out, "%s misses %s's #%u (%s): ", peer, origin, event->number,
                               event->name);
    }
    narrate_packet(&narrator->decoder, event, out);
}

static void append_radio(const event_t *event, GString *out) {
    const radio_settings_t *settings = event->data;
    g_string_append_printf(out, "radio is %s: range %g m, loss %g, latency %s to %s", event->name,
                           settings->range_m, settings->loss,
                           duration_format(settings->latency_least_us).text,
                           duration_format(settings->latency_most_us).text);
}

static void append_deed(const narrator_t *narrator, const event_t *event, GString *out) {
    static const char *const POWER_WORDS[] = {"loses power", "gets power", "starts", "has stopped"};
    const place_t *place = event->data;
    g_string_append(out, name_of(narrator, event->device));
    switch (event->kind) {
    case EVENT_PLACE:
        g_string_append_printf(out, " is at %g, %g, heading %g", place->x_m, place->y_m,
                               place->heading_deg);
        break;
    case EVENT_POWER:
        g_string_append_printf(out, " %s", POWER_WORDS[event->code]);
        break;
    case EVENT_INPUT:
    case EVENT_OUTPUT:
        g_string_append_printf(out, ".%s = ", event->name);
        narrate_part_state((part_kind_t)event->code, event->data, event->size, out);
        break;
    case EVENT_PROBE:
        g_string_append(out, ".probe.");
        text_append_line(out, event->name, strlen(event->name));
        g_string_append_printf(out, " = %" PRId64, event->value);
        break;
    case EVENT_STORE:
        g_string_append_printf(out, " stores at %" PRId64 ": ", event->value);
        append_bytes(out, event->data, event->size);
        break;
    case EVENT_TOPOLOGY:
        g_string_append_printf(out, event->value ? " joins %s" : " is parted from %s: %s",
                               name_of(narrator, event->peer), event->name);
        break;
    case EVENT_CONTROL:
        g_string_append(out, " is played: ");
        text_append_line(out, event->data, event->size);
        break;
    case EVENT_TROUBLE:
    case EVENT_CRASH: {
        g_autofree char *text = g_strndup(event->data, event->size);
        g_string_append(out, event->kind == EVENT_CRASH ? " crashed: " : " is lost: ");
        text_append_lines(out, text);
        break;
    }
    default:
        g_string_append(out, event->kind == EVENT_BOARD ? " is the " : ": ");
        text_append_line(out, event->data, event->size);
    }
}

void narrate_event(const narrator_t *narrator, const event_t *event, GString *out) {
    narrate_time(out, event->time_us);
    switch (event->kind) {
    case EVENT_NOTE:
        g_string_append(out, "scenario: ");
        text_append_line(out, event->data, event->size);
        break;
    case EVENT_SEND:
    case EVENT_RECEIVE:
    case EVENT_LOST:
        append_traffic(narrator, event, out);
        break;
    case EVENT_FAULT:
        append_fault(narrator, event->data, out);
        break;
    case EVENT_FACES:
        g_string_append_printf(out, "faces have a loss of %g", *(const double *)event->data);
        break;
    case EVENT_RADIO:
        append_radio(event, out);
        break;
    default:
        append_deed(narrator, event, out);
    }
}
