/* Which tests are hunted, and what an undisturbed run tells of each. */
#include "hunt.h"

#include "base/duration.h"

#include <string.h>

#define LOSS_AND_DELAY (FAULT_BIT(FAULT_DROP) | FAULT_BIT(FAULT_DELAY))
#define LONGEST_STORM_IN_WAIT_US (2 * US_PER_S)

/* Radios and TCP check their bytes, and a copy or a swap comes by itself where a link can have one:
 * from a lost acknowledgement, or from a delay. */
static uint32_t real_faults(link_id_t link, radio_profile_id_t profile) {
    static const uint32_t FAULTS[LINK_ANY] = {
        [LINK_RADIO] = LOSS_AND_DELAY,
        [LINK_FACES] = FAULT_BIT(FAULT_DROP),
        [LINK_INFRARED] = FAULT_BIT(FAULT_DROP) | FAULT_BIT(FAULT_CORRUPT),
        [LINK_TCP] = LOSS_AND_DELAY | FAULT_BIT(FAULT_OUTAGE)};
    return FAULTS[link] |
           (link == LINK_RADIO && profile == RADIO_MESH ? FAULT_BIT(FAULT_PARTITION) : 0);
}

/* After two thirds. A test that acts late and then waits has its faults reach into that wait. */
static uint64_t choose_calm_us(const result_of_run_t *result) {
    wait_span_t wait = result->last_wait;
    bool is_late_act = wait.is_check || wait.limit_us >= result->end_us / 10;
    return MAX(result->end_us / 3 * 2,
               is_late_act ? wait.start_us + MIN(wait.limit_us / 3, LONGEST_STORM_IN_WAIT_US) : 0);
}

static void take_measure(const hunt_t *hunt, quarry_t *quarry, const result_of_run_t *result,
                         GArray *packets) {
    quarry->failure = g_strdup(result->message);
    quarry->length_us = result->end_us;
    quarry->has_versions = result->has_versions;
    quarry->calls_calm = result->calm_us != UINT64_MAX;
    quarry->calm_us = quarry->calls_calm ? result->calm_us : choose_calm_us(result);
    for (guint i = 0; i < packets->len; i++) {
        const cause_t *packet = cause_at(packets, i);
        quarry->links |= 1U << packet->passage.link;
        g_array_append_vals(quarry->packets, packet, packet->at_us <= quarry->calm_us);
    }
    for (link_id_t link = 0; link < LINK_ANY; link++) {
        quarry->faults[link] =
            hunt->faults >= 0 ? (uint32_t)hunt->faults : real_faults(link, result->profile);
        /* Random play may send what an idle device does not, so only faults at a time are left out.
         */
        quarry->faults[link] &= hunt->faults >= 0 || (quarry->links >> link & 1) != 0
                                    ? UINT32_MAX
                                    : FAULT_BIT(PACKET_FAULT_KINDS) - 1;
    }
}

static void clear_quarry(void *data) {
    quarry_t *quarry = data;
    g_free(quarry->name);
    g_free(quarry->failure);
    g_array_unref(quarry->packets);
    g_clear_pointer(&quarry->first_faults, g_array_unref);
}

static bool add_quarry(hunt_t *hunt, uint32_t number, const char *name, GError **error) {
    quarry_t quarry = {.number = number,
                       .name = g_strdup(name),
                       .length_us = DURATION_MAX_US,
                       .calm_us = DURATION_MAX_US,
                       .packets = causes_new()};
    g_autoptr(GArray) none = causes_new();
    g_autoptr(GArray) packets = causes_new();
    result_of_run_t result = hunt_run(hunt, &(order_t){.quarry = &quarry,
                                                       .seed = hunt_calm_seed(hunt),
                                                       .causes = none,
                                                       .packets = packets});
    if (result.status > STATUS_FAILED) {
        g_set_error_literal(error, HEXBENCH_ERROR, (int)result.status, result.message);
    }
    take_measure(hunt, &quarry, &result, packets);
    g_array_append_val(hunt->quarries, quarry);
    if (result.is_skipped || result.has_own_list) {
        g_array_remove_index(hunt->quarries, hunt->quarries->len - 1);
    }
    result_of_run_clear(&result);
    return result.status <= STATUS_FAILED;
}

/* The numbers of the tests; their names are added to `names`. */
static GArray *choose_tests(const scenario_t *scenario, const char *filter, GPtrArray *names) {
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    bool has_marked = false;
    for (uint32_t i = 0; i < scenario_test_count(scenario); i++) {
        has_marked |= scenario_test_is_for_hunts(scenario, i);
    }
    for (uint32_t i = 0; i < scenario_test_count(scenario); i++) {
        if (filter != NULL ? strcasestr(scenario_test_name(scenario, i), filter) != NULL
                           : !has_marked || scenario_test_is_for_hunts(scenario, i)) {
            g_array_append_val(numbers, i);
            g_ptr_array_add(names, g_strdup(scenario_test_name(scenario, i)));
        }
    }
    return numbers;
}

bool hunt_prepare(hunt_t *hunt, const char *filter, bool plays, GError **error) {
    hunt->quarries = g_array_new(FALSE, FALSE, sizeof(quarry_t));
    g_array_set_clear_func(hunt->quarries, clear_quarry);
    hunt->options.seed = hunt_calm_seed(hunt);
    scenario_t *scenario = scenario_new(&hunt->options);
    if (!scenario_load(scenario)) {
        g_set_error_literal(error, HEXBENCH_ERROR, (int)scenario_outcome(scenario)->status,
                            scenario_outcome(scenario)->message);
    } else if (scenario_world(scenario)->faults->listed != NULL ||
               scenario_world(scenario)->seed != hunt_calm_seed(hunt)) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "%s fixes its seed or lists its faults, so there is nothing to vary; hunt the "
                    "scenario that it stands on",
                    hunt->options.path);
    }
    hunt_wishes_t wishes = scenario_hunt_wishes(scenario);
    hunt->faults = hunt->faults >= 0 ? hunt->faults : wishes.faults;
    if (*error == NULL && hunt->faults >= 0 && (hunt->faults & FAULT_BIT(FAULT_HEAL)) != 0) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "'heal' is no fault to hunt with; each partition heals by itself");
    }
    hunt->variations =
        (hunt->variations >= 0 ? hunt->variations : wishes.variations) & ((1 << VARY_COUNT) - 1);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) numbers = choose_tests(scenario, filter, names);
    plays |= scenario_test_count(scenario) == 0 && filter == NULL;
    hunt->sources = g_ptr_array_new_with_free_func(g_free);
    scenario_list_files(scenario, hunt->sources);
    scenario_free(scenario);
    if (*error != NULL || plays) {
        return *error == NULL && add_quarry(hunt, RANDOM_PLAY, "random inputs", error);
    }
    for (guint i = 0; i < numbers->len; i++) {
        if (!add_quarry(hunt, g_array_index(numbers, uint32_t, i), names->pdata[i], error)) {
            return false;
        }
    }
    if (hunt->quarries->len == 0 && numbers->len == 0) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT, "no test has '%s' in its name",
                    filter);
    } else if (hunt->quarries->len == 0) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "each test is skipped or lists its faults, so there is nothing to hunt");
    }
    return hunt->quarries->len > 0;
}

void hunt_clear(hunt_t *hunt) {
    g_clear_pointer(&hunt->quarries, g_array_unref);
    g_clear_pointer(&hunt->identity, g_free);
    g_clear_pointer(&hunt->sources, g_ptr_array_unref);
}
