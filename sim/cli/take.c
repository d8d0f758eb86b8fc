#include "take.h"

#include "usage.h"

#include "base/duration.h"
#include "base/nearest.h"
#include "record/folder.h"

#include <stdio.h>
#include <string.h>

#define LITTLE_BYTES ((size_t)1024 * 1024)
#define FIRST_STEP_US US_PER_MS
#define LIVE_STEP_US (50 * US_PER_MS)
#define STEP_WALL_US                                                                               \
    2000 /* what a step makes is still in the processor's cache when it is packed */

static void print_event(listener_t *listener, const event_t *event) {
    take_t *take = OWNER_OF(listener, take_t, printer);
    if (event->time_us >= take->known_until_us || event->kind == EVENT_CRASH) {
        narrator_t narrator = scenario_narrator(take->scenario);
        narrate_event(&narrator, event, g_string_truncate(take->line, 0));
        (void)puts(take->line->str);
    }
}

take_t *take_new(const take_plan_t *plan) {
    take_t *take = g_new(take_t, 1);
    *take = (take_t){.plan = *plan,
                     .scenario = scenario_new(&plan->options),
                     .feed = feed_new(),
                     .step_us = FIRST_STEP_US,
                     .printer = {.mask = plan->printed, .hear = print_event},
                     .line = g_string_new(NULL)};
    take->world = scenario_world(take->scenario);
    take->print_order = trace_order_new(take->world, &take->printer);
    if (plan->has_digest) {
        digest_attach(&take->digest, &take->world->trace);
    }
    if (plan->keeping != KEEPS_NOTHING) {
        take->journal =
            journal_begin(take->world, scenario_narrator(take->scenario).decoder,
                          plan->keeping == KEEPS_LITTLE ? LITTLE_BYTES : FOLDER_LARGEST_FILE_BYTES);
    }
    if (plan->keeping == KEEPS_HISTORY) {
        take->history = history_new(take->journal);
    }
    return take;
}

void take_free(take_t *take) {
    g_clear_pointer(&take->history, history_free);
    g_clear_pointer(&take->journal, journal_free);
    scenario_free(take->scenario);
    feed_free(take->feed);
    trace_order_free(take->print_order);
    g_string_free(take->line, TRUE);
    g_free(take);
}

static bool start_test(scenario_t *scenario, const char *name, GError **error) {
    nearest_t nearest = nearest_to(name);
    for (uint32_t i = 0; i < scenario_test_count(scenario); i++) {
        if (strcmp(scenario_test_name(scenario, i), name) == 0) {
            scenario_start_test(scenario, i);
            return true;
        }
        nearest_offer(&nearest, scenario_test_name(scenario, i));
    }
    return nearest.best == NULL
               ? refuse_usage(error, "--test: the scenario has no tests")
               : refuse_usage(error, "unknown test '%s'; did you mean '%s'?", name, nearest.best);
}

static void take_in(const take_t *take) {
    trace_order_release(take->print_order,
                        scenario_is_over(take->scenario) ? UINT64_MAX : take->world->now_us);
    if (take->journal != NULL) {
        journal_tick(take->journal);
    }
    if (take->history != NULL) {
        history_present(take->history);
    }
}

bool take_start(take_t *take, GError **error) {
    const cue_t *cue = &take->plan.cue;
    if (cue->demo && !scenario_has_demo(take->scenario)) {
        return refuse_usage(error, "--demo: the scenario has no demo()");
    }
    if (cue->test == NULL) {
        scenario_start_play(take->scenario, cue->demo);
    } else if (!start_test(take->scenario, cue->test, error)) {
        return false;
    }
    if (take->journal != NULL) {
        facts_write(take->journal, take->scenario, cue);
    }
    take->random_us = take->plan.has_random_inputs
                          ? scenario_next_random_input_us(take->scenario, take->known_until_us)
                          : FEED_END_US;
    take_in(take);
    return true;
}

static void give_inputs(take_t *take) {
    feed_give(take->feed, take->scenario);
    if (take->random_us <= take->world->now_us) {
        input_t input;
        if (scenario_random_input(take->scenario, true, &input)) {
            scenario_input(take->scenario, &input);
        }
        take->random_us = scenario_next_random_input_us(take->scenario, take->random_us);
    }
}

bool take_step(take_t *take, uint64_t until_us) {
    const world_t *world = take->world;
    until_us = MIN(until_us, DURATION_MAX_US);
    uint64_t paced_us = world->now_us + take->step_us;
    uint64_t stop_us = MIN(MIN(until_us, paced_us), MIN(feed_next_us(take->feed), take->random_us));
    gint64 start_us = g_get_monotonic_time();
    scenario_advance(take->scenario, stop_us);
    give_inputs(take);
    take_in(take);
    gint64 worked_us = g_get_monotonic_time() - start_us;
    take->worked_us += worked_us;
    if (scenario_is_live(take->scenario)) {
        take->step_us = LIVE_STEP_US;
    } else if (worked_us > 2 * (gint64)STEP_WALL_US) {
        take->step_us = MAX(take->step_us / 2, FIRST_STEP_US);
    } else if (stop_us == paced_us && worked_us < STEP_WALL_US) {
        take->step_us *= 2;
    }
    if (take->plan.printed != 0) {
        (void)fflush(stdout);
    }
    return !scenario_is_over(take->scenario) && world->now_us >= stop_us &&
           world->now_us < until_us;
}

void take_advance(take_t *take, uint64_t until_us) {
    while (take_step(take, until_us)) {
    }
}

void take_end(take_t *take, bool is_finished) {
    scenario_sum_up(take->scenario);
    trace_order_release(take->print_order, UINT64_MAX);
    bool was_over = scenario_is_over(take->scenario);
    if (is_finished) {
        scenario_finish(take->scenario);
    }
    if (take->journal != NULL) {
        facts_write_end(take->journal, take->scenario, &take->plan.cue, was_over);
        if (take->history != NULL) {
            history_present(take->history);
        }
        journal_leave_world(take->journal);
    }
}
