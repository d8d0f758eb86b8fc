#include "pane.h"

#include <math.h>

#define ARENA_SIZE ((point_t){600, 620})
#define TABLE_SIZE ((point_t){820, 780})

stage_t stage_new(const ui_host_t *host, uint64_t now_us) {
    return (stage_t){.host = host,
                     .view = host->view,
                     .now_us = now_us,
                     .selected = host->view->windows != NULL && host->view->windows->len > 0
                                     ? g_array_index(host->view->windows, uint32_t, 0)
                                 : host->view->devices->len > 0 ? 0
                                                                : NO_DEVICE,
                     .to_open = NO_DEVICE};
}

double stage_speed(const stage_t *stage) {
    static const double WITHIN_A_DECADE[] = {1, 2, 5};
    double decade = floor(stage->speed_step / 3.0);
    return WITHIN_A_DECADE[stage->speed_step - 3 * (int)decade] * pow(10, decade);
}

void pane_open(pane_t *pane, stage_t *stage, uint32_t device, SDL_Renderer *renderer) {
    *pane = (pane_t){
        .stage = stage,
        .device = device,
        .scale = 1,
        .spots = g_array_new(FALSE, FALSE, sizeof(spot_t)),
        .carried = g_array_new(FALSE, FALSE, sizeof(carried_t)),
        .keys_down = g_ptr_array_new(),
        .mouse = {-1, -1},
    };
    canvas_open(&pane->canvas, renderer);
}

void pane_close(pane_t *pane) {
    canvas_close(&pane->canvas);
    g_array_unref(pane->spots);
    g_array_unref(pane->carried);
    g_ptr_array_unref(pane->keys_down);
}

point_t pane_natural_size(const view_t *view, uint32_t device) {
    point_t arena = view_is_table(view) ? TABLE_SIZE : ARENA_SIZE;
    if (view->scores != NULL) {
        arena = (point_t){arena.x + SCORES_WIDTH + 100, MAX(arena.y, 760)};
    }
    return device == ARENA ? arena : device_pane_size(view_device(view, device));
}

void pane_draw(pane_t *pane, int width, int height, float density) {
    const ui_host_t *host = pane->stage->host;
    if (pane->device != ARENA && host->inspect != NULL) {
        host->inspect(host->context, pane->device);
    }
    point_t natural = pane_natural_size(pane->stage->view, pane->device);
    float fitting = MIN((float)width / natural.x, (float)height / natural.y);
    /* A larger arena shows more floor; a larger device window, a larger device. */
    pane->scale = MAX(pane->device == ARENA ? MIN(fitting, density) : fitting, 0.05F);
    pane->size = (point_t){(float)width / pane->scale, (float)height / pane->scale};
    g_array_set_size(pane->spots, 0);
    canvas_begin(&pane->canvas, pane->scale, COLOR_WINDOW);
    (pane->device == ARENA ? arena_pane_draw : device_pane_draw)(pane);
    if (pane->shows_help) {
        help_draw(pane);
    }
    canvas_flush(&pane->canvas);
    lettering_sweep(&pane->canvas);
}
