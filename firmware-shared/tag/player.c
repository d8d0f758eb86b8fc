#include "player.h"

#define BASE_HEALS 10U
#define BASE_EVERY_MS 1000U
#define PACK_EVERY_MS 5000U

typedef struct {
    uint8_t damage;
    uint16_t every_ms;
} weapon_t;

static const weapon_t WEAPONS[GUN_TYPES] = {
    [GUN_RIFLE] = {10, 300},
    [GUN_STUNNER] = {5, 1000},
    [GUN_CANNON] = {30, 1200},
};

static uint8_t least(uint8_t a, uint8_t b) {
    return a < b ? a : b;
}

/* False if there was no room. */
static bool top_up(uint8_t *value, uint8_t amount, uint8_t capacity) {
    uint8_t added = least(amount, (uint8_t)(capacity - *value));
    *value = (uint8_t)(*value + added);
    return added > 0;
}

static uint8_t own_sender(const player_t *player) {
    return (uint8_t)(SENDER_GUN + player->options[OPTION_ID]);
}

static bool is_among_16(uint8_t sender, uint8_t first) {
    return (sender & 0xF0U) == first;
}

static void stop_timers(player_t *player) {
    player->left_ms[TIMER_RELOAD] = 0;
    player->left_ms[TIMER_STUN] = 0;
    player->left_ms[TIMER_RESPAWN] = 0;
}

void player_start(player_t *player) {
    const uint8_t *options = player->options;
    player->health = least(options[OPTION_STARTING_HEALTH], options[OPTION_HEALTH_CAPACITY]);
    player->ammo = least(options[OPTION_STARTING_AMMO], options[OPTION_AMMO_CAPACITY]);
    stop_timers(player);
}

/* ---- Time */

uint8_t player_pass_time(player_t *player, uint32_t passed_ms) {
    bool ended[TIMER_COUNT];
    for (uint8_t timer = 0; timer < (uint8_t)TIMER_COUNT; timer++) {
        uint32_t left_ms = player->left_ms[timer];
        ended[timer] = left_ms > 0 && left_ms <= passed_ms;
        player->left_ms[timer] = left_ms > passed_ms ? left_ms - passed_ms : 0;
    }
    if (ended[TIMER_RESPAWN]) {
        player_start(player);
        return NEWS_BACK;
    }
    if (ended[TIMER_RELOAD]) {
        player->ammo = player->options[OPTION_AMMO_CAPACITY];
        return NEWS_RELOADED;
    }
    return player->ammo == 0 && player->options[OPTION_AUTO_RELOAD] != 0 ? player_reload(player)
                                                                         : NEWS_NONE;
}

uint32_t player_quiet_ms(const player_t *player, uint32_t longest_ms) {
    for (uint8_t timer = 0; timer < (uint8_t)TIMER_COUNT; timer++) {
        uint32_t left_ms = player->left_ms[timer];
        longest_ms = left_ms > 0 && left_ms < longest_ms ? left_ms : longest_ms;
    }
    return longest_ms;
}

/* ---- Buttons */

uint8_t player_fire(player_t *player, tag_message_t *shot) {
    const uint32_t *left_ms = player->left_ms;
    if (player->health == 0 || left_ms[TIMER_SHOT] > 0 || left_ms[TIMER_RELOAD] > 0 ||
        left_ms[TIMER_STUN] > 0) {
        return NEWS_NONE;
    }
    uint8_t type = player->options[OPTION_GUN_TYPE];
    weapon_t weapon = WEAPONS[type < GUN_TYPES ? type : GUN_RIFLE];
    player->left_ms[TIMER_SHOT] = weapon.every_ms;
    if (player->ammo == 0) {
        return NEWS_EMPTY;
    }
    player->ammo--;
    *shot = (tag_message_t){own_sender(player), COMMAND_SHOT, {weapon.damage, type}};
    return NEWS_FIRED;
}

uint8_t player_reload(player_t *player) {
    if (player->health == 0 || player->left_ms[TIMER_RELOAD] > 0 ||
        player->ammo == player->options[OPTION_AMMO_CAPACITY]) {
        return NEWS_NONE;
    }
    player->left_ms[TIMER_RELOAD] = PLAYER_RELOAD_MS;
    return NEWS_RELOADING;
}

/* ---- Messages */

