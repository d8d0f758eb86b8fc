#include "game.h"

#include <hal/hal.h>

#define TRIGGER_STEP 10U

static void obey_for_row(roster_t *roster, row_t *row, uint8_t key) {
    switch (key) {
    case HAL_KEY_UP:
        roster->selected = (uint8_t)(roster->selected - (roster->selected > 0));
        break;
    case HAL_KEY_DOWN:
        roster->selected = (uint8_t)(roster->selected + (roster->selected + 1 < roster->count));
        break;
    case HAL_KEY_LEFT:
        row->trigger = (uint16_t)(row->trigger - (row->trigger > TRIGGER_STEP ? TRIGGER_STEP : 0));
        row->due |= DUE_TRIGGER;
        break;
    case HAL_KEY_RIGHT:
        row->trigger = (uint16_t)(row->trigger +
                                  (row->trigger + TRIGGER_STEP <= HAL_ADC_MAX ? TRIGGER_STEP : 0));
        row->due |= DUE_TRIGGER;
        break;
    case 'r':
        row->team = TEAM_RED;
        break;
    case 'b':
        row->team = TEAM_BLUE;
        break;
    case 'u':
        row->team = TEAM_NONE;
        break;
    case 'w':
        row->worth = row->worth == 1 ? 3 : 1;
        break;
    case 'x':
        row_clear(row);
        break;
    case 'f':
        if (row->socket == 0) {
            roster_remove(roster, row);
        }
        break;
    default:
        break;
    }
}

static void set_pause(game_t *game, bool is_paused) {
    game->battle.is_paused = is_paused;
    for (uint8_t i = 0; i < game->roster.count; i++) {
        game->roster.rows[i].due |= DUE_PAUSE;
    }
}

static void start_anew(game_t *game) {
    battle_start(&game->battle, game->battle.goal);
    set_pause(game, false);
    for (uint8_t i = 0; i < game->roster.count; i++) {
        row_clear(&game->roster.rows[i]);
    }
    game->said[0] = '\0';
    hal_log("a new game begins");
}

void keys_obey(game_t *game, uint8_t key) {
    key = key >= 'A' && key <= 'Z' ? (uint8_t)(key - 'A' + 'a') : key;
    game->is_unsaved = true;
    if (key == 'g') {
        battle_step_goal(&game->battle);
    } else if (key == 'p') {
        set_pause(game, !game->battle.is_paused);
        hal_log(game->battle.is_paused ? "paused" : "resumed");
    } else if (key == 'n') {
        start_anew(game);
    } else if (game->roster.count > 0) {
        obey_for_row(&game->roster, &game->roster.rows[game->roster.selected], key);
    }
}
