/* Tones, and on an Uno the timer that makes them. */
#include "inside.h"

#include <Arduino.h>

#ifdef ARDUINO_ARCH_AVR
static void (*lose_timer)(uint8_t taken_for);
static uint8_t tone_pin = HAL_PIN_COUNT;
static uint32_t tone_start_ms, tone_ms;

static void take_timer(void (*lose)(uint8_t), uint8_t taken_for) {
    void (*loser)(uint8_t) = lose_timer;
    lose_timer = lose;
    if (loser != NULL && loser != lose) {
        loser(taken_for);
    }
}

static void end_tone(uint8_t taken_for) {
    (void)taken_for;
    if (tone_pin < HAL_PIN_COUNT) {
        hal_tone(tone_pin, 0, 0);
    }
    tone_pin = HAL_PIN_COUNT;
}

void sketch_take_timer2(void (*lose)(uint8_t taken_for)) {
    take_timer(lose, SKETCH_TIMER_FOR_LIBRARY);
}

void timer2_take_for_pwm(void) {
    if (lose_timer != end_tone) {
        take_timer(NULL, SKETCH_TIMER_FOR_PWM);
    }
}

/* There is one timer, so a tone on another pin must end first. */
static bool claim(uint8_t pin, unsigned hz, uint32_t ms) {
    uint32_t now_ms = hal_millis();
    if (tone_pin < HAL_PIN_COUNT && tone_pin != pin &&
        (tone_ms == 0 || now_ms - tone_start_ms < tone_ms)) {
        return hz == 0;
    }
    if (hz != 0) {
        take_timer(end_tone, SKETCH_TIMER_FOR_TONE);
    }
    tone_pin = hz != 0 ? pin : HAL_PIN_COUNT;
    tone_start_ms = now_ms;
    tone_ms = ms;
    return true;
}
#else
void sketch_take_timer2(void (*lose)(uint8_t taken_for)) {
    (void)lose;
}

static bool claim(uint8_t pin, unsigned hz, uint32_t ms) {
    (void)pin;
    (void)hz;
    (void)ms;
    return true;
}
#endif

void tone(uint8_t pin, unsigned hz, unsigned long ms) {
    sketch_point();
    if (ms > UINT16_MAX) {
        SKETCH_NOTE("a tone of a given length lasts at most 65 s here");
    }
    if (pins_check(pin) && claim(pin, hz, ms)) {
        hal_tone(pin, (uint16_t)(hz < UINT16_MAX ? hz : UINT16_MAX),
                 (uint16_t)(ms < UINT16_MAX ? ms : UINT16_MAX));
    }
}

void noTone(uint8_t pin) {
    tone(pin, 0, 0);
}
