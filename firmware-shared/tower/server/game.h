/* All that the server's files share. */
#ifndef TOWER_GAME_H
#define TOWER_GAME_H

#include "roster.h"

typedef struct {
    battle_t battle;
    roster_t roster;
    uint32_t now_ms;
    bool is_unsaved;
    char said[BATTLE_WORDS_BYTES];
} game_t;

/* ---- server.c */

void game_say(game_t *game, const char *words);

/* ---- clients.c */

/* Gives each client a bounded share. True if more may wait. */
bool clients_hear(game_t *game);
void clients_tell(game_t *game);

/* ---- keys.c */

void keys_obey(game_t *game, uint8_t key);

/* ---- screen.c */

void screen_draw(const game_t *game);

/* ---- archive.c: the battle and the named targets, in storage */

/* False, with the game untouched, if storage holds none. */
bool archive_load(game_t *game);
void archive_store(const game_t *game);

#endif
