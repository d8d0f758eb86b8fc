/* A thing on a device's pins. The models are in parts/; each embeds a part_t first. */
#pragma once

#include "trace.h"

#include <stddef.h>

typedef struct device device_t;
typedef struct part part_t;

#define NO_PIN 0xFFU

/* Digests depend on these numbers: add at the end. */
typedef enum {
    PART_BUTTON,
    PART_LED,
    PART_ANALOG,
    PART_PIXELS,
    PART_SPEAKER,
    PART_IMU,
    PART_FACES,
    PART_EMITTER,
    PART_RECEIVER,
    PART_PIEZO,
    PART_DISPLAY,
    PART_SPEECH,
    PART_SONAR,
    PART_SERVO,
    PART_SCREEN,
    PART_UART,
    PART_KIND_COUNT,
} part_kind_t;

struct part {
    part_t *next;
    uint8_t kind; /* part_kind_t */
    uint8_t pin;
    uint16_t number; /* its place among the device's parts */
    bool declared;   /* by the scenario, rather than found when firmware first drove the pin */
    bool is_real;    /* the board uses its own, and this one only mirrors that */
    device_t *device;
    const char *name;
    void (*lose_power)(part_t *part); /* may be NULL */
    const void *state;                /* as last published, or NULL */
    uint32_t state_size;
    uint64_t added_us;
};

/* `size` is that of the model's struct. Without a name the part is called after its pin. */
void *part_add(device_t *device, size_t size, part_kind_t kind, const char *name, uint8_t pin);
/* Traces the part's whole state as EVENT_INPUT or EVENT_OUTPUT. */
void part_publish(part_t *part, event_kind_t kind, const void *state, uint32_t size);
