/* What a person does in the windows. It enters the world at the present virtual time. */
#pragma once

#include "parts/imu.h"

typedef enum {
    INPUT_CONTROL,    /* number: one of the look's controls */
    INPUT_BUTTON,     /* number: the part; value: pressed */
    INPUT_ANALOG,     /* number: the part; value */
    INPUT_TURN,       /* number: the part; attitude */
    INPUT_MOVE,       /* place */
    INPUT_POWER,      /* value: on */
    INPUT_CUT,        /* number: the other device; value: 1 cuts, 0 heals */
    INPUT_LOSS,       /* value */
    INPUT_LATENCY,    /* value: the least, in us */
    INPUT_CLICK,      /* number: a button */
    INPUT_FACES_LOSS, /* value */
    INPUT_ADD,        /* a tile like this one; place */
    INPUT_REMOVE,     /* a tile */
} input_kind_t;

typedef struct {
    input_kind_t kind;
    uint32_t device, number;
    double value;
    attitude_t attitude;
    place_t place;
} input_t;
