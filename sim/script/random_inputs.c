/* A player who knows nothing of the game. */
#include "actors.h"

#include "parts/display.h"
#include "parts/piezo.h"

#include <hal/hal.h>

#define SHORTEST_GAP_US 5000U
#define LONGEST_GAP_US 400000U
#define FARTHEST_HAND_MM 400U

enum {
    ONE_FAULT_IN = 12,
    DEVICES_A_HAND = 8, /* more are played faster, as by more hands */
};

typedef struct {
    uint64_t key, count;
} dice_t;

static dice_t dice_at(const scenario_t *scenario, uint64_t time_us) {
    return (dice_t){draw_key(scenario->world->seed, DRAW_INPUT, time_us), 1};
}

/* From 0 to below `sides`. */
static uint32_t roll(dice_t *dice, uint32_t sides) {
    return (uint32_t)draw_between(draw(dice->key, dice->count++), 0, sides - 1);
}

uint64_t scenario_next_random_input_us(const scenario_t *scenario, uint64_t time_us) {
    uint64_t longest_us = LONGEST_GAP_US / CLAMP(scenario->actors->len / DEVICES_A_HAND, 1, 10);
    return time_us +
           draw_between(draw(dice_at(scenario, time_us).key, 0), SHORTEST_GAP_US, longest_us);
}

static bool choose_for_part(const part_t *part, dice_t *dice, input_t *input) {
    static const uint8_t KEYS[] = {HAL_KEY_UP, HAL_KEY_DOWN, HAL_KEY_LEFT, HAL_KEY_RIGHT, '\n'};
    input->number = part->number;
    switch (part->kind) {
    case PART_BUTTON:
        input->kind = roll(dice, 4) == 0 ? INPUT_BUTTON : INPUT_CLICK;
        input->value = roll(dice, 2);
        return true;
    case PART_ANALOG:
    case PART_PIEZO:
    case PART_SONAR:
        input->kind = INPUT_LEVEL;
        input->value = 1 + roll(dice, part->kind == PART_SONAR ? FARTHEST_HAND_MM : HAL_ADC_MAX);
        return true;
    case PART_IMU:
        input->kind = INPUT_TURN;
        input->attitude.pitch_deg = 45.0 * roll(dice, 5) - 90;
        input->attitude.roll_deg = 90.0 * roll(dice, 3) - 90;
        return true;
    case PART_DISPLAY:
        input->kind = INPUT_KEY;
        input->value = roll(dice, 2) == 0 ? KEYS[roll(dice, sizeof KEYS)] : 'a' + roll(dice, 26);
        return part->state != NULL && *(const uint8_t *)part->state == DISPLAY_TERMINAL;
    default:
        return false;
    }
}

/* Each puts things right more often than wrong, so that there is a game between the faults. */
static void choose_fault(const scenario_t *scenario, dice_t *dice, input_t *input) {
    static const input_kind_t KINDS[] = {INPUT_POWER, INPUT_CUT, INPUT_LOSS};
    input->kind = KINDS[roll(dice, G_N_ELEMENTS(KINDS))];
    bool is_wrong = roll(dice, 3) == 0;
    if (input->kind == INPUT_POWER) {
        input->value = !is_wrong;
    } else if (input->kind == INPUT_CUT && scenario->actors->len > 1) {
        input->number =
            (input->device + 1 + roll(dice, scenario->actors->len - 1)) % scenario->actors->len;
        input->value = is_wrong;
    } else {
        uint32_t link = roll(dice, LINK_ANY);
        while (link != LINK_RADIO && scenario->world->carriers[link] == NULL) {
            link = (link + 1) % LINK_ANY;
        }
        *input = (input_t){
            .kind = INPUT_LOSS, .number = link, .value = roll(dice, is_wrong ? 50 : 5) / 100.0};
    }
}

bool scenario_random_input(const scenario_t *scenario, bool with_faults, input_t *input) {
    dice_t dice = dice_at(scenario, scenario->world->now_us);
    if (scenario->actors->len == 0) {
        return false;
    }
    const actor_t *actor = actor_of(scenario, roll(&dice, scenario->actors->len));
    *input = (input_t){.device = actor->device->index};
    if (with_faults && roll(&dice, ONE_FAULT_IN) == 0) {
        choose_fault(scenario, &dice, input);
        return true;
    }
    /* Each choice takes the place of those before it with the chance that makes all equal. */
    uint32_t choices = actor->kind != NULL ? actor->kind->look.control_count : 0;
    if (choices > 0) {
        input->number = roll(&dice, choices);
        bool is_held = actor->kind->look.controls[input->number].is_held;
        input->kind = is_held && roll(&dice, 2) == 0 ? INPUT_RELEASE : INPUT_CONTROL;
    }
    for (const part_t *part = actor->device->parts; part != NULL; part = part->next) {
        input_t other = {.device = input->device};
        if (choose_for_part(part, &dice, &other) && roll(&dice, ++choices) == 0) {
            *input = other;
        }
    }
    return choices > 0;
}
