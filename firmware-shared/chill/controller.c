/* Chill Adventure's controller: it tracks a puck with two sonars, and answers each of the game's
 * commands with where that is. No step of a pass waits for another to finish. */
#include "axis.h"
#include "command.h"
#include "rattle.h"

#include <hal/hal.h>

#define SERVO_PIN 9U
#define SPEAKER_PIN 11U
#define LED_PIN 13U

/* The sonars take turns. A ping can be heard for 29 ms, and each wants 60 ms between its own. */
#define PING_EVERY_MS 35U
/* The slowest sonars start their pulse after 2.3 ms, and the board's far side adds 0.9 ms. */
#define ECHO_TIMEOUT_US 5000U
#define TONE_MS 100U

static const struct {
    uint8_t trigger, echo;
    const char *probe;
} SONARS[2] = {{4, 3, "puck_x"}, {5, 6, "puck_y"}};

static axis_t axes[2];
static uint8_t next_sonar;
static uint32_t pinged_ms, greeted_ms;
static bool is_greeting = true;
static command_reader_t reader;
static rattle_t rattle;

#define SEND_LINE(text) hal_uart_write(text "\r\n", sizeof(text) + 1)

static void ping(uint32_t now_ms) {
    uint8_t trigger = SONARS[next_sonar].trigger;
    axis_t *axis = &axes[next_sonar];
    hal_pin_write(trigger, true);
    hal_delay_us(10);
    hal_pin_write(trigger, false);
    axis_hear(axis, hal_pulse_us(SONARS[next_sonar].echo, ECHO_TIMEOUT_US));
    hal_probe(SONARS[next_sonar].probe, axis_hundredths(axis));
    next_sonar ^= 1U;
    pinged_ms = now_ms;
}

static void greet(uint32_t now_ms) {
    SEND_LINE(COMMAND_GREETING);
    greeted_ms = now_ms;
}

static uint8_t read_command(uint32_t now_ms) {
    uint8_t command = COMMAND_NONE;
    char letter = 0;
    /* Few enough that endless noise cannot keep it here. */
    for (uint8_t i = 0; i < 16 && command == COMMAND_NONE && hal_uart_read(&letter, 1) == 1; i++) {
        if (is_greeting) {
            is_greeting = false;
            hal_pin_write(LED_PIN, true);
            hal_log("a game is there");
        }
        command = command_take(&reader, letter, now_ms);
    }
    return command != COMMAND_NONE ? command : command_give_up(&reader, now_ms);
}

static void obey(uint8_t command) {
    if (command == COMMAND_BAD) {
        rattle.swings_left = 0;
        hal_tone(SPEAKER_PIN, 0, 0);
        SEND_LINE(COMMAND_REFUSAL);
        return;
    }
    if (command == COMMAND_DIED) {
        rattle.swings_left = RATTLE_SWINGS;
        hal_log("rattles");
    } else if (command == COMMAND_TONE) {
        hal_tone(SPEAKER_PIN, reader.hz, TONE_MS);
    }
    char answer[COMMAND_ANSWER_BYTES];
    command_answer(axis_hundredths(&axes[0]), axis_hundredths(&axes[1]), answer);
    hal_uart_write(answer, sizeof answer);
}

void setup(void) {
    hal_uart_open(COMMAND_BAUD);
    for (uint8_t i = 0; i < 2; i++) {
        hal_pin_write(SONARS[i].trigger, false);
        hal_pin_mode(SONARS[i].echo, HAL_PIN_INPUT);
    }
    hal_servo_write(SERVO_PIN, 90);
    ping(hal_millis());
    greet(pinged_ms);
}

void loop(void) {
    uint32_t now_ms = hal_millis();
    uint8_t command = read_command(now_ms);
    if (command != COMMAND_NONE) {
        obey(command);
    }
    if (is_greeting && now_ms - greeted_ms >= COMMAND_GREETING_EVERY_MS) {
        greet(now_ms);
    }
    /* An answer may have had to wait for room. */
    now_ms = hal_millis();
    if (rattle_swings(&rattle, now_ms)) {
        hal_servo_write(SERVO_PIN, rattle.degrees);
    }
    if (now_ms - pinged_ms >= PING_EVERY_MS) {
        ping(now_ms);
    } else {
        bool keeps_time = is_greeting || rattle.swings_left > 0;
        hal_sleep_ms(keeps_time ? 1 : PING_EVERY_MS - (now_ms - pinged_ms), HAL_WAKE_UART);
    }
}
