#include "weather.h"

#include "base/duration.h"
#include "view/narrate.h"

#include <string.h>

/* A test that waits without a limit is given this many times its usual length, and a minute. */
#define PATIENCE 20U
#define PATIENCE_US (60 * US_PER_S)
#define LATEST_CALM 3U /* times as late as usual */

typedef struct {
    cause_t cause;
    fault_t *fault, *heal;
} timed_t;

typedef struct {
    meddler_t meddler;
    listener_t listener;
    const order_t *order;
    scenario_t *scenario;
    world_t *world;
    weather_t weather;
    GArray *timed;
    uint64_t calm_us;
    uint32_t late_faults;
    bool has_versions;
    char *crash; /* in random play */
} run_t;

static void log_cause(const run_t *run, const cause_t *cause) {
    if (run->order->log != NULL) {
        g_array_append_val(run->order->log, *cause);
    }
}

static bool is_calm(const run_t *run, uint64_t time_us) {
    const quarry_t *quarry = run->order->quarry;
    return time_us >= run->calm_us ||
           time_us >
               run->weather.shift_us + quarry->calm_us * (quarry->calls_calm ? LATEST_CALM : 1);
}

static int64_t vary(meddler_t *meddler, variation_t kind, uint32_t which, uint64_t most) {
    run_t *run = OWNER_OF(meddler, run_t, meddler);
    const GArray *causes = run->order->causes;
    run->has_versions |= kind == VARY_VERSION;
    /* A test that a fault has made endless would gather variations without bound. */
    if (kind == VARY_TIMING &&
        run->world->now_us > run->weather.shift_us + LATEST_CALM * run->order->quarry->length_us) {
        return 0;
    }
    int64_t amount = causes == NULL ? weather_vary(&run->weather, kind, which, most) : 0;
    for (guint i = 0; causes != NULL && i < causes->len; i++) {
        const cause_t *cause = cause_at(causes, i);
        amount =
            cause->sort == CAUSE_VARIATION && cause->kind == kind && cause->passage.from == which
                ? cause->amount
                : amount;
    }
    if (kind == VARY_BOOT) {
        run->weather.shift_us = MAX(run->weather.shift_us, (uint64_t)amount);
    } else if (kind == VARY_TIMING && which == 0) {
        run->weather.shift_us += (uint64_t)amount;
    }
    if (amount != 0) {
        log_cause(run, &(cause_t){.sort = CAUSE_VARIATION,
                                  .kind = kind,
                                  .passage.from = which,
                                  .amount = amount,
                                  .at_us = run->world->now_us});
    }
    return amount;
}

static const char *meaning_of(const run_t *run, const transit_t *transit) {
    narrator_t narrator = scenario_narrator(run->scenario);
    g_autoptr(GString) text = g_string_new(NULL);
    event_t packet = {.origin = transit->passage.from,
                      .data = transit->bytes,
                      .size = transit->size,
                      .link = transit->passage.link};
    narrate_packet(&narrator.decoder, &packet, text);
    return g_string_chunk_insert(run->order->words, text->str);
}

static void log_fate(const run_t *run, const transit_t *transit, const fate_t *fate) {
    cause_t cause = {.passage = transit->passage, .at_us = transit->time_us, .size = transit->size};
    if (run->order->packets != NULL && !is_calm(run, transit->time_us)) {
        g_array_append_val(run->order->packets, cause);
    }
    for (; cause.kind < (fate_has(fate, FAULT_DROP) ? 1 : PACKET_FAULT_KINDS); cause.kind++) {
        if (fate_has(fate, (fault_kind_t)cause.kind)) {
            cause.amount = (int64_t)fate->amount[cause.kind];
            cause.meaning = run->order->words != NULL ? meaning_of(run, transit) : NULL;
            log_cause(run, &cause);
        }
    }
}

static void meddle(void *context, const transit_t *transit, fate_t *fate) {
    run_t *run = context;
    bool is_stormy = !is_calm(run, transit->time_us);
    if (run->order->causes == NULL && is_stormy) {
        weather_strike(&run->weather, transit, fate);
    }
    run->late_faults += !is_stormy && (fate->happens & ~FAULT_BIT(FAULT_DELAY)) != 0;
    if (run->order->log != NULL || run->order->packets != NULL) {
        log_fate(run, transit, fate);
    }
}

