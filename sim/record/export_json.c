/* An object a line, for each event that has words. */
#include "export.h"

#include "base/text.h"

#include <jansson.h>

typedef struct {
    listener_t listener;
    narrator_t narrator;
    FILE *file;
    GString *text;
} writer_t;

static json_t *name_of(const writer_t *writer, uint32_t device) {
    return device != NO_DEVICE
               ? json_string(writer->narrator.name_of(writer->narrator.decoder.context, device))
               : json_null();
}

static void add_packet(const writer_t *writer, const event_t *event, json_t *object) {
    json_object_set_new(object, "link", json_string(LINK_NAMES[event->link]));
    json_object_set_new(object, "from", name_of(writer, event->origin));
    json_object_set_new(object, "to", name_of(writer, packet_receiver(event)));
    json_object_set_new(object, "number", json_integer(event->number));
    g_string_truncate(writer->text, 0);
    for (uint32_t i = 0; i < event->size; i++) {
        g_string_append_printf(writer->text, "%02x", ((const uint8_t *)event->data)[i]);
    }
    json_object_set_new(object, "bytes", json_string(writer->text->str));
    narrate_packet(&writer->narrator.decoder, event, g_string_truncate(writer->text, 0));
    json_object_set_new(object, "decoded", json_string(writer->text->str));
    if (event->kind == EVENT_LOST) {
        json_object_set_new(object, "reason", json_string(event->name));
    }
}

static void write_event(listener_t *listener, const event_t *event) {
    static const char *const KINDS[EVENT_KIND_COUNT] = {
        [EVENT_PLACE] = "place",     [EVENT_POWER] = "power",   [EVENT_CRASH] = "crash",
        [EVENT_INPUT] = "input",     [EVENT_OUTPUT] = "output", [EVENT_PROBE] = "probe",
        [EVENT_LOG] = "log",         [EVENT_STORE] = "store",   [EVENT_SEND] = "send",
        [EVENT_RECEIVE] = "receive", [EVENT_LOST] = "lost",     [EVENT_FAULT] = "fault",
        [EVENT_RADIO] = "link",      [EVENT_LOSS] = "link",     [EVENT_TOPOLOGY] = "topology",
        [EVENT_CONTROL] = "control", [EVENT_NOTE] = "note",     [EVENT_TROUBLE] = "trouble",
        [EVENT_BOARD] = "board"};
    const writer_t *writer = OWNER_OF(listener, writer_t, listener);
    json_t *object = json_pack("{s:I, s:s, s:o}", "time_us", (json_int_t)event->time_us, "kind",
                               KINDS[event->kind], "device",
                               name_of(writer, event->kind == EVENT_LOST && event->peer != NO_DEVICE
                                                   ? event->peer
                                                   : event->device));
    if ((EVENT_BIT(event->kind) & PACKET_EVENTS) != 0) {
        add_packet(writer, event, object);
    } else if (event->kind == EVENT_PROBE) {
        json_object_update_new(object, json_pack("{s:s, s:I}", "name", event->name, "value",
                                                 (json_int_t)event->value));
    } else if (event->kind == EVENT_INPUT || event->kind == EVENT_OUTPUT) {
        narrate_part_state((part_kind_t)event->code, event->data, event->size,
                           g_string_truncate(writer->text, 0));
        json_object_update_new(
            object, json_pack("{s:s, s:s}", "name", event->name, "state", writer->text->str));
    } else if (event->kind == EVENT_LOG || event->kind == EVENT_NOTE) {
        text_append_line(g_string_truncate(writer->text, 0), event->data, event->size);
        json_object_set_new(object, "line", json_string(writer->text->str));
    }
    narrate_event(&writer->narrator, event, g_string_truncate(writer->text, 0));
    json_object_set_new(object, "text", json_string(strchr(writer->text->str, ']') + 2));
    json_dumpf(object, writer->file, JSON_COMPACT);
    (void)fputc('\n', writer->file);
    json_decref(object);
}

bool export_json_lines(const excerpt_t *excerpt, FILE *file, GError **error) {
    (void)error;
    g_autoptr(GString) text = g_string_new(NULL);
    writer_t writer = {{.mask = NARRATED_EVENTS, .hear = write_event},
                       journal_narrator(excerpt->journal),
                       file,
                       text};
    excerpt_read(excerpt, &writer.listener, 0);
    return true;
}
