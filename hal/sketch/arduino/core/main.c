/* The HAL's setup() and loop(), the clock, and what the core has to say. */
#include "inside.h"

#include <Arduino.h>

#define LONGEST_TEXT 160U

void setup(void) {
    sketch_setup();
    pins_end_setup();
}

void loop(void) {
    pins_forget_trigger();
    schedule_between_passes();
    sketch_loop();
}

unsigned long millis(void) {
    sketch_point();
    return hal_millis();
}

unsigned long micros(void) {
    sketch_point();
    return hal_micros();
}

void delay(unsigned long ms) {
    sketch_wait(ms, 0);
}

void delayMicroseconds(unsigned us) {
    sketch_busy_us(us);
}

__attribute__((weak)) void yield(void) {
#ifdef ARDUINO_ARCH_AVR
    sketch_spin();
#else
    sketch_wait(0, 0);
#endif
}

static const char *fetch(char *room, const char *text) {
    room[LONGEST_TEXT - 1] = '\0';
    return strncpy_P(room, text, LONGEST_TEXT - 1);
}

void sketch_fail_P(const char *text) {
    char room[LONGEST_TEXT];
    hal_crash(fetch(room, text));
    abort();
}

void sketch_note_P(const char *text, bool *is_noted) {
    if (!*is_noted) {
        char room[LONGEST_TEXT];
        *is_noted = true;
        hal_log(fetch(room, text));
    }
}
