/* The wand's lights and sounds. Each is a function of the time, so none of them blocks.
 *
 * From the handle: three pixels of hit points, two of the defence, six of the hex, and the tip. */
#ifndef EFFECTS_H
#define EFFECTS_H

#include "duel.h"

enum {
    EFFECT_NONE,
    EFFECT_POSE,
    EFFECT_ATTACK,
    EFFECT_DEFENCE,
    EFFECT_FIZZLE,
    EFFECT_HEXED,
    EFFECT_BLOCK,
    EFFECT_HURT,
    EFFECT_EXPLOSION,
    EFFECT_WIN,
    EFFECT_LOSS,
    EFFECT_BEGIN,
    EFFECT_COUNT
};

/* Replaces the effect under way. `detail` is a pose for EFFECT_POSE, else an element. */
void effects_start(uint8_t effect, uint8_t detail, uint32_t now_ms);
/* On each pass. `role` is from pairing.h. */
void effects_update(const duel_t *duel, uint8_t role, uint32_t now_ms);

#endif
