#include "rerun.h"

#include "base/duration.h"

#include <inttypes.h>
#include <string.h>

/* One device's place in the recording. */
typedef struct {
    tape_t tape;
    journal_t *recording;
    uint32_t device;
    bookmark_t bookmark;
} reel_t;

static bool next_on_reel(void *context, event_t *event) {
    reel_t *reel = context;
    while (journal_next(reel->recording, &reel->bookmark, event)) {
        if (event->device == reel->device &&
            (event->kind == EVENT_AGENT || event->kind == EVENT_TROUBLE)) {
            return true;
        }
    }
    return false;
}

static uint32_t find_recorded(journal_t *recording, const char *name) {
    for (uint32_t i = 0; i < journal_device_count(recording); i++) {
        if (strcmp(journal_narrator(recording).name_of(recording, i), name) == 0) {
            return i;
        }
    }
    return NO_DEVICE;
}

static bool is_asked_for(const scenario_options_t *asked, const char *name) {
    bool is_named = g_strcmp0(asked->debugged, name) == 0;
    for (uint32_t i = 0; i < asked->choice_count; i++) {
        is_named |= g_strcmp0(asked->choices[i].device, name) == 0;
    }
    return is_named;
}

static void stand_in_for(rerun_t *rerun, const outsider_t *outsider, bool runs_here) {
    if (outsider->is_wired) {
        g_ptr_array_add(rerun->wired, (char *)outsider->name);
    }
    if (outsider->is_taped && !runs_here) {
        reel_t *reel = g_new(reel_t, 1);
        *reel = (reel_t){{next_on_reel, reel, outsider->is_live, outsider->real},
                         rerun->recording,
                         find_recorded(rerun->recording, outsider->name),
                         {0}};
        g_ptr_array_add(rerun->reels, reel);
        g_array_append_val(rerun->choices,
                           ((engine_choice_t){outsider->name, ENGINE_TAPE, NULL, &reel->tape}));
    } else if (outsider->is_live) {
        g_ptr_array_add(rerun->fed, (char *)outsider->name);
    }
}

/* NULL for none. */
static const char *const *end_list(GPtrArray *names) {
    if (names->len == 0) {
        return NULL;
    }
    g_ptr_array_add(names, NULL);
    return (const char *const *)names->pdata;
}

void rerun_open(rerun_t *rerun, journal_t *recording, const facts_t *facts,
                const scenario_options_t *asked) {
    *rerun = (rerun_t){.recording = recording,
                       .facts = facts,
                       .plan = {.options = facts->options, .cue = facts->cue, .has_digest = true},
                       .choices = g_array_copy(facts->choices),
                       .reels = g_ptr_array_new_with_free_func(g_free),
                       .fed = g_ptr_array_new(),
                       .wired = g_ptr_array_new()};
    g_array_append_vals(rerun->choices, asked->choices, asked->choice_count);
    for (guint i = 0; i < facts->outsiders->len; i++) {
        const outsider_t *outsider = &g_array_index(facts->outsiders, outsider_t, i);
        stand_in_for(rerun, outsider, is_asked_for(asked, outsider->name));
    }
    scenario_options_t *options = &rerun->plan.options;
    options->path = asked->path;
    options->fault_list = asked->fault_list;
    options->bridge = asked->bridge;
    options->debugged = asked->debugged;
    options->instruments = asked->instruments;
    options->shelf = asked->shelf;
    options->choices = (const engine_choice_t *)(void *)rerun->choices->data;
    options->choice_count = rerun->choices->len;
    options->fed = end_list(rerun->fed);
    options->wired = end_list(rerun->wired);
}

void rerun_close(rerun_t *rerun) {
    g_array_unref(rerun->choices);
    g_ptr_array_unref(rerun->reels);
    g_ptr_array_unref(rerun->fed);
    g_ptr_array_unref(rerun->wired);
}

