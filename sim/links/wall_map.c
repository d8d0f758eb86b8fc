#include "wall_map.h"

#include <math.h>

enum {
    SIDE = 64, /* cells along each side of the box that holds all walls, at most */
    MOST_CELLS_A_WALL = 2 * SIDE,
};

typedef struct {
    spot_m_t low, high;
} box_m_t;

typedef struct {
    int left, right, bottom, top;
} cells_t;

struct wall_map {
    const GArray *walls;
    GArray *found;
    int side; /* 0 while the cells are out of date */
    box_m_t bounds;
    GArray *cells[SIDE][SIDE]; /* of wall_t */
    GArray *sprawling;         /* long diagonals, which would be in too many cells */
};

static GArray *new_walls(void) {
    return g_array_new(FALSE, FALSE, sizeof(wall_t));
}

wall_map_t *wall_map_new(const GArray *walls) {
    wall_map_t *map = g_new0(wall_map_t, 1);
    map->walls = walls;
    map->found = new_walls();
    map->sprawling = new_walls();
    return map;
}

void wall_map_forget(wall_map_t *map) {
    for (int i = 0; i < map->side * map->side; i++) {
        g_clear_pointer(&map->cells[i / map->side][i % map->side], g_array_unref);
    }
    g_array_set_size(map->sprawling, 0);
    map->side = 0;
}

void wall_map_free(wall_map_t *map) {
    wall_map_forget(map);
    g_array_unref(map->found);
    g_array_unref(map->sprawling);
    g_free(map);
}

static box_m_t box_of(spot_m_t a, spot_m_t b) {
    return (box_m_t){{MIN(a.x, b.x), MIN(a.y, b.y)}, {MAX(a.x, b.x), MAX(a.y, b.y)}};
}

static int cell_of(const wall_map_t *map, double at, double low, double high) {
    return at <= low    ? 0
           : at >= high ? map->side - 1
                        : (int)((at - low) / (high - low) * (map->side - 1));
}

static cells_t cells_of(const wall_map_t *map, spot_m_t a, spot_m_t b) {
    box_m_t box = box_of(a, b);
    box_m_t all = map->bounds;
    return (cells_t){cell_of(map, box.low.x, all.low.x, all.high.x),
                     cell_of(map, box.high.x, all.low.x, all.high.x),
                     cell_of(map, box.low.y, all.low.y, all.high.y),
                     cell_of(map, box.high.y, all.low.y, all.high.y)};
}

static void add_to_cells(wall_map_t *map, const wall_t *wall) {
    cells_t cells = cells_of(map, wall->from, wall->to);
    if ((cells.right - cells.left + 1) * (cells.top - cells.bottom + 1) > MOST_CELLS_A_WALL) {
        g_array_append_vals(map->sprawling, wall, 1);
        return;
    }
    for (int x = cells.left; x <= cells.right; x++) {
        for (int y = cells.bottom; y <= cells.top; y++) {
            GArray *cell = map->cells[x][y];
            map->cells[x][y] = g_array_append_vals(cell != NULL ? cell : new_walls(), wall, 1);
        }
    }
}

static void sort_into_cells(wall_map_t *map) {
    map->side = MIN((int)sqrt(map->walls->len) + 1, SIDE);
    map->bounds = (box_m_t){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (guint i = 0; i < map->walls->len; i++) {
        const wall_t *wall = &g_array_index(map->walls, wall_t, i);
        if (wall_stands(wall)) {
            box_m_t box = box_of(wall->from, wall->to);
            map->bounds = (box_m_t){box_of(box.low, map->bounds.low).low,
                                    box_of(box.high, map->bounds.high).high};
        }
    }
    for (guint i = 0; i < map->walls->len; i++) {
        if (wall_stands(&g_array_index(map->walls, wall_t, i))) {
            add_to_cells(map, &g_array_index(map->walls, wall_t, i));
        }
    }
}

/* A wall is taken from the first of its cells that is wanted. */
static void gather(wall_map_t *map, cells_t wanted, int x, int y) {
    const GArray *cell = map->cells[x][y];
    for (guint i = 0; cell != NULL && i < cell->len; i++) {
        const wall_t *wall = &g_array_index(cell, wall_t, i);
        cells_t own = cells_of(map, wall->from, wall->to);
        if (x == MAX(own.left, wanted.left) && y == MAX(own.bottom, wanted.bottom)) {
            g_array_append_vals(map->found, wall, 1);
        }
    }
}

const GArray *wall_map_find(wall_map_t *map, spot_m_t corner, spot_m_t opposite) {
    if (map->side == 0) {
        sort_into_cells(map);
    }
    g_array_append_vals(g_array_set_size(map->found, 0), map->sprawling->data, map->sprawling->len);
    cells_t wanted = cells_of(map, corner, opposite);
    for (int x = wanted.left; x <= wanted.right; x++) {
        for (int y = wanted.bottom; y <= wanted.top; y++) {
            gather(map, wanted, x, y);
        }
    }
    return map->found;
}