/* ---- Faults at a time */

static void schedule(const run_t *run, const cause_t *cause) {
    faults_t *faults = run->world->faults;
    bool is_cut = cause->kind == FAULT_PARTITION;
    timed_t timed = {*cause, faults_make(faults, (fault_kind_t)cause->kind, is_cut ? 2 : 0), NULL};
    timed.fault->at_us = cause->at_us;
    if (is_cut) {
        timed.fault->from_count = 1;
        timed.fault->members[0] = cause->passage.from;
        timed.fault->members[1] = cause->passage.to;
    } else {
        timed.fault->passage.from = cause->passage.from;
        timed.fault->amount = (uint64_t)cause->amount;
    }
    faults_schedule(faults, timed.fault);
    if (is_cut) {
        timed.heal = faults_make_heal(faults, timed.fault);
        timed.heal->at_us = cause->at_us + (uint64_t)cause->amount;
        faults_schedule(faults, timed.heal);
    }
    g_array_append_val(run->timed, timed);
}

static void calm(meddler_t *meddler) {
    run_t *run = OWNER_OF(meddler, run_t, meddler);
    run->calm_us = MIN(run->calm_us, run->world->now_us);
    for (guint i = run->timed->len; run->order->causes == NULL && i-- > 0;) {
        timed_t *timed = &g_array_index(run->timed, timed_t, i);
        if (faults_cancel(timed->fault)) {
            g_array_remove_index(run->timed, i);
        } else if (timed->heal != NULL && faults_cancel(timed->heal)) {
            timed->heal->at_us = 0;
            faults_schedule(run->world->faults, timed->heal);
            timed->cause.amount = (int64_t)(timed->heal->at_us - timed->cause.at_us);
        }
    }
}

static void arrange_faults(run_t *run) {
    faults_t *faults = run->world->faults;
    const GArray *causes = run->order->causes;
    faults->meddle = meddle;
    faults->meddler = run;
    faults->decides = true;
    if (causes == NULL) {
        cause_t planned[MOST_TIMED_FAULTS];
        uint32_t count = weather_plan_timed(&run->weather, run->world, planned);
        for (uint32_t i = 0; i < count; i++) {
            schedule(run, &planned[i]);
        }
        return;
    }
    faults_turn_chance_off(faults);
    faults->keeps_rules = true;
    for (guint i = 0; i < causes->len; i++) {
        const cause_t *cause = cause_at(causes, i);
        if (cause_hits_packet(cause)) {
            faults_list(faults, (fault_kind_t)cause->kind, cause->passage, (uint64_t)cause->amount);
        } else if (cause->sort == CAUSE_FAULT) {
            schedule(run, cause);
        }
    }
}

static void log_timed(run_t *run) {
    for (guint i = 0; i < run->timed->len; i++) {
        const timed_t *timed = &g_array_index(run->timed, timed_t, i);
        if (!faults_cancel(timed->fault)) {
            log_cause(run, &timed->cause);
            run->late_faults += timed->cause.at_us > run->calm_us ||
                                (timed->heal != NULL && timed->heal->at_us - 1 > run->calm_us);
        }
    }
}

/* ---- Playing */

static void run_test(const run_t *run) {
    uint64_t length_us = run->order->quarry->length_us;
    uint64_t patience_us =
        length_us < DURATION_MAX_US ? PATIENCE * length_us + PATIENCE_US : DURATION_MAX_US;
    do {
        scenario_advance(run->scenario, run->world->now_us + patience_us);
    } while (!scenario_is_over(run->scenario) && !scenario_may_be_endless(run->scenario) &&
             run->world->now_us < DURATION_MAX_US);
}

static void hear_crash(listener_t *listener, const event_t *event) {
    run_t *run = OWNER_OF(listener, run_t, listener);
    if (run->crash == NULL) {
        run->crash = g_strdup_printf(
            "%s crashed at %s: %.*s", world_device(run->world, event->device)->name,
            duration_format(event->time_us).text, (int)event->size, (const char *)event->data);
    }
}

