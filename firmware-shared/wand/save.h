/* The duel in storage, so that a reboot changes neither hit points nor the numbering of attacks.
 * Two slots are written in turn: power that fails in one write leaves the other. */
#ifndef SAVE_H
#define SAVE_H

#include "duel.h"

/* Returns the opponent, and sets the lasting part of `duel`; or 0 if there is no duel to go on. */
uint32_t save_load(duel_t *duel);
/* Writes only if something that lasts has changed. `opponent` is 0 outside a committed duel. */
void save_store(const duel_t *duel, uint32_t opponent);

#endif
