#include "narrate.h"

#include "base/duration.h"
#include "base/text.h"
#include "links/tcp.h"

#include <inttypes.h>
#include <string.h>

enum {
    BYTES_SHOWN = 16,
    LETTERS_SHOWN = 60,

    MEMBERS_SHOWN = 8,
};

static const char *name_of(const narrator_t *narrator, uint32_t index) {
    return index != NO_DEVICE ? narrator->name_of(narrator->decoder.context, index) : "all";
}

void narrate_time(GString *out, uint64_t time_us) {
    char text[32];
    g_snprintf(text, sizeof text, "[%4" PRIu64 ".%03u] ", time_us / US_PER_S,
               (unsigned)(time_us % US_PER_S / US_PER_MS));
    g_string_append(out, text);
}

void narrate_bytes(GString *out, const uint8_t *bytes, uint32_t size) {
    for (uint32_t i = 0; i < MIN(size, BYTES_SHOWN); i++) {
        g_string_append_printf(out, i > 0 ? " %02x" : "%02x", bytes[i]);
    }
    if (size > BYTES_SHOWN) {
        g_string_append_printf(out, " ... (%u bytes)", size);
    }
}

static void append_stream(GString *out, const char *bytes, uint32_t size) {
    g_string_append_c(out, '"');
    for (uint32_t i = 0; i < MIN(size, LETTERS_SHOWN); i++) {
        if (bytes[i] == '\n' || bytes[i] == '\r') {
            g_string_append(out, bytes[i] == '\n' ? "\\n" : "\\r");
        } else {
            text_append_line(out, bytes + i, 1);
        }
    }
    g_string_append_printf(out, size > LETTERS_SHOWN ? "\" ... (%u bytes)" : "\"", size);
}

void narrate_packet(const decoder_t *decoder, const event_t *event, GString *out) {
    if (event->link == LINK_TCP && event->code != SEGMENT_DATA) {
        text_append_line(out, event->data, event->size);
        return;
    }
    if (event->size == 0 ||
        (event->origin != NO_DEVICE && decoder->append != NULL &&
         decoder->append(decoder->context, event->origin, event->data, event->size, out))) {
        return;
    }
    if (event->link == LINK_TCP || event->link == LINK_UART) {
        append_stream(out, event->data, event->size);
    } else {
        narrate_bytes(out, event->data, event->size);
    }
}

static void append_members(const narrator_t *narrator, const uint32_t *members, uint32_t count,
                           GString *out) {
    for (uint32_t i = 0; i < MIN(count, MEMBERS_SHOWN); i++) {
        g_string_append_printf(out, "%s%s", i > 0 ? ", " : "", name_of(narrator, members[i]));
    }
    g_string_append(out, count > MEMBERS_SHOWN ? ", ..." : "");
}

void narrate_fault(const narrator_t *narrator, const fault_t *fault, GString *out) {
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
        g_string_append_printf(out, " %s %s", fault->kind >= FAULT_STALL ? "for" : "by",
                               duration_format(fault->amount).text);
    }
}

static void append_traffic(const narrator_t *narrator, const event_t *event, GString *out) {
    const char *device = name_of(narrator, event->device);
    bool has_outside = event->link == LINK_TCP || event->link == LINK_UART;
    const char *origin =
        event->origin == NO_DEVICE ? "the outside" : name_of(narrator, event->origin);
    const char *peer =
        has_outside && event->peer == NO_DEVICE ? "the outside" : name_of(narrator, event->peer);
    /* The other links show by their faces, or their text. */
    const char *sort = event->link == LINK_INFRARED ? "infrared " : "";
    if (event->kind == EVENT_SEND && event->link == LINK_FACES) {
        g_string_append_printf(out, "%s sends #%u on face %u to %s: ", device, event->number,
                               event->code - 1, event->peer != NO_DEVICE ? peer : "nobody");
    } else if (event->kind == EVENT_SEND) {
        g_string_append_printf(out, "%s sends %s#%u to %s: ", device, sort, event->number, peer);
    } else if (event->kind == EVENT_RECEIVE) {
        g_string_append_printf(out, "%s receives %s's %s#%u", device, origin, sort, event->number);
        g_string_append_printf(out, event->value > 0 ? " after %.1f ms: " : ": ",
                               (double)event->value / 1000);
    } else if (event->size == 0) {
        g_string_append_printf(out, "%s cannot send: %s", device, event->name);
    } else {
        g_string_append_printf(out, "%s misses %s's %s#%u (%s): ", peer, origin, sort,
                               event->number, event->name);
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
        narrate_bytes(out, event->data, event->size);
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
        narrate_fault(narrator, event->data, out);
        break;
    case EVENT_LOSS:
        g_string_append_printf(out, "the link %s has a loss of %g", LINK_NAMES[event->link],
                               *(const double *)event->data);
        break;
    case EVENT_RADIO:
        append_radio(event, out);
        break;
    default:
        append_deed(narrator, event, out);
    }
}
