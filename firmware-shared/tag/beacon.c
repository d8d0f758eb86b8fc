#include "beacon.h"

/* Shots get through in the gaps. They vary, or two beacons might garble each other for good. */
#define SHORTEST_GAP_MS 420U
#define GAP_SPREAD_MS 480U
#define CHOICE_SLOT 0U

static uint8_t choice;
static bool is_pressed;
static uint32_t sent_ms, gap_ms;

static void show(const beacon_t *beacon) {
    hal_pixels_show(PIXELS_PIN, beacon->color(choice).rgb, 1);
    hal_probe(beacon->probe, choice);
}

static void start_gap(void) {
    sent_ms = hal_millis();
    gap_ms = SHORTEST_GAP_MS + hal_random() % GAP_SPREAD_MS;
}

void beacon_setup(const beacon_t *beacon) {
    hal_pin_mode(BUTTON_PIN, HAL_PIN_INPUT_PULLUP);
    kit_load(CHOICE_SLOT, (uint8_t)(beacon->choices - 1), &choice);
    show(beacon);
    start_gap();
}

void beacon_loop(const beacon_t *beacon) {
    if (kit_was_pressed(BUTTON_PIN, &is_pressed)) {
        choice = (uint8_t)((choice + 1) % beacon->choices);
        kit_store(CHOICE_SLOT, choice);
        show(beacon);
        /* The choices on the way to the wanted one serve nobody. */
        start_gap();
    }
    uint32_t passed_ms = hal_millis() - sent_ms;
    if (passed_ms < gap_ms) {
        hal_sleep_ms(gap_ms - passed_ms, HAL_WAKE_PIN);
    } else {
        kit_send(beacon->message(choice));
        start_gap();
    }
}
