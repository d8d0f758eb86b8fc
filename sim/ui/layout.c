#include "layout.h"

enum {
    GAP = 12
};

typedef struct {
    int columns, rows;
    float scale;
} grid_t;

/* The grid of device windows, beside the arena, that lets them be largest. */
static grid_t choose_grid(int count, point_t cell, point_t arena, SDL_Rect screen, float density,
                          int title_bar) {
    grid_t best = {0};
    for (int rows = 1; rows <= MAX(count, 1); rows++) {
        int columns = (count + rows - 1) / rows;
        float across =
            (float)(screen.w - (columns + 2) * GAP) / ((float)columns * cell.x + arena.x);
        float down =
            (float)(screen.h - rows * (title_bar + GAP) - GAP) / MAX((float)rows * cell.y, arena.y);
        float scale = MIN(density, MIN(across, down));
        if (rows == 1 || scale > best.scale) {
            best = (grid_t){columns, rows, MAX(scale, 0.1F)};
        }
    }
    return best;
}

layout_t layout_windows(const view_t *view, SDL_Rect screen, float density, int title_bar) {
    int count = view_is_table(view) ? 1 : (int)MIN(view->devices->len, LAYOUT_MOST_DEVICES);
    point_t cell = {0};
    for (int i = 0; i < count; i++) {
        point_t size = pane_natural_size(view, (uint32_t)i);
        cell = (point_t){MAX(cell.x, size.x), MAX(cell.y, size.y)};
    }
    point_t arena = pane_natural_size(view, ARENA);
    grid_t grid = choose_grid(count, cell, arena, screen, density, title_bar);
    SDL_Rect first = {.w = (int)(cell.x * grid.scale), .h = (int)(cell.y * grid.scale)};
    int arena_width = (int)(arena.x * grid.scale);
    int height =
        MAX(grid.rows * (first.h + title_bar + GAP) - title_bar - GAP, (int)(arena.y * grid.scale));
    if (grid.rows == 1) {
        first.h = height;
    }
    int width = grid.columns * (first.w + GAP) + arena_width;
    layout_t layout = {
        .count = (uint32_t)count + 1,
        .bounds = {screen.x + (screen.w - width) / 2,
                   screen.y + (screen.h - height + title_bar) / 2, width, height},
    };
    /* Two devices face each other across the arena. */
    int columns_before = count == 2 && grid.rows == 1;
    layout.windows[0] = (placement_t){
        ARENA,
        {layout.bounds.x + columns_before * (first.w + GAP), layout.bounds.y, arena_width, height}};
    for (int i = 0; i < count; i++) {
        int column = i % grid.columns;
        SDL_Rect place = first;
        place.x = layout.bounds.x + column * (first.w + GAP) +
                  (column >= columns_before ? arena_width + GAP : 0);
        place.y = layout.bounds.y + i / grid.columns * (first.h + title_bar + GAP);
        layout.windows[i + 1] = (placement_t){(uint32_t)i, place};
    }
    return layout;
}
