#include "scenes.h"

#include "generator.h"

#include <hal/hal.h>
#include <stdio.h>

#define LOG(...)                                                                                   \
    do {                                                                                           \
        char line[96];                                                                             \
        (void)snprintf(line, sizeof line, __VA_ARGS__);                                            \
        hal_log(line);                                                                             \
    } while (0)

static void enter_phase(game_t *game, phase_t phase) {
    game->phase = phase;
    game->phase_ticks = 0;
}

void scenes_show_menu(game_t *game) {
    game->scene = SCENE_MENU;
    menu_begin(&game->menu, game->level_count);
}

static void show_end(game_t *game, bool has_trouble) {
    game->scene = SCENE_END;
    game->has_trouble = has_trouble;
    menu_begin(&game->menu, 0);
}

void scenes_restart(game_t *game) {
    if (game->scene == SCENE_PLAY) {
        play_begin(&game->play, &game->level);
        enter_phase(game, PHASE_WAITING);
    }
}

static void begin_level(game_t *game, int32_t number) {
    level_t *level = &game->level;
    game->number = number;
    if (number == GENERATED) {
        generator_make(level, hal_random() % 100000);
        /* So that a good one can be kept. */
        for (int32_t y = 0; y < level->height; y++) {
            LOG("%.*s", (int)level->width, level->tiles[y]);
        }
    } else if (!shelf_read_level(number, level, &game->trouble)) {
        show_end(game, true);
        return;
    }
    LOG("level %d begins: %s", (int)number, level->name);
    game->scene = SCENE_PLAY;
    scenes_restart(game);
}

static void begin_adventure(game_t *game, int32_t number) {
    game->coins = game->all_coins = game->deaths = game->walked_ticks = 0;
    game->first_number = number;
    begin_level(game, number);
}

static void finish_level(game_t *game) {
    game->coins += game->play.coins;
    game->all_coins += game->play.all_coins;
    if (game->number != GENERATED && game->number < game->level_count) {
        begin_level(game, game->number + 1);
    } else {
        LOG("the end: %d of %d coins, %d caught", (int)game->coins, (int)game->all_coins,
            (int)game->deaths);
        show_end(game, false);
    }
}

static void walk(game_t *game, spot_t goal) {
    game->slides_from = play_corner(&game->play);
    game->walked_ticks++;
    unsigned got = play_tick(&game->play, goal);
    if ((got & GOT_COIN) != 0) {
        LOG("coin %d of %d", (int)game->play.coins, (int)game->play.all_coins);
        remote_tell_of_coin(&game->remote);
    }
    if ((got & GOT_CAUGHT) != 0) {
        hal_log("caught");
        game->deaths++;
        remote_tell_of_death(&game->remote);
        enter_phase(game, PHASE_CAUGHT);
    } else if ((got & GOT_OUT) != 0) {
        LOG("level %d is finished", (int)game->number);
        enter_phase(game, PHASE_OUT);
    } else if ((got & GOT_THROUGH_DOOR) != 0) {
        enter_phase(game, PHASE_SLIDING);
    }
}

/* Whenever the player is put somewhere new the puck is not, so the world waits for it. */
static void tick_play(game_t *game) {
    spot_t corner = play_corner(&game->play);
    spot_t goal = {corner.x + game->puck.x, corner.y + game->puck.y};
    bool is_steered = game->remote.state == REMOTE_STEERING;
    game->phase_ticks++;
    if (game->phase == PHASE_WAITING) {
        if (is_steered && play_is_near(goal, game->play.bodies[PLAYER].at, PICK_UP_UNITS)) {
            enter_phase(game, PHASE_WALKING);
        }
    } else if (game->phase == PHASE_WALKING && is_steered) {
        walk(game, goal);
    } else if (game->phase == PHASE_WALKING ||
               (game->phase == PHASE_SLIDING && game->phase_ticks == SLIDE_TICKS)) {
        enter_phase(game, PHASE_WAITING);
    } else if (game->phase_ticks == PAUSE_TICKS) {
        (game->phase == PHASE_CAUGHT ? scenes_restart : finish_level)(game);
    }
}

static void tick_menu(game_t *game) {
    int32_t button = menu_tick(&game->menu, game->puck);
    if (button == MENU_NOTHING) {
        return;
    }
    if (game->scene == SCENE_MENU) {
        begin_adventure(game, button == MENU_LEFT    ? 1
                              : button == MENU_RIGHT ? GENERATED
                                                     : button - MENU_LEVELS + 1);
    } else if (button == MENU_LEFT) {
        begin_adventure(game, game->first_number);
    } else {
        scenes_show_menu(game);
    }
}

/* The puck's range reaches from the middle of one wall to the middle of the other. */
static int32_t place_of(uint8_t hundredths) {
    return TILE_UNITS / 2 + hundredths * ROOM_STRIDE * TILE_UNITS / 100;
}

void scenes_begin(game_t *game) {
    game->puck = (spot_t){place_of(game->remote.puck[0]), place_of(game->remote.puck[1])};
    game->level_count = shelf_count_levels();
    game->first_number = 1;
    scenes_show_menu(game);
    /* Whoever draws levels learns of all mistakes at once, and need not play up to them. */
    bool is_sound = true;
    for (int32_t number = 1; number <= game->level_count; number++) {
        trouble_t later;
        is_sound =
            shelf_read_level(number, &game->level, is_sound ? &game->trouble : &later) && is_sound;
    }
    trouble_t of_sprites;
    if (!shelf_load_sprites(&of_sprites)) {
        game->trouble = of_sprites;
        is_sound = false;
    }
    if (!is_sound) {
        show_end(game, true);
    }
}

void scenes_tick(game_t *game) {
    game->ticks++;
    game->puck.x += (place_of(game->remote.puck[0]) - game->puck.x) / 3;
    game->puck.y += (place_of(game->remote.puck[1]) - game->puck.y) / 3;
    if (game->scene == SCENE_PLAY) {
        tick_play(game);
    } else if (game->remote.state == REMOTE_STEERING) {
        tick_menu(game);
    }
}
