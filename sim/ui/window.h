/* A pane in a window of the desktop. */
#pragma once

#include "layout.h"

typedef struct {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    float density;
    pane_t pane;
} window_t;

window_t *window_open(stage_t *stage, placement_t placement, float density, GError **error);
void window_close(window_t *window);
/* Its device may be another now. */
void window_begin_anew(window_t *window);
void window_draw(window_t *window);
/* The window that a keyboard, mouse or window event is for, or NULL. */
window_t *window_of_event(const SDL_Event *event);
void window_handle(window_t *window, const SDL_Event *event);
