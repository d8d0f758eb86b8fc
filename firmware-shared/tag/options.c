#include "options.h"

#include "message.h"

const option_t OPTIONS[OPTION_COUNT] = {
    [OPTION_ID] = {"id", 0x00, 0x1F, 0},
    [OPTION_AMMO_CAPACITY] = {"ammo capacity", 0x01, 255, 30},
    [OPTION_HEALTH_CAPACITY] = {"health capacity", 0x02, 255, 100},
    [OPTION_AUTO_RELOAD] = {"auto reload", 0x03, 1, 0},
    [OPTION_AUTO_RESPAWN] = {"auto respawn", 0x04, 1, 0},
    [OPTION_GUN_TYPE] = {"gun type", 0x05, 255, GUN_RIFLE},
    [OPTION_TEAM] = {"team", 0x06, TEAM_COUNT - 1, 0},
    [OPTION_MODE] = {"mode", 0x07, MODE_FREE_FOR_ALL, MODE_TEAMS},
    [OPTION_STARTING_HEALTH] = {"starting health", 0x10, 255, 100},
    [OPTION_STARTING_AMMO] = {"starting ammo", 0x11, 255, 30},
};

uint8_t options_find(uint8_t code) {
    uint8_t option = 0;
    while (option < OPTION_COUNT && OPTIONS[option].code != code) {
        option++;
    }
    return option;
}

void options_reset(uint8_t values[OPTION_COUNT], uint32_t device_id) {
    for (uint8_t option = 0; option < (uint8_t)OPTION_COUNT; option++) {
        values[option] = OPTIONS[option].usual;
    }
    values[OPTION_ID] = (uint8_t)(device_id & OPTIONS[OPTION_ID].most);
}
