/* What the programmer can set in a gun. */
#ifndef TAG_OPTIONS_H
#define TAG_OPTIONS_H

#include <stdint.h>

enum {
    OPTION_ID,
    OPTION_AMMO_CAPACITY,
    OPTION_HEALTH_CAPACITY,
    OPTION_AUTO_RELOAD,
    OPTION_AUTO_RESPAWN,
    OPTION_GUN_TYPE,
    OPTION_TEAM,
    OPTION_MODE,
    OPTION_STARTING_HEALTH,
    OPTION_STARTING_AMMO,
    OPTION_COUNT
};

#define MODE_TEAMS 0U
#define MODE_FREE_FOR_ALL 1U

typedef struct {
    const char *name;
    uint8_t code; /* in a message */
    uint8_t most, usual;
} option_t;

extern const option_t OPTIONS[OPTION_COUNT];

/* OPTION_COUNT if the code is none's. */
uint8_t options_find(uint8_t code);
void options_reset(uint8_t values[OPTION_COUNT], uint32_t device_id);

#endif
