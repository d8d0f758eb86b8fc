/* The rules, as one gun keeps them. Nothing here touches the board or reads a clock. */
#ifndef TAG_PLAYER_H
#define TAG_PLAYER_H

#include "message.h"
#include "options.h"

#define PLAYER_RELOAD_MS 2000U
#define PLAYER_STUN_MS 2000U
#define PLAYER_AUTO_RESPAWN_MS 10000U

enum {
    TIMER_SHOT,
    TIMER_RELOAD,
    TIMER_STUN,
    TIMER_RESPAWN,
    TIMER_BASE,
    TIMER_PACK, /* one for each type */
    TIMER_COUNT = TIMER_PACK + PACK_TYPES
};

/* What a call changed, for the lights, the sounds and the log. */
enum {
    NEWS_NONE,
    NEWS_FIRED,
    NEWS_EMPTY,
    NEWS_RELOADING,
    NEWS_RELOADED,
    NEWS_HIT,
    NEWS_OUT,
    NEWS_RESPAWNING,
    NEWS_BACK,
    NEWS_HEALED,
    NEWS_SUPPLIED,
    NEWS_PROGRAMMED,
    NEWS_COUNT
};

typedef struct {
    uint8_t options[OPTION_COUNT];
    uint8_t health, ammo; /* without health it is out */
    uint8_t hit_by;       /* the sender of the latest shot that counted */
    uint16_t hits, outs;
    uint32_t left_ms[TIMER_COUNT]; /* 0 while it does not run */
} player_t;

/* Loads the starting values. The options must be set. */
void player_start(player_t *player);

/* Each of these returns a NEWS_ value. */
uint8_t player_pass_time(player_t *player, uint32_t passed_ms);
uint8_t player_hear(player_t *player, tag_message_t message);
/* With NEWS_FIRED, `shot` is to be sent. */
uint8_t player_fire(player_t *player, tag_message_t *shot);
uint8_t player_reload(player_t *player);

/* Until the next timer ends, or `longest_ms`. */
uint32_t player_quiet_ms(const player_t *player, uint32_t longest_ms);

#endif