static bool play_until(const run_t *run, uint64_t time_us) {
    if (run->crash == NULL) {
        scenario_advance(run->scenario, time_us);
    }
    return run->crash == NULL && !scenario_is_over(run->scenario);
}

static void give(const run_t *run, const input_t *input) {
    log_cause(run, &(cause_t){.sort = CAUSE_INPUT, .at_us = run->world->now_us, .input = *input});
    scenario_input(run->scenario, input);
}

static void run_play(const run_t *run, uint64_t length_us) {
    const GArray *causes = run->order->causes;
    for (guint i = 0; causes != NULL && i < causes->len; i++) {
        if (cause_at(causes, i)->sort == CAUSE_INPUT &&
            play_until(run, cause_at(causes, i)->at_us)) {
            give(run, &cause_at(causes, i)->input);
        }
    }
    for (uint64_t time_us = scenario_next_random_input_us(run->scenario, 0);
         causes == NULL && time_us < length_us && play_until(run, time_us);
         time_us = scenario_next_random_input_us(run->scenario, time_us)) {
        input_t input;
        if (scenario_random_input(run->scenario, false, &input)) {
            give(run, &input);
        }
    }
    /* In steps, so that little comes after a crash. */
    while (run->world->now_us < length_us &&
           play_until(run, MIN(length_us, run->world->now_us + US_PER_S))) {
    }
}

/* ---- Results */

static result_of_run_t sum_up(const run_t *run) {
    const outcome_t *outcome = scenario_outcome(run->scenario);
    const faults_t *faults = run->world->faults;
    result_of_run_t result = {.status = run->crash != NULL ? STATUS_FAILED : outcome->status,
                              .is_skipped = outcome->is_skipped,
                              .late_faults = run->late_faults,
                              .has_versions = run->has_versions,
                              .has_own_list = faults->listed != NULL &&
                                              (!faults->keeps_rules || run->order->causes == NULL),
                              .end_us = run->world->now_us,
                              .calm_us = run->calm_us,
                              .last_wait = scenario_last_wait(run->scenario),
                              .profile = scenario_radio_profile(run->scenario)};
    if (result.status != STATUS_FINE) {
        result.message = g_strdup(run->crash != NULL ? run->crash : outcome->message);
        result.signature = failure_signature(result.message);
        result.is_hang = outcome->timed_out || strstr(result.message, "endless loop") != NULL;
    }
    return result;
}

result_of_run_t hunt_run(const hunt_t *hunt, const order_t *order) {
    g_autoptr(GArray) timed = g_array_new(FALSE, FALSE, sizeof(timed_t));
    run_t run = {.meddler = {vary, calm},
                 .listener = {.mask = EVENT_BIT(EVENT_CRASH), .hear = hear_crash},
                 .order = order,
                 .timed = timed,
                 .calm_us = UINT64_MAX};
    weather_begin(&run.weather, hunt, order->quarry, order->seed);
    scenario_options_t options = hunt->options;
    options.seed = order->seed;
    options.meddler = &run.meddler;
    run.scenario = scenario_new(&options);
    run.world = scenario_world(run.scenario);
    if (order->onlooker != NULL) {
        order->onlooker->narrator = scenario_narrator(run.scenario);
        trace_attach(&run.world->trace, &order->onlooker->listener);
    }
    uint32_t test = order->quarry->number;
    native_expect_hang(order->expects_hang);
    if (scenario_load(run.scenario) && test == RANDOM_PLAY) {
        trace_attach(&run.world->trace, &run.listener);
        scenario_start_play(run.scenario, false);
        arrange_faults(&run);
        run_play(&run, hunt->play_us);
    } else if (!scenario_is_over(run.scenario) && test < scenario_test_count(run.scenario)) {
        scenario_start_test(run.scenario, test);
        arrange_faults(&run);
        run_test(&run);
    }
    native_expect_hang(false);
    log_timed(&run);
    scenario_finish(run.scenario);
    result_of_run_t result = sum_up(&run);
    scenario_free(run.scenario);
    g_free(run.crash);
    return result;
}

void result_of_run_clear(result_of_run_t *result) {
    g_clear_pointer(&result->message, g_free);
    g_clear_pointer(&result->signature, g_free);
}
