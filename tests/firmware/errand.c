/* Makes the HAL call that a scenario has left in its storage, and logs "= RESULT MICROSECONDS".
 * errand.lua is the other half. */
#include <hal/hal.h>
#include <stdio.h>
#include <string.h>

#define BELL_PIN 2

typedef struct {
    uint8_t letter, a;
    uint16_t b;
    char text[3100];
} errand_t;

static errand_t errand;
static char bytes[3100];
static bool was_high;

/* The highest of `count` readings. */
static uint32_t watch_adc(uint16_t count, uint8_t gap_ms) {
    uint16_t highest = 0;
    for (uint16_t i = 0; i < count; i++) {
        hal_delay_ms(i > 0 ? gap_ms : 0);
        uint16_t reading = hal_adc_read(0);
        highest = reading > highest ? reading : highest;
    }
    return highest;
}

static uint32_t run(uint8_t a, uint16_t b, const char *text) {
    switch (errand.letter) {
    case 'l':
        return hal_tcp_listen(b);
    case 'a':
        return hal_tcp_accept(b);
    case 'o':
        return hal_tcp_open(text, b);
    case 'c':
        return hal_tcp_connect(text, b, a * 1000U);
    case 's':
        return hal_tcp_state(a);
    case 'p':
        return hal_tcp_peer(a);
    case 'y':
        return hal_tcp_ready();
    case 'w':
        return hal_tcp_write(a, text, (uint16_t)strlen(text));
    case 'r':
        return hal_tcp_read(a, bytes, b);
    case 'x':
        hal_tcp_close(a);
        return 0;
    case 'u':
        return hal_wifi_is_up();
    case 'z':
        return hal_sleep_ms(b, HAL_WAKE_TCP);
    case 'v':
        return watch_adc(b, a);
    case 'h':
        return hal_display_rows();
    case 'd':
        return hal_display_print(a, text, HAL_STYLE_PLAIN);
    case 'b':
        return hal_display_bits(a, (const uint8_t *)text, (uint8_t)strlen(text));
    case 'k':
        return hal_key_read();
    default:
        hal_say(text);
        return 0;
    }
}

void setup(void) {
    was_high = hal_pin_read(BELL_PIN);
}

void loop(void) {
    if (hal_pin_read(BELL_PIN) == was_high) {
        hal_sleep_ms(60000, HAL_WAKE_PIN);
        return;
    }
    was_high = !was_high;
    hal_storage_read(0, &errand, sizeof errand);
    memset(bytes, 0, sizeof bytes);
    uint32_t start_us = hal_micros();
    uint32_t result = run(errand.a, errand.b, errand.text);
    static char line[sizeof bytes + 32];
    (void)snprintf(line, sizeof line, "= %lu %lu %s", (unsigned long)result,
                   (unsigned long)(hal_micros() - start_us), bytes);
    hal_log(line);
}
