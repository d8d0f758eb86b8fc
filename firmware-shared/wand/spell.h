/* Spells from poses. Each is three: the element's, level, and then half down for the wall (an
 * attack) or half up for the ball (a defence). */
#ifndef SPELL_H
#define SPELL_H

#include <stdbool.h>
#include <stdint.h>

enum {
    ELEMENT_NONE,
    ELEMENT_AIR,
    ELEMENT_EARTH,
    ELEMENT_FIRE,
    ELEMENT_WATER,
    ELEMENT_COUNT
};

#define SPELL_LENGTH 3

typedef struct {
    uint8_t element; /* ELEMENT_NONE: no spell */
    bool is_attack;
} spell_t;

/* All zero at the start. */
typedef struct {
    uint8_t poses[SPELL_LENGTH]; /* the latest last */
} spell_history_t;

/* The spell that this pose completes, if any. Casting clears the history. */
spell_t spell_add_pose(spell_history_t *history, uint8_t pose);
const char *element_name(uint8_t element);

#endif
