/* A game on a PC polls its controller, which takes 100 ms for each request. The answer brings the
 * next request, and that may ask for a beep.
 *
 * Bug: while an answer is overdue the game asks again in every frame. Each of those answers brings
 * a request too, so the queue never gets shorter, and every beep waits in it.
 * Fix: requests are numbered, only the latest one's answer counts, and a repeat waits as well. */
#include "button.h"
#include "fixed.h"

#define GAME_ID 1U
#define BAUD 9600U
#define BOOTLOADER_MS 2000U
#define MEASURE_MS 100U
#define OVERDUE_MS 250U
#define FRAME_MS 16U
#define SPEAKER_PIN 11U
#define BEEP 0x80U /* beside the request's number */

static uint8_t number;
static bool wants_beep;
static uint32_t waits_since_ms;

static void ask(void) {
    number = (uint8_t)((number + 1U) % BEEP);
    const uint8_t request = (uint8_t)(number | (wants_beep ? BEEP : 0));
    hal_uart_write(&request, 1);
    wants_beep = false;
}

static void be_game(void) {
    if (button_was_pressed()) {
        wants_beep = true;
    }
    for (uint8_t answer = 0; hal_uart_read(&answer, 1) != 0;) {
        waits_since_ms = hal_millis();
        if (!FIXED || answer == number) {
            ask();
        }
    }
    if (hal_millis() - waits_since_ms >= OVERDUE_MS) {
        ask();
        if (FIXED) {
            waits_since_ms = hal_millis();
        }
    }
    hal_delay_ms(FRAME_MS);
}

static void be_controller(void) {
    static uint8_t beeps;
    uint8_t request = 0;
    if (hal_uart_read(&request, 1) != 0) {
        if ((request & BEEP) != 0) {
            hal_tone(SPEAKER_PIN, 880, 50);
            hal_probe("beeps", ++beeps);
        }
        hal_delay_ms(MEASURE_MS);
        const uint8_t answer = request % BEEP;
        hal_uart_write(&answer, 1);
    }
}

void setup(void) {
    hal_uart_open(BAUD);
    if (hal_device_id() == GAME_ID) {
        hal_delay_ms(BOOTLOADER_MS);
        ask();
        waits_since_ms = hal_millis();
    }
}

void loop(void) {
    if (hal_device_id() == GAME_ID) {
        be_game();
    } else {
        be_controller();
    }
}
