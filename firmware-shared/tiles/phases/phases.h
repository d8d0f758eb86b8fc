/* Spreads a mode in three phases. A face value holds the phase above two bits of mode. */
#ifndef TILES_PHASES_H
#define TILES_PHASES_H

#include <stdint.h>

enum {
    INERT,
    GO,
    RESOLVE
};

typedef struct {
    uint8_t phase, mode;
} phases_t;

static inline uint8_t phases_value(const phases_t *tile) {
    return (uint8_t)(tile->phase << 2 | tile->mode);
}

static inline void phases_click(phases_t *tile) {
    tile->phase = GO;
    tile->mode = (uint8_t)((tile->mode + 1) % 4);
}

/* `values` are those of the `count` faces that have a neighbour. */
static inline void phases_step(phases_t *tile, const uint8_t *values, uint8_t count) {
    uint8_t inert = 0;
    uint8_t going = 0;
    uint8_t going_mode = 0;
    for (uint8_t i = 0; i < count; i++) {
        if (values[i] >> 2 == INERT) {
            inert++;
        } else if (values[i] >> 2 == GO) {
            going++;
            going_mode = values[i] & 3;
        }
    }
    if (tile->phase == INERT && going > 0) {
        tile->phase = GO;
        tile->mode = going_mode;
    } else if (tile->phase == GO && inert == 0) {
        tile->phase = RESOLVE;
    } else if (tile->phase == RESOLVE && going == 0) {
        tile->phase = INERT;
    }
}

#endif
