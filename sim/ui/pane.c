#include "timeline.h"
#include "widgets.h"

#define ARENA_SIZE ((point_t){600, 620})
#define TIMELINE_SIZE ((point_t){1100, 380})
#define TABLE_SIZE ((point_t){820, 780})

void pane_open(pane_t *pane, stage_t *stage, uint32_t device, SDL_Renderer *renderer) {
    *pane = (pane_t){
        .stage = stage,
        .device = device,
        .scale = 1,
        .spots = g_array_new(FALSE, FALSE, sizeof(spot_t)),
        .carried = g_array_new(FALSE, FALSE, sizeof(carried_t)),
        .keys_down = g_ptr_array_new(),
        .mouse = {-1, -1},
        .timeline = device == TIMELINE ? timeline_new() : NULL,
    };
    canvas_open(&pane->canvas, renderer);
}

void pane_close(pane_t *pane) {
    canvas_close(&pane->canvas);
    g_array_unref(pane->spots);
    g_array_unref(pane->carried);
    g_ptr_array_unref(pane->keys_down);
    g_clear_pointer(&pane->timeline, timeline_free);
}

void pane_forget(pane_t *pane) {
    pane->held = (spot_t){0};
    g_array_set_size(pane->spots, 0);
    g_array_set_size(pane->carried, 0);
    g_ptr_array_set_size(pane->keys_down, 0);
}

point_t pane_natural_size(const view_t *view, uint32_t device) {
    point_t arena = view_is_table(view) ? TABLE_SIZE : ARENA_SIZE;
    if (view->scores != NULL) {
        arena = (point_t){arena.x + SCORES_WIDTH + 100, MAX(arena.y, 760)};
    }
    if (device == TIMELINE) {
        return TIMELINE_SIZE;
    }
    return device < view->devices->len ? device_pane_size(view_device(view, device)) : arena;
}

static void draw_mark_of_past(pane_t *pane) {
    canvas_t *canvas = &pane->canvas;
    box_t tab = {pane->size.x / 2 - 70, -CORNER, 140, CORNER + 15};
    canvas_box(canvas, (box_t){1, 1, pane->size.x - 2, pane->size.y - 2}, 0, 2, COLOR_WARNING);
    canvas_box(canvas, tab, 6, 0, COLOR_WARNING);
    letter_format(canvas, (point_t){pane->size.x / 2, 7},
                  (pen_t){10.5F, COLOR_DESK, FACE_BOLD, ALIGN_CENTRE, 0}, "the past: %.3f s",
                  (double)pane->stage->now_us / 1e6);
}

static void draw_content(pane_t *pane) {
    const stage_t *stage = pane->stage;
    box_t whole = {0, 0, pane->size.x, pane->size.y};
    if (pane->device == TIMELINE) {
        timeline_draw(pane);
        return;
    }
    if (pane->device == ARENA) {
        arena_pane_draw(pane);
    } else if (pane->device >= stage->view->devices->len) {
        widget_notice(pane, whole, "This device is not there at this instant.", COLOR_EDGE);
    } else {
        device_pane_draw(pane);
    }
    if (pane->device != ARENA && stage->view->hides_arena) {
        widget_news(pane, whole);
    }
    if (stage->is_past) {
        draw_mark_of_past(pane);
    }
}

void pane_draw(pane_t *pane, int width, int height, float density) {
    const ui_host_t *host = pane->stage->host;
    if (pane->device < TIMELINE && host->inspect != NULL && !pane->stage->is_past) {
        host->inspect(host->context, pane->device);
    }
    point_t natural = pane_natural_size(pane->stage->view, pane->device);
    float fitting = MIN((float)width / natural.x, (float)height / natural.y);
    /* A larger arena shows more floor; a larger device window, a larger device. */
    pane->scale = MAX(pane->device >= TIMELINE ? MIN(fitting, density) : fitting, 0.05F);
    pane->size = (point_t){(float)width / pane->scale, (float)height / pane->scale};
    g_array_set_size(pane->spots, 0);
    canvas_begin(&pane->canvas, pane->scale, COLOR_WINDOW);
    draw_content(pane);
    if (pane->shows_help) {
        help_draw(pane);
    }
    canvas_flush(&pane->canvas);
    lettering_sweep(&pane->canvas);
}
