/* The whole game: its three scenes, and what leads from one to the next. */
#ifndef CHILL_SCENES_H
#define CHILL_SCENES_H

#include "menu.h"
#include "play.h"
#include "remote.h"
#include "shelf.h"

typedef enum {
    SCENE_MENU,
    SCENE_PLAY,
    SCENE_END
} scene_t;

/* Of the play scene. Only while the player walks do enemies move. */
typedef enum {
    PHASE_WAITING, /* for the puck to come to the player */
    PHASE_WALKING,
    PHASE_SLIDING, /* to the next room */
    PHASE_CAUGHT,
    PHASE_OUT
} phase_t;

enum {
    SLIDE_TICKS = 28,
    PAUSE_TICKS = 70,
    PICK_UP_UNITS = 300,
    GENERATED = 0 /* as a level's number */
};

typedef struct {
    remote_t remote;
    spot_t puck; /* smoothed, from the room's corner */
    scene_t scene;
    phase_t phase;
    int32_t phase_ticks;
    uint32_t ticks;
    menu_t menu;
    int32_t level_count, first_number, number;
    level_t level;
    play_t play;
    spot_t slides_from;
    /* Of this adventure; coins count once their level is finished. */
    int32_t coins, all_coins, deaths, walked_ticks;
    bool has_trouble; /* the end scene then shows it */
    trouble_t trouble;
} game_t;

void scenes_begin(game_t *game);
void scenes_tick(game_t *game);
void scenes_show_menu(game_t *game);
/* The level that is in play, if one is. */
void scenes_restart(game_t *game);

#endif
