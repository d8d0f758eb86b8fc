/* The targets that the server knows. Those that have named themselves come first, by id, and stay
 * when their connection goes; the others are plain targets. A row moves when another comes or goes.
 */
#ifndef TOWER_ROSTER_H
#define TOWER_ROSTER_H

#include "battle.h"

#define ROSTER_MOST_ROWS 250U /* below the HAL's 255 sockets, so that a newcomer can be met */

/* What a target has yet to be sent. */
#define DUE_ANSWER 1U
#define DUE_TRIGGER 2U
#define DUE_PAUSE 4U
#define DUE_CLEAR 8U

typedef struct {
    bool is_named;
    uint32_t id, epoch;
    uint32_t counted; /* of this epoch's hits */
    uint32_t hits;    /* since they were last cleared */
    bool must_clear;  /* until a new epoch shows that it has */
    /* So that two targets with one id, which oust each other, are not counted anew each time. */
    uint32_t former_epoch, former_counted;
    uint32_t address;
    team_t team;
    uint8_t worth;
    uint16_t trigger;

    uint8_t socket;      /* 0 while it is offline */
    uint64_t connection; /* counts up */
    uint8_t due;
    bool was_hit;
    uint32_t heard_ms, hit_ms, prodded_ms;
} row_t;

typedef struct {
    row_t rows[ROSTER_MOST_ROWS];
    uint8_t count, selected;
    uint64_t connections;
} roster_t;

/* NULL if none has that socket. */
row_t *roster_find(roster_t *roster, uint8_t socket);
/* In these two, `dropped` becomes a socket that the caller must close, or 0.
 *
 * A full roster gives up the row without a team that has been silent longest. NULL if all have one.
 */
row_t *roster_admit(roster_t *roster, uint8_t socket, uint32_t address, uint32_t now_ms,
                    uint8_t *dropped);
/* Returns the target's row. NULL if it has a newer connection, or this one has another name. */
row_t *roster_name(roster_t *roster, row_t *row, uint32_t id, uint32_t epoch, uint8_t *dropped);
void roster_hang_up(roster_t *roster, row_t *row);
void roster_remove(roster_t *roster, const row_t *row);

/* Takes a target's count, and returns how many of its hits are new. */
uint32_t row_count(row_t *row, uint32_t reported, uint32_t now_ms);
void row_clear(row_t *row);

#endif
