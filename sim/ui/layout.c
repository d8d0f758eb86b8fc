#include "layout.h"

enum {
    GAP = 12
};

/* The arena, if there is one, and beside it a grid of devices, row by row. */
typedef struct {
    uint32_t devices[LAYOUT_MOST_DEVICES];
    int count, columns, rows;
    float widths[LAYOUT_MOST_DEVICES], heights[LAYOUT_MOST_DEVICES]; /* of each column and row */
    point_t arena;
    float scale;
} grid_t;

static grid_t choose_devices(const view_t *view) {
    grid_t grid = {.arena = view->hides_arena ? (point_t){0} : pane_natural_size(view, ARENA)};
    guint count = view->windows != NULL ? view->windows->len
                  : view_is_table(view) ? 1
                                        : view->devices->len;
    for (; grid.count < (int)MIN(count, LAYOUT_MOST_DEVICES); grid.count++) {
        grid.devices[grid.count] = view->windows != NULL
                                       ? g_array_index(view->windows, uint32_t, grid.count)
                                       : (uint32_t)grid.count;
    }
    return grid;
}

static float sum(const float *lengths, int count) {
    float total = 0;
    for (int i = 0; i < count; i++) {
        total += lengths[i];
    }
    return total;
}

static grid_t with_rows(grid_t grid, const view_t *view, int rows, SDL_Rect screen, int title_bar) {
    grid.columns = (grid.count + rows - 1) / rows;
    grid.rows = grid.count > 0 ? (grid.count + grid.columns - 1) / grid.columns : 1;
    for (int i = 0; i < grid.count; i++) {
        point_t size = pane_natural_size(view, grid.devices[i]);
        grid.widths[i % grid.columns] = MAX(grid.widths[i % grid.columns], size.x);
        grid.heights[i / grid.columns] = MAX(grid.heights[i / grid.columns], size.y);
    }
    float across = (float)(screen.w - (grid.columns + 2) * GAP) /
                   (sum(grid.widths, grid.columns) + grid.arena.x);
    float down = (float)(screen.h - grid.rows * (title_bar + GAP) - GAP) /
                 MAX(sum(grid.heights, grid.rows), grid.arena.y);
    grid.scale = MAX(MIN(across, down), 0.1F);
    return grid;
}

/* The one that lets the windows be largest. */
static grid_t choose_grid(const view_t *view, SDL_Rect screen, float density, int title_bar) {
    const grid_t chosen = choose_devices(view);
    grid_t best = {0};
    for (int rows = 1; rows <= MAX(chosen.count, 1); rows++) {
        grid_t grid = with_rows(chosen, view, rows, screen, title_bar);
        grid.scale = MIN(grid.scale, density);
        best = grid.scale > best.scale ? grid : best;
    }
    return best;
}

/* Where that column or row starts. */
static int start_of(const float *lengths, int number, float scale, int gap) {
    int start = 0;
    for (int i = 0; i < number; i++) {
        start += (int)(lengths[i] * scale) + gap;
    }
    return start;
}

static layout_t lay_out(const view_t *view, SDL_Rect screen, float density, int title_bar) {
    grid_t grid = choose_grid(view, screen, density, title_bar);
    int arena_room = view->hides_arena ? 0 : (int)(grid.arena.x * grid.scale) + GAP;
    int height =
        MAX(start_of(grid.heights, grid.rows, grid.scale, title_bar + GAP) - title_bar - GAP,
            (int)(grid.arena.y * grid.scale));
    int width = start_of(grid.widths, grid.columns, grid.scale, GAP) + arena_room - GAP;
    layout_t layout = {.bounds = {screen.x + (screen.w - width) / 2,
                                  screen.y + (screen.h - height + title_bar) / 2, width, height}};
    /* Two devices face each other across the arena. */
    int columns_before = grid.count == 2 && grid.rows == 1;
    if (!view->hides_arena) {
        layout.windows[layout.count++] =
            (placement_t){ARENA,
                          {layout.bounds.x + start_of(grid.widths, columns_before, grid.scale, GAP),
                           layout.bounds.y, arena_room - GAP, height}};
    }
    for (int i = 0; i < grid.count; i++) {
        int column = i % grid.columns;
        int row = i / grid.columns;
        layout.windows[layout.count++] = (placement_t){
            grid.devices[i],
            {layout.bounds.x + start_of(grid.widths, column, grid.scale, GAP) +
                 (column >= columns_before ? arena_room : 0),
             layout.bounds.y + start_of(grid.heights, row, grid.scale, title_bar + GAP),
             (int)(grid.widths[column] * grid.scale),
             grid.rows == 1 ? height : (int)(grid.heights[row] * grid.scale)}};
    }
    return layout;
}

layout_t layout_windows(const view_t *view, SDL_Rect screen, float density, int title_bar,
                        bool has_timeline) {
    if (!has_timeline) {
        return lay_out(view, screen, density, title_bar);
    }
    point_t natural = pane_natural_size(view, TIMELINE);
    int height = MIN((int)(natural.y * density), screen.h * 2 / 5 - title_bar);
    screen.h -= height + title_bar + GAP;
    layout_t layout = lay_out(view, screen, density, title_bar);
    int width = MIN(MAX(layout.bounds.w, (int)(natural.x * density)), screen.w - 2 * GAP);
    memmove(layout.windows + 1, layout.windows, layout.count++ * sizeof *layout.windows);
    layout.windows[0] =
        (placement_t){TIMELINE,
                      {screen.x + (screen.w - width) / 2,
                       layout.bounds.y + layout.bounds.h + GAP + title_bar, width, height}};
    SDL_UnionRect(&layout.bounds, &layout.windows[0].pixels, &layout.bounds);
    return layout;
}
