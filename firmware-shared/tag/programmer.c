/* The programmer: choose an option and its value on a 16 by 2 display, point it at a gun, send. */
#include "kit.h"
#include "options.h"

/* Guns do not answer, so an order is repeated. One frame of a beacon can garble two copies. */
#define COPIES 3U
#define PAUSE_MS 50U
#define IDLE_MS 60000U
#define COLUMNS 16U

/* In the order of their pins. */
enum {
    BUTTON_PREVIOUS,
    BUTTON_NEXT,
    BUTTON_TEN_LESS,
    BUTTON_LESS,
    BUTTON_MORE,
    BUTTON_TEN_MORE,
    BUTTON_SEND,
    BUTTON_SEND_ALL,
    BUTTON_COUNT
};

static uint8_t values[OPTION_COUNT];
static uint8_t chosen;
static uint16_t orders_sent;

static const char *meaning_of(uint8_t option, uint8_t value) {
    static const char *const TYPES[GUN_TYPES] = {"rifle", "stunner", "cannon"};
    static const char *const TEAMS[] = {"red", "blue", "yellow", "green"};
    switch (option) {
    case OPTION_AUTO_RELOAD:
    case OPTION_AUTO_RESPAWN:
        return value != 0 ? "on" : "off";
    case OPTION_GUN_TYPE:
        return value < GUN_TYPES ? TYPES[value] : "";
    case OPTION_TEAM:
        return TEAMS[value % (sizeof TEAMS / sizeof *TEAMS)];
    case OPTION_MODE:
        return value == MODE_TEAMS ? "teams" : "free for all";
    default:
        return "";
    }
}

static void show(uint8_t option, const char *remark) {
    char row[COLUMNS + 1];
    (void)snprintf(row, sizeof row, "%d %s", values[option], remark);
    hal_display_print(0, OPTIONS[option].name, HAL_STYLE_PLAIN);
    hal_display_print(1, row, HAL_STYLE_PLAIN);
}

static void show_choice(void) {
    show(chosen, meaning_of(chosen, values[chosen]));
    hal_probe("option", OPTIONS[chosen].code);
    hal_probe("value", values[chosen]);
    hal_probe("sent", orders_sent);
}

static void send_order(uint8_t option) {
    show(option, "sending");
    KIT_LOG("sends %s %d", OPTIONS[option].name, values[option]);
    for (uint8_t copy = 0; copy < COPIES; copy++) {
        kit_send((tag_message_t){
            SENDER_PROGRAMMER, COMMAND_SET, {OPTIONS[option].code, values[option]}});
        hal_delay_ms(PAUSE_MS);
    }
    orders_sent++;
}

static void change_value(int16_t step) {
    int16_t value = (int16_t)(values[chosen] + step);
    int16_t most = OPTIONS[chosen].most;
    values[chosen] = (uint8_t)(value < 0 ? 0 : value > most ? most : value);
}

static void obey(uint8_t button) {
    static const int8_t STEPS[BUTTON_COUNT] = {
        [BUTTON_TEN_LESS] = -10, [BUTTON_LESS] = -1, [BUTTON_MORE] = 1, [BUTTON_TEN_MORE] = 10};
    if (button == BUTTON_PREVIOUS || button == BUTTON_NEXT) {
        chosen =
            (uint8_t)((chosen + (button == BUTTON_NEXT ? 1 : OPTION_COUNT - 1)) % OPTION_COUNT);
    } else if (button == BUTTON_SEND) {
        send_order(chosen);
    } else if (button == BUTTON_SEND_ALL) {
        /* Not the ID: guns that share one cannot hit each other. */
        for (uint8_t option = OPTION_ID + 1; option < (uint8_t)OPTION_COUNT; option++) {
            send_order(option);
        }
    } else {
        change_value(STEPS[button]);
    }
    show_choice();
}

void setup(void) {
    for (uint8_t button = 0; button < (uint8_t)BUTTON_COUNT; button++) {
        hal_pin_mode((uint8_t)(BUTTON_PIN + button), HAL_PIN_INPUT_PULLUP);
    }
    options_reset(values, 0);
    show_choice();
}

void loop(void) {
    static bool is_down[BUTTON_COUNT];
    for (uint8_t button = 0; button < (uint8_t)BUTTON_COUNT; button++) {
        if (kit_was_pressed((uint8_t)(BUTTON_PIN + button), &is_down[button])) {
            obey(button);
        }
    }
    hal_sleep_ms(IDLE_MS, HAL_WAKE_PIN);
}
