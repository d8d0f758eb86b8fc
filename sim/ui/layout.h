/* Where the first windows go, so that none covers another. */
#pragma once

#include "pane.h"

enum {
    LAYOUT_MOST_DEVICES = 8
};

typedef struct {
    uint32_t device; /* or ARENA */
    SDL_Rect pixels;
} placement_t;

typedef struct {
    placement_t windows[LAYOUT_MOST_DEVICES + 2]; /* any timeline first, and then any arena */
    uint32_t count;
    SDL_Rect bounds;
} layout_t;

/* In the middle of `screen`, at no more than `density` pixels a point. `title_bar` pixels are kept
 * free above each window. */
layout_t layout_windows(const view_t *view, SDL_Rect screen, float density, int title_bar,
                        bool has_timeline);
