/* Engines make events in the same order. Only hashes are kept of the native run, so the event that
 * is to be shown comes from a third. */
#include "compare.h"

#include "base/duration.h"
#include "world/digest.h"
#include "world/trace_order.h"

typedef struct {
    listener_t listener;
    GArray *hashes; /* or NULL */
    guint heard, wanted;
    event_t *found;
} native_run_t;

static void hear_native(listener_t *listener, const event_t *event) {
    native_run_t *run = OWNER_OF(listener, native_run_t, listener);
    if (run->hashes != NULL) {
        uint64_t hash = digest_of_event(event);
        g_array_append_val(run->hashes, hash);
    } else if (run->heard++ == run->wanted) {
        run->found = event_copy(event);
    }
}

static void append_event(scenario_t *scenario, const event_t *event, GString *out) {
    narrator_t narrator = scenario_narrator(scenario);
    if (event != NULL) {
        narrate_event(&narrator, event, out);
    } else {
        g_string_append(out, "nothing more");
    }
}

static void run_natively(const comparison_t *comparison, native_run_t *run, GString *out) {
    scenario_t *scenario = scenario_new(&comparison->native);
    run->listener = (listener_t){.mask = DIGEST_EVENTS, .hear = hear_native};
    trace_attach(&scenario_world(scenario)->trace, &run->listener);
    if (scenario_load(scenario) && comparison->test < scenario_test_count(scenario)) {
        scenario_start_test(scenario, comparison->test);
        scenario_advance(scenario, DURATION_MAX_US);
        scenario_finish(scenario);
    } else if (out != NULL && scenario_outcome(scenario)->message != NULL) {
        g_string_append_printf(out, "%s\n  ", scenario_outcome(scenario)->message);
    }
    if (out != NULL) {
        append_event(scenario, run->found, out);
    }
    g_free(run->found);
    scenario_free(scenario);
}

static void hear_other(listener_t *listener, const event_t *event) {
    comparison_t *comparison = OWNER_OF(listener, comparison_t, listener);
    if (comparison->differing != NULL) {
        return;
    }
    if (comparison->matched < comparison->hashes->len &&
        g_array_index(comparison->hashes, uint64_t, comparison->matched) ==
            digest_of_event(event)) {
        comparison->matched++;
    } else {
        comparison->differing = event_copy(event);
    }
}

void comparison_begin(comparison_t *comparison, const scenario_options_t *options, uint32_t test,
                      trace_t *trace) {
    *comparison = (comparison_t){.listener = {.mask = DIGEST_EVENTS, .hear = hear_other},
                                 .native = *options,
                                 .test = test,
                                 .hashes = g_array_new(FALSE, FALSE, sizeof(uint64_t))};
    comparison->native.choices = &ALL_NATIVE;
    comparison->native.choice_count = 1;
    comparison->native.debugged = NULL;
    run_natively(comparison, &(native_run_t){.hashes = comparison->hashes}, NULL);
    trace_attach(trace, &comparison->listener);
}

bool comparison_agrees(const comparison_t *comparison, scenario_t *scenario, GString *out) {
    if (comparison->differing == NULL && comparison->matched == comparison->hashes->len) {
        return true;
    }
    g_string_append_printf(
        out, "the runs differ after %u equal events\n  native: ", comparison->matched);
    run_natively(comparison, &(native_run_t){.wanted = comparison->matched}, out);
    append_event(scenario, comparison->differing, g_string_append(out, "\n  here:   "));
    return false;
}

void comparison_end(comparison_t *comparison) {
    g_clear_pointer(&comparison->hashes, g_array_unref);
    g_clear_pointer(&comparison->differing, g_free);
}
