/* Sonars, servos and speakers on the pins of an emulated Uno, timed by its own cycles. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define UNO_CYCLES_PER_US 16U
#define UNO_PIN_COUNT 20U

typedef struct virtual_parts virtual_parts_t;

typedef enum {
    VIRTUAL_NOTHING,
    VIRTUAL_SONAR, /* its trigger */
    VIRTUAL_SERVO,
    VIRTUAL_SPEAKER,
} virtual_kind_t;

typedef struct {
    struct avr_irq_t *line;
    virtual_parts_t *parts;
    virtual_kind_t kind;
    bool is_high;
    uint64_t rose_at; /* a cycle */
    int seen, told;   /* a servo's angle or a speaker's pitch */
    struct avr_irq_t *echo;
    uint32_t distance_mm;
} virtual_pin_t;

struct virtual_parts {
    struct avr_t *avr;
    void (*tell)(const char *line);
    virtual_pin_t pins[UNO_PIN_COUNT];
    uint32_t taken; /* a bit for each pin that has a part */
};

bool virtual_parts_read_pin(const char *word, guint64 *pin);
/* "sonar TRIGGER ECHO MM", "servo PIN" or "speaker PIN". False if it is none of them. */
bool virtual_parts_obey(virtual_parts_t *parts, char **words);
/* After the chip's reset. */
void virtual_parts_reset(virtual_parts_t *parts);
