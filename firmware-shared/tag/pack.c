/* A pack of health or ammunition. Its button chooses which. */
#include "beacon.h"

static tag_message_t message_of(uint8_t type) {
    static const uint8_t AMOUNTS[PACK_TYPES] = {[PACK_HEALTH] = 25, [PACK_AMMO] = 15};
    return (tag_message_t){(uint8_t)(SENDER_PACK + type), COMMAND_PACK, {type, AMOUNTS[type]}};
}

static kit_color_t color_of(uint8_t type) {
    static const kit_color_t COLORS[PACK_TYPES] = {
        [PACK_HEALTH] = {{0, 200, 40}}, [PACK_AMMO] = {{255, 140, 0}}};
    return COLORS[type];
}

static const beacon_t PACK = {"type", PACK_TYPES, message_of, color_of};

void setup(void) {
    beacon_setup(&PACK);
}

void loop(void) {
    beacon_loop(&PACK);
}
