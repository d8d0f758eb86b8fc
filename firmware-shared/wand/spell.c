#include "spell.h"

#include "pose.h"

#include <string.h>

static const uint8_t FIRST_POSES[ELEMENT_COUNT] = {POSE_NONE, POSE_UP, POSE_DOWN, POSE_RIGHT,
                                                   POSE_LEFT};

spell_t spell_add_pose(spell_history_t *history, uint8_t pose) {
    uint8_t *poses = history->poses;
    poses[0] = poses[1];
    poses[1] = poses[2];
    poses[2] = pose;
    spell_t spell = {ELEMENT_NONE, pose == POSE_HALF_DOWN};
    if (poses[1] != POSE_LEVEL || (pose != POSE_HALF_DOWN && pose != POSE_HALF_UP)) {
        return spell;
    }
    for (uint8_t element = ELEMENT_AIR; element < (uint8_t)ELEMENT_COUNT; element++) {
        if (poses[0] == FIRST_POSES[element]) {
            spell.element = element;
            memset(history, 0, sizeof *history);
        }
    }
    return spell;
}

const char *element_name(uint8_t element) {
    static const char *const NAMES[ELEMENT_COUNT] = {"no", "air", "earth", "fire", "water"};
    return NAMES[element];
}
