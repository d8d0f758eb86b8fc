#include "roster.h"

#include "../protocol.h"

#include <string.h>

row_t *roster_find(roster_t *roster, uint8_t socket) {
    for (uint8_t i = 0; i < roster->count; i++) {
        if (roster->rows[i].socket == socket) {
            return &roster->rows[i];
        }
    }
    return NULL;
}

void roster_remove(roster_t *roster, const row_t *row) {
    size_t place = (size_t)(row - roster->rows);
    roster->count--;
    memmove(&roster->rows[place], &roster->rows[place + 1], (roster->count - place) * sizeof *row);
    if (roster->selected > place || (roster->selected == roster->count && roster->selected > 0)) {
        roster->selected--;
    }
}

static const row_t *find_idlest(const roster_t *roster, uint32_t now_ms) {
    const row_t *idlest = NULL;
    for (const row_t *row = roster->rows; row < roster->rows + roster->count; row++) {
        if (row->team == TEAM_NONE &&
            (idlest == NULL || now_ms - row->heard_ms > now_ms - idlest->heard_ms)) {
            idlest = row;
        }
    }
    return idlest;
}

row_t *roster_admit(roster_t *roster, uint8_t socket, uint32_t address, uint32_t now_ms,
                    uint8_t *dropped) {
    *dropped = 0;
    if (roster->count == ROSTER_MOST_ROWS) {
        const row_t *idlest = find_idlest(roster, now_ms);
        if (idlest == NULL) {
            *dropped = socket;
            return NULL;
        }
        *dropped = idlest->socket;
        roster_remove(roster, idlest);
    }
    row_t *row = &roster->rows[roster->count++];
    *row = (row_t){.address = address,
                   .worth = 1,
                   .trigger = TOWER_FIRST_TRIGGER,
                   .socket = socket,
                   .connection = ++roster->connections,
                   .heard_ms = now_ms,
                   .prodded_ms = now_ms};
    return row;
}

/* The first row that is not a lower id's. */
static row_t *place_of(roster_t *roster, uint32_t id) {
    row_t *row = roster->rows;
    while (row->is_named && row->id < id) {
        row++;
    }
    return row;
}

static void move_up(roster_t *roster, row_t *row, row_t *place) {
    const row_t moved = *row;
    const row_t *selected = &roster->rows[roster->selected];
    memmove(place + 1, place, (size_t)(row - place) * sizeof *row);
    *place = moved;
    if (selected == row) {
        roster->selected = (uint8_t)(place - roster->rows);
    } else if (selected >= place && selected < row) {
        roster->selected++;
    }
}

/* For a row that has no name yet. */
static row_t *settle(roster_t *roster, row_t *row, uint32_t id, uint8_t *dropped) {
    row_t *place = place_of(roster, id);
    if (!place->is_named || place->id != id) {
        row->is_named = true;
        row->id = id;
        move_up(roster, row, place);
        return place;
    }
    /* What an abandoned connection still held can arrive after its successor has spoken. */
    bool is_stale = row->connection < place->connection;
    *dropped = is_stale ? row->socket : place->socket;
    if (!is_stale) {
        place->socket = row->socket;
        place->address = row->address;
        place->connection = row->connection;
        place->heard_ms = row->heard_ms;
    }
    roster_remove(roster, row);
    return is_stale ? NULL : place;
}

row_t *roster_name(roster_t *roster, row_t *row, uint32_t id, uint32_t epoch, uint8_t *dropped) {
    *dropped = 0;
    bool is_new = !row->is_named;
    if (is_new) {
        row = settle(roster, row, id, dropped);
    } else if (row->id != id) {
        *dropped = row->socket;
        roster_hang_up(roster, row);
        row = NULL;
    }
    if (row == NULL) {
        return NULL;
    }
    if (row->epoch != epoch) {
        uint32_t counted = epoch == row->former_epoch ? row->former_counted : 0;
        row->former_epoch = row->epoch;
        row->former_counted = row->counted;
        row->epoch = epoch;
        row->counted = counted;
        row->must_clear = false;
    }
    row->due |= DUE_ANSWER;
    if (is_new) {
        row->due = DUE_ANSWER | DUE_TRIGGER | DUE_PAUSE | (row->must_clear ? DUE_CLEAR : 0);
    }
    return row;
}

void roster_hang_up(roster_t *roster, row_t *row) {
    row->socket = 0;
    if (!row->is_named) {
        roster_remove(roster, row);
    }
}

uint32_t row_count(row_t *row, uint32_t reported, uint32_t now_ms) {
    uint32_t fresh = 1;
    if (row->is_named) {
        fresh = reported > row->counted ? reported - row->counted : 0;
        row->counted += fresh;
        row->due |= DUE_ANSWER;
    }
    if (fresh > 0) {
        row->hits = fresh < UINT32_MAX - row->hits ? row->hits + fresh : UINT32_MAX;
        row->was_hit = true;
        row->hit_ms = now_ms;
    }
    return fresh;
}

void row_clear(row_t *row) {
    row->hits = 0;
    row->must_clear = true;
    row->due |= DUE_CLEAR;
    /* Its name may be on the way, and a target that was never answered keeps no untold hits. */
    if (!row->is_named && !row->was_hit) {
        row->due |= DUE_ANSWER;
    }
}
