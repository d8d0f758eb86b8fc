/* The servo's rattle when the player has died: four swings. */
#ifndef CHILL_RATTLE_H
#define CHILL_RATTLE_H

#include <stdbool.h>
#include <stdint.h>

#define RATTLE_SWINGS 4U
#define RATTLE_EVERY_MS 210U

/* All zero at the start. Setting `swings_left` starts or stops it. */
typedef struct {
    uint8_t swings_left;
    uint8_t degrees;
    uint32_t swung_ms;
} rattle_t;

/* True when the servo is to go to `degrees`. */
static inline bool rattle_swings(rattle_t *rattle, uint32_t now_ms) {
    if (rattle->swings_left == 0 ||
        (rattle->degrees != 0 && now_ms - rattle->swung_ms < RATTLE_EVERY_MS)) {
        return false;
    }
    rattle->swings_left--;
    rattle->degrees = rattle->degrees == 60 ? 120 : 60;
    rattle->swung_ms = now_ms;
    return true;
}

#endif
