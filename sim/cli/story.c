#include "story.h"

#include "fault_file.h"
#include "played.h"
#include "targets.h"

#include "base/duration.h"
#include "base/text.h"
#include "record/export.h"
#include "record/looks.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_TOLD = 40
};

typedef struct {
    onlooker_t onlooker;
    story_t *story;
} cast_t;

/* Only what names devices, parts and keys, in memory that outlasts the world. */
static void hear_cast(listener_t *listener, const event_t *event) {
    const story_t *story = OWNER_OF(listener, cast_t, onlooker.listener)->story;
    event_t kept = *event;
    kept.name = event->name != NULL ? g_string_chunk_insert_const(story->words, event->name) : NULL;
    if (event->kind == EVENT_LOOK) {
        g_autoptr(GByteArray) packed = look_pack(event->data);
        kept.data = look_unpack(packed->data, packed->len, story->memory);
    }
    if (kept.data != NULL || event->kind != EVENT_LOOK) {
        story->view->listener.hear(&story->view->listener, &kept);
    }
}

void story_begin(story_t *story, const hunt_t *hunt, const case_t *found) {
    *story = (story_t){hunt,
                       found,
                       view_new(),
                       causes_new(),
                       g_string_chunk_new(1024),
                       g_ptr_array_new_with_free_func(g_free)};
    cast_t cast = {.onlooker.listener = {.mask = EVENT_BIT(EVENT_DEVICE) | EVENT_BIT(EVENT_PART) |
                                                 EVENT_BIT(EVENT_LOOK),
                                         .hear = hear_cast},
                   .story = story};
    result_of_run_t result =
        hunt_run(hunt, &(order_t){found->quarry, found->seed, found->causes, story->causes, NULL,
                                  story->words, &cast.onlooker, found->result.is_hang});
    result_of_run_clear(&result);
    causes_sort(story->causes);
}

void story_end(story_t *story) {
    view_free(story->view);
    g_array_unref(story->causes);
    g_string_chunk_free(story->words);
    g_ptr_array_unref(story->memory);
}

static const char *name_of(void *view, uint32_t device) {
    return view_device(view, device)->name;
}

static duration_text_t amount_of(const cause_t *cause) {
    return duration_format((uint64_t)cause->amount);
}

/* ---- Words */

static void tell_variation(const story_t *story, const cause_t *cause, GString *out) {
    uint32_t which = cause->passage.from;
    if (cause->kind == VARY_BOOT) {
        g_string_append_printf(out, "%s is switched on %s late", name_of(story->view, which),
                               amount_of(cause).text);
    } else if (cause->kind == VARY_DRIFT) {
        g_string_append_printf(out, "%s's clock runs %lld ppm %s", name_of(story->view, which),
                               llabs(cause->amount), cause->amount > 0 ? "fast" : "slow");
    } else if (cause->kind == VARY_VERSION) {
        g_string_append_printf(out, "painlessMesh is version %s", MESH_VERSIONS[cause->amount - 1]);
    } else if (cause->kind == VARY_WRAP) {
        g_string_append_printf(out, "%s's millis() wraps %s after it starts",
                               name_of(story->view, which), amount_of(cause).text);
    } else {
        g_string_append_printf(out,
                               which == 0 ? "the test begins %s later" : "a player waits %s longer",
                               amount_of(cause).text);
    }
}

static void tell_packet_fault(const story_t *story, const cause_t *cause, GString *out) {
    const passage_t *passage = &cause->passage;
    const char *to = name_of(story->view, passage->to);
    g_string_append_printf(out, "%s%s's %s #%u (%s)", passage->ack ? "the answer to " : "",
                           name_of(story->view, passage->from),
                           passage->link == LINK_INFRARED ? "infrared frame" : "packet",
                           passage->packet, cause->meaning);
    if (passage->attempt > 1) {
        g_string_append_printf(out, ", at its try %u,", passage->attempt);
    }
    if (cause->kind == FAULT_DROP) {
        g_string_append_printf(
            out, passage->ack ? " is lost on its way from %s" : " is lost on its way to %s", to);
    } else if (cause->kind == FAULT_DELAY) {
        g_string_append_printf(out, " reaches %s %s late", to, amount_of(cause).text);
    } else if (cause->kind == FAULT_DUPLICATE) {
        g_string_append_printf(out, " reaches %s twice, %s apart", to, amount_of(cause).text);
    } else if (cause->kind == FAULT_REORDER) {
        g_string_append_printf(out, " is held back from %s until the next has come, for up to %s",
                               to, amount_of(cause).text);
    } else {
        g_string_append_printf(out, " reaches %s with bit %" PRId64 " flipped", to, cause->amount);
    }
}

static void tell_timed_fault(const story_t *story, const cause_t *cause, GString *out) {
    g_string_append(out, name_of(story->view, cause->passage.from));
    if (cause->kind == FAULT_PARTITION) {
        g_string_append_printf(out, " and %s cannot hear each other",
                               name_of(story->view, cause->passage.to));
    } else {
        g_string_append(out, cause->kind == FAULT_REBOOT  ? " reboots"
                             : cause->kind == FAULT_STALL ? " stalls"
                                                          : " has no WiFi");
    }
    if (cause->kind != FAULT_REBOOT) {
        g_string_append_printf(out, " for %s", amount_of(cause).text);
    }
}