/* ---- Feeding a live device's firmware what that device got */

static bool input_of_part(const event_t *event, input_t *input) {
    uint16_t level = 0;
    imu_motion_t motion = {.duration_us = 1};
    if (event->code == PART_BUTTON) {
        input->kind = INPUT_BUTTON;
        input->value = *(const uint8_t *)event->data;
    } else if (event->code == PART_ANALOG) {
        input->kind = INPUT_LEVEL;
        input->value = *(const uint16_t *)memcpy(&level, event->data, sizeof level);
    } else if (event->code == PART_IMU) {
        input->kind = INPUT_TURN;
        input->attitude = ((const imu_motion_t *)memcpy(&motion, event->data, sizeof motion))->to;
    }
    /* A turn that takes time was the scenario's, which makes it again. */
    return event->code == PART_BUTTON || event->code == PART_ANALOG || motion.duration_us == 0;
}

static void feed_device(const rerun_t *rerun, const outsider_t *outsider, feed_t *feed) {
    uint32_t device = find_recorded(rerun->recording, outsider->name);
    bookmark_t bookmark = {0};
    for (event_t event; journal_next(rerun->recording, &bookmark, &event);) {
        input_t input = {.kind = INPUT_PACKET, .device = device, .number = event.number};
        bool is_packet = event.kind == EVENT_RECEIVE && event.link == LINK_RADIO;
        if (is_packet) {
            input.number = event.origin;
            input.bytes = event.data;
            input.size = event.size;
        }
        if (event.device == device &&
            (is_packet || (event.kind == EVENT_INPUT && outsider->real != NULL &&
                           input_of_part(&event, &input)))) {
            feed_add(feed, rerun->recording, event.time_us, &input);
        }
    }
}

static status_t run_fed(const rerun_t *rerun, take_t *take, GString *verdict) {
    for (guint i = 0; i < rerun->facts->outsiders->len; i++) {
        const outsider_t *outsider = &g_array_index(rerun->facts->outsiders, outsider_t, i);
        if (g_strv_contains(rerun->plan.options.fed, outsider->name)) {
            feed_device(rerun, outsider, take->feed);
            g_string_append_printf(
                verdict, "%s ran on this machine, and was given the packets that it got then.\n",
                outsider->name);
        }
    }
    take_advance(take, journal_end_us(rerun->recording) + 1);
    take_end(take, false);
    const outcome_t *outcome = scenario_outcome(take->scenario);
    g_string_append(verdict, outcome->message != NULL
                                 ? outcome->message
                                 : "It kept its own time then, so the runs are not compared.");
    return status_worst(outcome->status, scenario_device_status(take->scenario));
}

/* ---- Comparing */

typedef struct {
    journal_t *journal;
    bookmark_t bookmark;
    event_t event;
} reader_t;

static bool read_next(reader_t *reader) {
    while (journal_next(reader->journal, &reader->bookmark, &reader->event)) {
        if ((EVENT_BIT(reader->event.kind) & DIGEST_EVENTS) != 0) {
            return true;
        }
    }
    return false;
}

typedef struct {
    reader_t then, now;
    uint64_t equal;
    bool is_whole, is_settled;
} duet_t;

static void append_side(const reader_t *reader, bool is_there, GString *out) {
    narrator_t narrator = journal_narrator(reader->journal);
    if (is_there) {
        narrate_event(&narrator, &reader->event, out);
    } else {
        g_string_append(out, "nothing more");
    }
}

