#include "unwired_log.h"

#include <Arduino.h>

#define PAUSE_US UINT32_C(20000)
#define ESCAPE_LENGTH 4U

static void end_line(void);

static char line[64];
static uint8_t length, line_pin;
static sketch_service_t pause = {.run = end_line, .context = SKETCH_IN_INTERRUPT};

static void end_line(void) {
    if (length > 0) {
        line[length] = '\0';
        hal_log(line);
    }
    length = 0;
    sketch_unserve(&pause);
}

static void add(char letter) {
    line[length++] = letter;
}

static void start_line(uint8_t pin) {
    line_pin = pin;
    if (pin != UNWIRED_SERIAL) {
        strcpy_P(line, PSTR("pin")); // NOLINT(clang-analyzer-security.insecureAPI.strcpy)
        length = (uint8_t)strlen(utoa(pin, line + 3, 10)) + 3;
        add(':');
        add(' ');
    }
}

void unwired_log(uint8_t pin, uint8_t byte) {
    if (pin != line_pin || byte == '\n' || length + ESCAPE_LENGTH >= sizeof line) {
        end_line();
    }
    if (byte == '\n' || byte == '\r') {
        return;
    }
    if (length == 0) {
        start_line(pin);
    }
    if (byte >= ' ' && byte <= '~') {
        add((char)byte);
    } else {
        char digits[4];
        utoa(0x100U + byte, digits, 16);
        add('\\');
        add('x');
        add(digits[1]);
        add(digits[2]);
    }
    sketch_serve_after(&pause, PAUSE_US);
}
