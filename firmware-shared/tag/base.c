/* A team's base. Its button chooses the team. */
#include "beacon.h"

#define RESPAWN_DELAY_S 3U

static tag_message_t message_of(uint8_t team) {
    return (tag_message_t){(uint8_t)(SENDER_BASE + team), COMMAND_RESPAWN, {RESPAWN_DELAY_S, 0}};
}

static const beacon_t BASE = {"team", TEAM_COUNT, message_of, kit_team_color};

void setup(void) {
    beacon_setup(&BASE);
}

void loop(void) {
    beacon_loop(&BASE);
}