/* Of what has been made so far. False, with both events appended, if they differ. */
static bool agree(rerun_t *rerun, duet_t *duet, bool has_ended, GString *out) {
    for (bool has_now = false;
         !duet->is_settled && ((has_now = read_next(&duet->now)) || has_ended); duet->equal++) {
        bool has_then = read_next(&duet->then);
        duet->is_settled = !has_then && (!has_now || !duet->is_whole);
        if (duet->is_settled) {
            break;
        }
        if (has_now != has_then ||
            digest_of_event(&duet->now.event) != digest_of_event(&duet->then.event)) {
            rerun->parted_us = MIN(has_now ? duet->now.event.time_us : UINT64_MAX,
                                   has_then ? duet->then.event.time_us : UINT64_MAX);
            g_string_append_printf(out, "The runs part at %s, after %" PRIu64 " equal events.",
                                   duration_format(rerun->parted_us).text, duet->equal);
            append_side(&duet->then, has_then, g_string_append(out, "\n  recorded: "));
            append_side(&duet->now, has_now, g_string_append(out, "\n  now:      "));
            return false;
        }
    }
    return true;
}

static status_t compare(rerun_t *rerun, take_t *take, GString *verdict) {
    const facts_t *facts = rerun->facts;
    duet_t duet = {.then.journal = rerun->recording,
                   .now.journal = take->journal,
                   .is_whole = facts->is_whole};
    uint64_t end_us = journal_end_us(rerun->recording) + (facts->was_over || !facts->is_whole);
    bool is_same = true;
    for (bool goes_on = true; goes_on && is_same;) {
        goes_on = take_step(take, end_us);
        is_same = agree(rerun, &duet, false, verdict);
    }
    if (is_same) {
        scenario_sum_up(take->scenario);
        journal_tick(take->journal);
        is_same = agree(rerun, &duet, true, verdict);
    }
    if (is_same) {
        g_string_append_printf(verdict, "Run again, it is the same: %" PRIu64 " events in %s.",
                               duet.equal, duration_format(journal_end_us(rerun->recording)).text);
    }
    /* A changed test may take longer; a tape holds no more. */
    bool judges = facts->cue.test != NULL && facts->was_over && (is_same || rerun->reels->len == 0);
    if (judges) {
        take_advance(take, DURATION_MAX_US);
    }
    take_end(take, judges);
    const char *failure = scenario_outcome(take->scenario)->message;
    if (failure != NULL) {
        g_string_append_printf(verdict, "\nIt fails %s: %s",
                               facts->failure != NULL ? "again" : "now", failure);
    } else if (judges && facts->failure != NULL) {
        g_string_append(verdict, "\nThe test failed then, and passes now.");
    }
    return is_same ? STATUS_FINE : STATUS_FAILED;
}

status_t rerun_compare(rerun_t *rerun, GString *verdict, GError **error) {
    take_plan_t plan = rerun->plan;
    plan.keeping = KEEPS_LITTLE;
    plan.printed = plan.options.fed != NULL || plan.options.debugged != NULL ? SPOKEN_EVENTS : 0;
    take_t *take = take_new(&plan);
    feed_add_recorded(take->feed, rerun->recording, FEED_END_US);
    status_t status = STATUS_BAD_INPUT;
    if (!scenario_load(take->scenario)) {
        const outcome_t *outcome = scenario_outcome(take->scenario);
        g_set_error_literal(error, HEXBENCH_ERROR, (int)outcome->status, outcome->message);
    } else if (take_start(take, error)) {
        g_autoptr(GString) changed = g_string_new(NULL);
        facts_append_changed_firmware(rerun->recording, plan.options.shelf, changed);
        if (changed->len > 0) {
            g_string_append_printf(verdict, "The firmware has changed: %s.\n", changed->str);
        }
        for (guint i = 0; i < rerun->choices->len; i++) {
            const engine_choice_t *choice = &g_array_index(rerun->choices, engine_choice_t, i);
            if (choice->engine == ENGINE_TAPE) {
                g_string_append_printf(
                    verdict,
                    "%s does what it did then; to run its firmware instead, add --on %s=native.\n",
                    choice->device, choice->device);
            }
        }
        status = plan.options.fed != NULL ? run_fed(rerun, take, verdict)
                                          : compare(rerun, take, verdict);
    }
    take_free(take);
    return status;
}
