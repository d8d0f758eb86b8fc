#include "fault_file.h"

#include "base/duration.h"
#include "base/text.h"
#include "world/device.h"
#include "world/faults.h"

#include <inttypes.h>
#include <string.h>

static void append_name(GString *line, const narrator_t *names, uint32_t index) {
    const char *name = names->name_of(names->decoder.context, index);
    text_append_lua(line, name, strlen(name));
}

static void append_side(GString *line, const narrator_t *names, const char *key,
                        const uint32_t *members, uint32_t count) {
    g_string_append_printf(line, ", %s = %s", key, count > 1 ? "{ " : "");
    for (uint32_t i = 0; i < count; i++) {
        append_name(g_string_append(line, i > 0 ? ", " : ""), names, members[i]);
    }
    g_string_append(line, count > 1 ? " }" : "");
}

static void append_packet_fault(GString *line, const narrator_t *names, const fault_t *fault) {
    const passage_t *passage = &fault->passage;
    g_string_append_printf(line, ", link = \"%s\"", LINK_NAMES[passage->link]);
    append_side(line, names, "from", &passage->from, 1);
    append_side(line, names, "to", &passage->to, 1);
    g_string_append_printf(line, ", packet = %u", passage->packet);
    if (passage->attempt > 0) {
        g_string_append_printf(line, ", attempt = %u%s", passage->attempt,
                               passage->ack ? ", ack = true" : "");
    }
    if (fault->kind == FAULT_CORRUPT) {
        g_string_append_printf(line, ", bit = %" PRIu64, fault->amount);
    } else if (fault->kind != FAULT_DROP) {
        g_string_append_printf(line, ", by = \"%s\"", duration_format(fault->amount).text);
    }
}

static void append_timed_fault(GString *line, const narrator_t *names, const fault_t *fault) {
    if (fault->member_count > 0) {
        append_side(line, names, "from", fault->members, fault->from_count);
        append_side(line, names, "to", fault->members + fault->from_count,
                    fault->member_count - fault->from_count);
        g_string_append(line, fault->one_way ? ", one_way = true" : "");
    } else if (fault->kind != FAULT_HEAL) {
        append_side(line, names, "device", &fault->passage.from, 1);
    }
    g_string_append_printf(line, ", at = \"%s\"", duration_format(fault->at_us).text);
    if (fault->kind >= FAULT_STALL) {
        g_string_append_printf(line, ", lasting = \"%s\"", duration_format(fault->amount).text);
    }
}

void fault_append_fields(const narrator_t *names, const fault_t *fault, GString *line) {
    g_string_append_printf(line, "kind = \"%s\"", FAULT_NAMES[fault->kind]);
    (fault->kind < FAULT_PARTITION ? append_packet_fault : append_timed_fault)(line, names, fault);
}

static void write_fault(listener_t *listener, const event_t *event) {
    const fault_file_t *writer = OWNER_OF(listener, fault_file_t, listener);
    g_autoptr(GString) line = g_string_new(NULL);
    fault_append_fields(&writer->names, event->data, line);
    (void)fprintf(writer->file, "  { %s },\n", line->str);
}

void fault_file_begin(fault_file_t *writer, scenario_t *scenario, FILE *file) {
    world_t *world = scenario_world(scenario);
    *writer = (fault_file_t){
        {.mask = EVENT_BIT(EVENT_FAULT), .hear = write_fault}, scenario_narrator(scenario), file};
    trace_attach(&world->trace, &writer->listener);
    (void)fprintf(file,
                  FAULT_FILE_START " with --seed %" PRIu64 ". Repeat them with --with-faults.\n"
                                   "fault.list {\n",
                  world->seed);
}

void fault_file_end(const fault_file_t *writer) {
    (void)fputs("}\n", writer->file);
}