static void tell_input(const story_t *story, const cause_t *cause, GString *out) {
    g_autoptr(GArray) one = g_array_new(FALSE, FALSE, sizeof(stamped_input_t));
    g_autoptr(GString) line = g_string_new(NULL);
    export_inputs(g_array_append_val(one, ((stamped_input_t){0, cause->input})), story->view, 0,
                  line);
    g_string_replace(line, "devices.", "", 1);
    g_string_append(out, g_strstrip(line->str));
}

void story_append_words(const story_t *story, const char *indent, GString *out) {
    for (guint i = 0; i < MIN(story->causes->len, MOST_TOLD); i++) {
        const cause_t *cause = cause_at(story->causes, i);
        narrate_time(g_string_append(out, indent), cause->at_us);
        if (cause->sort == CAUSE_FAULT) {
            (cause_hits_packet(cause) ? tell_packet_fault : tell_timed_fault)(story, cause, out);
        } else {
            (cause->sort == CAUSE_INPUT ? tell_input : tell_variation)(story, cause, out);
        }
        g_string_append_c(out, '\n');
    }
    if (story->causes->len > MOST_TOLD) {
        g_string_append_printf(out, "%sand %u more\n", indent, story->causes->len - MOST_TOLD);
    }
}

/* ---- Lua */

static void write_fault(const story_t *story, const cause_t *cause, GString *out) {
    bool is_cut = cause->kind == FAULT_PARTITION;
    fault_t *fault = g_malloc(sizeof *fault + 2 * sizeof fault->members[0]);
    *fault = (fault_t){.kind = (fault_kind_t)cause->kind,
                       .passage = cause->passage,
                       .amount = (uint64_t)cause->amount,
                       .at_us = cause->at_us,
                       .from_count = is_cut,
                       .member_count = is_cut ? 2 : 0};
    fault->members[0] = cause->passage.from;
    fault->members[1] = cause->passage.to;
    fault_append_fields(&(narrator_t){name_of, {NULL, story->view}}, fault, out);
    if (is_cut) {
        g_string_append_printf(out, ", lasting = \"%s\"", amount_of(cause).text);
    }
    g_free(fault);
}

static void write_variation(const story_t *story, const cause_t *cause, GString *out) {
    g_string_append_printf(out, "kind = \"%s\", ", VARIATION_NAMES[cause->kind]);
    if (cause->kind == VARY_VERSION) {
        g_string_append_printf(out, "painlessMesh = \"%s\"", MESH_VERSIONS[cause->amount - 1]);
        return;
    }
    if (cause->kind == VARY_TIMING) {
        g_string_append_printf(out, "wait = %u", cause->passage.from);
    } else {
        const char *name = name_of(story->view, cause->passage.from);
        text_append_lua(g_string_append(out, "device = "), name, strlen(name));
    }
    if (cause->kind == VARY_DRIFT) {
        g_string_append_printf(out, ", ppm = %" PRId64, cause->amount);
    } else {
        g_string_append_printf(out, ", %s = \"%s\"", cause->kind == VARY_WRAP ? "after" : "by",
                               amount_of(cause).text);
    }
}

static void write_list(const story_t *story, const char *key, unsigned sort, GString *out) {
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < story->causes->len; i++) {
        const cause_t *cause = cause_at(story->causes, i);
        if (cause->sort == sort) {
            (sort == CAUSE_FAULT ? write_fault : write_variation)(story, cause,
                                                                  g_string_append(lines, "    { "));
            g_string_append(lines, " },\n");
        }
    }
    if (lines->len > 0) {
        g_string_append_printf(out, "  %s = {\n%s  },\n", key, lines->str);
    } else if (sort == CAUSE_FAULT) {
        g_string_append_printf(out, "  %s = {},\n", key);
    }
}

static void write_play(const story_t *story, GString *out) {
    g_autoptr(GArray) inputs = g_array_new(FALSE, FALSE, sizeof(stamped_input_t));
    for (guint i = 0; i < story->causes->len; i++) {
        const cause_t *cause = cause_at(story->causes, i);
        g_array_append_vals(inputs, &(stamped_input_t){cause->at_us, cause->input},
                            cause->sort == CAUSE_INPUT);
    }
    g_string_append(out, "local devices = base.devices\n\nbase.play()\nspawn(function()\n");
    export_inputs(inputs, story->view, UINT64_MAX, out);
    g_string_append_printf(out, "end)\n\ntest(\"%s\", function()\n  wait \"%s\"\nend)\n",
                           story->found->quarry->name,
                           duration_format(story->found->result.end_us + US_PER_S).text);
}

void story_append_lua(const story_t *story, const char *folder, GString *out) {
    const case_t *found = story->found;
    g_autofree char *shipped = targets_shipped_name(story->hunt->options.path);
    facts_t facts = {.options = story->hunt->options, .shipped = shipped};
    facts.options.seed = found->seed;
    g_string_append(out, "-- A hunt found that this fails. It passes once the bug is fixed.\n");
    story_append_words(story, "-- ", out);
    played_append_base(&facts, folder, g_string_append_c(out, '\n'));
    write_list(story, "varied", CAUSE_VARIATION, out);
    write_list(story, "faults", CAUSE_FAULT, out);
    g_string_append(out, "}\n");
    if (found->quarry->number == RANDOM_PLAY) {
        write_play(story, out);
        return;
    }
    text_append_lua(g_string_append(out, "\nlocal name = "), found->quarry->name,
                    strlen(found->quarry->name));
    g_string_append(out, "\ntest(name, base.tests[name])\n");
}
