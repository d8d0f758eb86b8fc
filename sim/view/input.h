/* What a person, or a program outside, does to the world. It enters at the present virtual time. */
#pragma once

#include "parts/imu.h"

/* Recordings and joined programs depend on these numbers: add at the end. */
typedef enum {
    INPUT_CONTROL,   /* number: one of the look's controls */
    INPUT_BUTTON,    /* number: the part; value: pressed */
    INPUT_LEVEL,     /* number: an analog part, a piezo to hit or a sonar; value */
    INPUT_TURN,      /* number: the part; attitude */
    INPUT_MOVE,      /* place */
    INPUT_POWER,     /* value: on */
    INPUT_CUT,       /* number: the other device; value: 1 cuts, 0 heals */
    INPUT_LOSS,      /* number: the link; value */
    INPUT_LATENCY,   /* value: the least, in us */
    INPUT_CLICK,     /* number: a button */
    INPUT_ADD,       /* a tile like this one; place */
    INPUT_REMOVE,    /* a tile */
    INPUT_RELEASE,   /* number: a control that is held */
    INPUT_KEY,       /* number: a terminal; value: the key */
    INPUT_UART,      /* bytes */
    INPUT_UART_OPEN, /* a program has opened the other end */
    /* For the next five, `number` is the socket's id, and there is no device. */
    INPUT_TCP_CONNECT, /* value: the port; bytes: the address, as a uint32_t */
    INPUT_TCP_ANSWER,  /* bytes: the same */
    INPUT_TCP_BYTES,
    INPUT_TCP_CLOSE,
    INPUT_TCP_ROUTE, /* bytes: a host that lies outside */
    INPUT_WAKE,      /* a live device has spoken */
    INPUT_SPARE,     /* the device's packet `number` gets to the device `value` after all */
    INPUT_PACKET,    /* bytes by radio from the device `number`, for a device that is fed */
    INPUT_KIND_COUNT,
} input_kind_t;

typedef struct {
    input_kind_t kind;
    uint32_t device, number;
    double value;
    attitude_t attitude;
    place_t place;
    const uint8_t *bytes; /* lives only through the call */
    uint32_t size;
} input_t;

/* The mark of a device whose window has a line for typing INPUT_UART. */
#define MONITOR_MARK "serial_monitor"

/* Traces it as EVENT_HAND. */
void input_trace(const input_t *input, world_t *world);
/* Its bytes lie in the event's. False if the event holds none. */
bool input_of_event(const event_t *event, input_t *input);

#define ONLY_CHANCE_IS_SPARED "only a packet that was lost by chance, or dropped on purpose, can be"
/* The input that undoes this EVENT_LOST, if it is given before. False if none can. */
bool input_sparing(const event_t *loss, input_t *input);
