/* Buttons that are pressed by resting the puck on them. */
#ifndef CHILL_MENU_H
#define CHILL_MENU_H

#include "level.h"

enum {
    MENU_MOST_LEVELS = 9,
    MENU_DWELL_TICKS = 50,
    MENU_NOTHING = -1
};

/* The first two buttons; those from MENU_LEVELS on are levels. */
enum {
    MENU_LEFT,
    MENU_RIGHT,
    MENU_LEVELS
};

typedef struct {
    spot_t middle, half; /* in a room's units */
} key_box_t;

typedef struct {
    int32_t count;
    int32_t under; /* the puck */
    int32_t dwelt; /* ticks */
    bool is_armed; /* the button that the puck lay on when the menu came does not count */
} menu_t;

void menu_begin(menu_t *menu, int32_t levels);
key_box_t menu_box(const menu_t *menu, int32_t button);
/* Returns the button that has been pressed, or MENU_NOTHING. */
int32_t menu_tick(menu_t *menu, spot_t puck);

#endif
