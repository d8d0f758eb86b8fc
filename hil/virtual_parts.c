#include "virtual_parts.h"

#include "base/sonar_echo.h"

#include <sim_avr.h>

#include <stdlib.h>

#define FIRST_FREE_PIN 2 /* after the serial port's */
#define CYCLES(us) ((avr_cycle_count_t)(us)*UNO_CYCLES_PER_US)
#define SILENT_AFTER_US 40000U /* longer than a wave of an Uno's lowest tone */
#define NOT_YET (-100)

/* The pulses of Arduino's Servo library, for 0 and for 180 degrees. */
enum {
    SERVO_LEAST_US = 544,
    SERVO_MOST_US = 2400
};

static void tell(virtual_pin_t *pin, int value) {
    bool is_servo = pin->kind == VIRTUAL_SERVO;
    g_autofree char *line =
        g_strdup_printf("%s %d at %d %s", is_servo ? "servo" : "speaker",
                        (int)(pin - pin->parts->pins), value, is_servo ? "degrees" : "Hz");
    pin->told = value;
    pin->parts->tell(line);
}

/* Interrupts shift an edge now and then, so a value counts when it has come twice. */
static void note(virtual_pin_t *pin, int value, int tolerance) {
    if (value == pin->seen && abs(value - pin->told) > tolerance) {
        tell(pin, value);
    }
    pin->seen = value;
}

static avr_cycle_count_t fall_silent(avr_t *avr, avr_cycle_count_t when, void *context) {
    (void)avr;
    (void)when;
    virtual_pin_t *pin = context;
    if (pin->told > 0) {
        tell(pin, 0);
    }
    return 0;
}

static avr_cycle_count_t move_echo(avr_t *avr, avr_cycle_count_t when, void *context) {
    (void)avr;
    const virtual_pin_t *pin = context;
    bool rises = pin->echo->value == 0;
    avr_raise_irq(pin->echo, rises);
    return rises ? when + CYCLES(sonar_echo_us(pin->distance_mm)) : 0;
}

static void follow_edge(avr_irq_t *line, uint32_t level, void *context) {
    (void)line;
    virtual_pin_t *pin = context;
    avr_t *avr = pin->parts->avr;
    if (pin->is_high == ((level & 1) != 0)) {
        return;
    }
    pin->is_high = !pin->is_high;
    avr_cycle_count_t cycles = MAX(avr->cycle - pin->rose_at, 1);
    pin->rose_at = pin->is_high ? avr->cycle : pin->rose_at;
    if (pin->kind == VIRTUAL_SPEAKER && pin->is_high) {
        int hz = (int)((CYCLES(G_USEC_PER_SEC) + cycles / 2) / cycles);
        note(pin, hz, hz / 50);
        avr_cycle_timer_register(avr, CYCLES(SILENT_AFTER_US), fall_silent, pin);
    } else if (pin->kind == VIRTUAL_SERVO && !pin->is_high) {
        int us = (int)CLAMP(cycles / UNO_CYCLES_PER_US, SERVO_LEAST_US, SERVO_MOST_US);
        const int span_us = SERVO_MOST_US - SERVO_LEAST_US;
        note(pin, ((us - SERVO_LEAST_US) * 180 + span_us / 2) / span_us, 1);
    } else if (pin->kind == VIRTUAL_SONAR && !pin->is_high &&
               avr_cycle_timer_status(avr, move_echo, pin) == 0) {
        avr_cycle_timer_register(avr, CYCLES(SONAR_RISE_AFTER_US), move_echo, pin);
    }
}

bool virtual_parts_read_pin(const char *word, guint64 *pin) {
    return g_ascii_string_to_unsigned(word, 10, FIRST_FREE_PIN, UNO_PIN_COUNT - 1, pin, NULL);
}

bool virtual_parts_obey(virtual_parts_t *parts, char **words) {
    static const char *const NAMES[] = {
        [VIRTUAL_SONAR] = "sonar", [VIRTUAL_SERVO] = "servo", [VIRTUAL_SPEAKER] = "speaker"};
    virtual_kind_t kind = VIRTUAL_SPEAKER;
    while (kind != VIRTUAL_NOTHING && g_ascii_strcasecmp(words[0], NAMES[kind]) != 0) {
        kind--;
    }
    guint64 number = 0;
    guint64 echo = 0;
    guint64 distance_mm = 0;
    if (kind == VIRTUAL_NOTHING || g_strv_length(words) != (kind == VIRTUAL_SONAR ? 4 : 2) ||
        !virtual_parts_read_pin(words[1], &number) ||
        (kind == VIRTUAL_SONAR &&
         (!virtual_parts_read_pin(words[2], &echo) || echo == number ||
          !g_ascii_string_to_unsigned(words[3], 10, 0, UINT32_MAX, &distance_mm, NULL)))) {
        return false;
    }
    virtual_pin_t *pin = &parts->pins[number];
    if (pin->kind == VIRTUAL_NOTHING) {
        pin->is_high = (pin->line->value & 1) != 0;
        avr_irq_register_notify(pin->line, follow_edge, pin);
    }
    pin->parts = parts;
    pin->kind = kind;
    pin->told = NOT_YET;
    pin->echo = kind == VIRTUAL_SONAR ? parts->pins[echo].line : pin->echo;
    pin->distance_mm = (uint32_t)distance_mm;
    parts->taken |= 1U << number;
    return true;
}

void virtual_parts_reset(virtual_parts_t *parts) {
    for (virtual_pin_t *pin = parts->pins; pin < parts->pins + UNO_PIN_COUNT; pin++) {
        pin->is_high = false;
        if (pin->kind == VIRTUAL_SPEAKER) {
            fall_silent(parts->avr, 0, pin);
        }
    }
}
