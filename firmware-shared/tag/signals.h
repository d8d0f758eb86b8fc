/* A gun's lights and sounds. */
#ifndef TAG_SIGNALS_H
#define TAG_SIGNALS_H

#include "player.h"

/* Takes a NEWS_ value. */
void signals_start(uint8_t news, uint32_t now_ms);
/* True while they are moving or behind, and want to be called again soon. */
bool signals_update(const player_t *player, uint32_t now_ms);

#endif