static uint8_t hear_order(player_t *player, uint8_t sender, uint8_t code, uint8_t value) {
    uint8_t option = options_find(code);
    if (sender != SENDER_PROGRAMMER || option == OPTION_COUNT || value > OPTIONS[option].most) {
        return NEWS_NONE;
    }
    player->options[option] = value;
    player_start(player);
    return NEWS_PROGRAMMED;
}

static uint8_t hear_shot(player_t *player, uint8_t sender, uint8_t damage, uint8_t type) {
    bool is_weapon = sender >= SENDER_GUN || is_among_16(sender, SENDER_GRENADE);
    if (!is_weapon || sender == own_sender(player) || player->health == 0) {
        return NEWS_NONE;
    }
    player->hit_by = sender;
    player->hits++;
    player->health = (uint8_t)(player->health - least(damage, player->health));
    if (player->health > 0) {
        if (type == GUN_STUNNER) {
            player->left_ms[TIMER_STUN] = PLAYER_STUN_MS;
        }
        return NEWS_HIT;
    }
    player->outs++;
    stop_timers(player);
    if (player->options[OPTION_AUTO_RESPAWN] != 0) {
        player->left_ms[TIMER_RESPAWN] = PLAYER_AUTO_RESPAWN_MS;
    }
    return NEWS_OUT;
}

/* A signal may bring the end of a countdown nearer, but never puts it off. */
static uint8_t respawn_in(player_t *player, uint32_t delay_ms) {
    uint32_t *left_ms = &player->left_ms[TIMER_RESPAWN];
    if (delay_ms == 0) {
        player_start(player);
        return NEWS_BACK;
    }
    if (*left_ms > 0 && *left_ms <= delay_ms) {
        return NEWS_NONE;
    }
    *left_ms = delay_ms;
    return NEWS_RESPAWNING;
}

/* The timer's last second is the time in which a signal is on the beat. So the rate is the same
 * however often a base repeats itself, and nothing is saved up while the player is away. */
static uint8_t heal_at_base(player_t *player) {
    uint32_t *left_ms = &player->left_ms[TIMER_BASE];
    if (*left_ms > BASE_EVERY_MS ||
        !top_up(&player->health, BASE_HEALS, player->options[OPTION_HEALTH_CAPACITY])) {
        return NEWS_NONE;
    }
    *left_ms = (*left_ms > 0 ? *left_ms : BASE_EVERY_MS) + BASE_EVERY_MS;
    return NEWS_HEALED;
}

static uint8_t hear_base(player_t *player, uint8_t sender, uint8_t delay_s) {
    bool serves = player->options[OPTION_MODE] == MODE_FREE_FOR_ALL
                      ? is_among_16(sender, SENDER_BASE)
                      : sender == SENDER_BASE + player->options[OPTION_TEAM];
    if (!serves) {
        return NEWS_NONE;
    }
    return player->health > 0 ? heal_at_base(player) : respawn_in(player, (uint32_t)delay_s * 1000);
}

static uint8_t hear_pack(player_t *player, uint8_t sender, uint8_t type, uint8_t amount) {
    if (!is_among_16(sender, SENDER_PACK) || type >= PACK_TYPES || player->health == 0 ||
        player->left_ms[TIMER_PACK + type] > 0) {
        return NEWS_NONE;
    }
    bool heals = type == PACK_HEALTH;
    if (!top_up(heals ? &player->health : &player->ammo, amount,
                player->options[heals ? OPTION_HEALTH_CAPACITY : OPTION_AMMO_CAPACITY])) {
        return NEWS_NONE;
    }
    player->left_ms[TIMER_PACK + type] = PACK_EVERY_MS;
    return heals ? NEWS_HEALED : NEWS_SUPPLIED;
}

uint8_t player_hear(player_t *player, tag_message_t message) {
    switch (message.command) {
    case COMMAND_SET:
        return hear_order(player, message.sender, message.data[0], message.data[1]);
    case COMMAND_SHOT:
        return hear_shot(player, message.sender, message.data[0], message.data[1]);
    case COMMAND_RESPAWN:
        return hear_base(player, message.sender, message.data[0]);
    case COMMAND_PACK:
        return hear_pack(player, message.sender, message.data[0], message.data[1]);
    default:
        return NEWS_NONE;
    }
}
