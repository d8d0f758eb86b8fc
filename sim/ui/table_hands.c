/* What the mouse and the keys do to tiles. A press is a tile's button unless it becomes a drag. */
#include "table.h"

#include <math.h>
#include <string.h>

#define HOLD_AFTER_US 200000 /* below a tile's 330 ms, so a slow click is still one */
#define HIT_RADIUS_M (TILE_PITCH_M * 0.55)

static place_t place_of(const pane_t *pane, uint32_t device) {
    return view_device(pane->stage->view, device)->place;
}

static place_t place_of_mouse(const pane_t *pane) {
    return camera_place(&pane->camera, pane_mouse_point(pane));
}

static void use_button(const pane_t *pane, input_kind_t kind, bool is_pressed) {
    const view_part_t *button =
        plain_button_of_key(view_device(pane->stage->view, pane->held.device), "1");
    if (button != NULL) {
        stage_send(pane->stage, (input_t){.kind = kind,
                                          .device = pane->held.device,
                                          .number = button->number,
                                          .value = is_pressed});
    }
}

/* ---- Cells */

/* From each cell's key to its tile. */
static GHashTable *map_cells(const view_t *view) {
    GHashTable *cells = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (guint i = 0; i < view->devices->len; i++) {
        gint64 key = cell_key(cell_nearest(view_device(view, i)->place));
        if (!view_device(view, i)->is_removed) {
            g_hash_table_insert(cells, g_memdup2(&key, sizeof key), view->devices->pdata[i]);
        }
    }
    return cells;
}

static const view_device_t *tile_at(GHashTable *cells, cell_t cell) {
    gint64 key = cell_key(cell);
    return g_hash_table_lookup(cells, &key);
}

/* With a `pull`, it stops at the line through the first tile that lies across the pull. */
static void pick_up(pane_t *pane, uint32_t first, reach_t reach, point_t pull) {
    g_autoptr(GHashTable) cells = map_cells(pane->stage->view);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    place_t start = place_of(pane, first);
    g_hash_table_add(taken, pane->stage->view->devices->pdata[first]);
    g_array_append_val(g_array_set_size(pane->carried, 0), ((carried_t){first, start}));
    double slack = -0.3 * TILE_PITCH_M * (double)hypotf(pull.x, pull.y);
    for (guint i = 0; reach != REACH_TILE && i < pane->carried->len * TILE_FACES; i++) {
        place_t from = g_array_index(pane->carried, carried_t, i / TILE_FACES).place;
        const view_device_t *next =
            tile_at(cells, cell_beside(cell_nearest(from), (int)(i % TILE_FACES)));
        if (next != NULL && face_towards(from, next->place) != NO_FACE &&
            (reach == REACH_CLUSTER || (next->place.x_m - start.x_m) * (double)pull.x -
                                               (next->place.y_m - start.y_m) * (double)pull.y >=
                                           slack) &&
            g_hash_table_add(taken, (void *)next)) {
            g_array_append_val(pane->carried, ((carried_t){next->index, next->place}));
        }
    }
}

static cell_t shifted(cell_t cell, cell_t by) {
    return (cell_t){cell.q + by.q, cell.r + by.r};
}

/* The cell that a carried tile takes when the first one takes { 0, 0 }. */
static cell_t cell_within(const pane_t *pane, guint number) {
    place_t first = g_array_index(pane->carried, carried_t, 0).place;
    place_t place = g_array_index(pane->carried, carried_t, number).place;
    return cell_nearest((place_t){place.x_m - first.x_m, place.y_m - first.y_m, 0});
}

/* The cell nearest to the place from which there is room for all that is carried, or for one. */
static cell_t find_room(const pane_t *pane, place_t wanted) {
    const view_t *view = pane->stage->view;
    bool *is_carried = g_new0(bool, view->devices->len);
    for (guint i = 0; i < pane->carried->len; i++) {
        is_carried[g_array_index(pane->carried, carried_t, i).device] = true;
    }
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (guint i = 0; i < view->devices->len; i++) {
        gint64 key = cell_key(cell_nearest(view_device(view, i)->place));
        if (!is_carried[i] && !view_device(view, i)->is_removed) {
            g_hash_table_add(taken, g_memdup2(&key, sizeof key));
        }
    }
    g_free(is_carried);
    cell_t best = {0, 0};
    double best_m = INFINITY;
    /* A cell of the next ring may still be nearer than one of this. */
    for (uint32_t tried = 0, last = UINT32_MAX; tried < last; tried++) {
        cell_t cell = shifted(cell_nearest(wanted), cell_of_spiral(tried));
        bool is_free = tile_at(taken, cell) == NULL;
        for (guint i = 1; is_free && i < pane->carried->len; i++) {
            is_free = tile_at(taken, shifted(cell, cell_within(pane, i))) == NULL;
        }
        double distance_m =
            hypot(cell_place(cell).x_m - wanted.x_m, cell_place(cell).y_m - wanted.y_m);
        if (is_free && distance_m < best_m) {
            best = cell;
            best_m = distance_m;
            last = MIN(last, 2 * tried + TILE_FACES + 1);
        }
    }
    return best;
}

static void put_down(pane_t *pane) {
    cell_t first =
        find_room(pane, place_of(pane, g_array_index(pane->carried, carried_t, 0).device));
    for (guint i = 0; i < pane->carried->len; i++) {
        const carried_t *carried = &g_array_index(pane->carried, carried_t, i);
        place_t place = cell_place(shifted(first, cell_within(pane, i)));
        place.heading_deg = round(carried->place.heading_deg / 60) * 60;
        stage_send(pane->stage,
                   (input_t){.kind = INPUT_MOVE, .device = carried->device, .place = place});
    }
    g_array_set_size(pane->carried, 0);
}

static reach_t reach_of(const pane_t *pane) {
    if ((SDL_GetModState() & (KMOD_SHIFT | KMOD_CTRL)) == 0) {
        return pane->stage->reach;
    }
    return (SDL_GetModState() & KMOD_SHIFT) != 0 ? REACH_CLUSTER : REACH_SIDE;
}

/* ---- Deeds */

static void turn(pane_t *pane) {
    bool is_in_hand = pane->carried->len > 0;
    if (!is_in_hand) {
        pick_up(pane, pane->stage->selected,
                reach_of(pane) == REACH_CLUSTER ? REACH_CLUSTER : REACH_TILE, (point_t){0});
    }
    place_t pivot = g_array_index(pane->carried, carried_t, 0).place;
    for (guint i = 0; i < pane->carried->len; i++) {
        place_t *place = &g_array_index(pane->carried, carried_t, i).place;
        double x_m = place->x_m - pivot.x_m;
        double y_m = place->y_m - pivot.y_m;
        *place =
            (place_t){pivot.x_m + x_m / 2 + y_m * sqrt(0.75),
                      pivot.y_m + y_m / 2 - x_m * sqrt(0.75), fmod(place->heading_deg + 300, 360)};
    }
    if (is_in_hand) {
        point_t mouse = pane_mouse_point(pane);
        table_drag(pane, (point_t){mouse.x - pane->held_at.x, mouse.y - pane->held_at.y});
    } else {
        put_down(pane);
    }
}

static void add_near(pane_t *pane, place_t place) {
    stage_t *stage = pane->stage;
    stage_send(pane->stage, (input_t){.kind = INPUT_ADD,
                                      .device = stage->selected,
                                      .place = cell_place(find_room(pane, place))});
}

bool table_act(pane_t *pane, spot_t spot) {
    stage_t *stage = pane->stage;
    bool is_there =
        stage->selected != NO_DEVICE && !view_device(stage->view, stage->selected)->is_removed;
    if (spot.act == ACT_REACH) {
        stage->reach = (reach_t)spot.number;
    } else if (spot.act == ACT_VALUES) {
        stage->hides_values = !stage->hides_values;
    } else if (spot.act == ACT_ADD && pane->carried->len == 0) {
        add_near(pane, place_of(pane, stage->selected));
    } else if (spot.act == ACT_TURN && is_there) {
        turn(pane);
    } else if (spot.act == ACT_REMOVE && is_there && pane->carried->len == 0) {
        stage_send(pane->stage, (input_t){.kind = INPUT_REMOVE, .device = stage->selected});
    } else if (spot.act == ACT_OPEN && is_there) {
        stage->to_open = stage->selected;
    } else {
        return false;
    }
    return true;
}

bool table_key(pane_t *pane, const char *key) {
    static const struct {
        const char *key;
        act_t act;
    } KEYS[] = {{"R", ACT_TURN},           {"A", ACT_ADD},  {"Delete", ACT_REMOVE},
                {"Backspace", ACT_REMOVE}, {"O", ACT_OPEN}, {"V", ACT_VALUES}};
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++) {
        if (strcmp(key, KEYS[i].key) == 0) {
            return table_act(pane, (spot_t){.act = KEYS[i].act});
        }
    }
    return false;
}

/* ---- The mouse */

static uint32_t tile_under_mouse(const pane_t *pane) {
    const view_t *view = pane->stage->view;
    place_t mouse = place_of_mouse(pane);
    uint32_t found = NO_DEVICE;
    double nearest_m = HIT_RADIUS_M;
    for (guint i = 0; i < view->devices->len; i++) {
        const view_device_t *device = view_device(view, i);
        double distance_m = hypot(device->place.x_m - mouse.x_m, device->place.y_m - mouse.y_m);
        if (!device->is_removed && distance_m < nearest_m) {
            found = i;
            nearest_m = distance_m;
        }
    }
    return found;
}

void table_press(pane_t *pane, int clicks) {
    pane->held_since_us = g_get_monotonic_time();
    pane->holds_button = false;
    if (pane->held.act != ACT_PAN) {
        return;
    }
    uint32_t tile = tile_under_mouse(pane);
    if (tile != NO_DEVICE) {
        pane->held = (spot_t){.act = ACT_TILE, .device = tile};
        pane->stage->selected = tile;
    } else if (clicks == 2) {
        pane->camera.is_manual = true;
        add_near(pane, place_of_mouse(pane));
    }
}

void table_tick(pane_t *pane) {
    if (pane->held.act == ACT_TILE && !pane->holds_button && pane->carried->len == 0 &&
        g_get_monotonic_time() - pane->held_since_us > HOLD_AFTER_US) {
        pane->holds_button = true;
        use_button(pane, INPUT_BUTTON, true);
    }
}

void table_drag(pane_t *pane, point_t moved) {
    /* A hand that holds a button trembles, and a break needs a direction. */
    float least =
        (float)(TILE_PITCH_M * pane->camera.points_per_m) * (pane->holds_button ? 0.4F : 0.12F);
    if (pane->device != ARENA || (pane->carried->len == 0 && hypotf(moved.x, moved.y) < least)) {
        return;
    }
    if (pane->carried->len == 0) {
        pick_up(pane, pane->held.device, reach_of(pane), moved);
        pane->camera.is_manual = true;
    }
    if (pane->holds_button) {
        pane->holds_button = false;
        use_button(pane, INPUT_BUTTON, false);
    }
    for (guint i = 0; i < pane->carried->len; i++) {
        carried_t carried = g_array_index(pane->carried, carried_t, i);
        carried.place.x_m += (double)moved.x / pane->camera.points_per_m;
        carried.place.y_m -= (double)moved.y / pane->camera.points_per_m;
        stage_send(pane->stage,
                   (input_t){.kind = INPUT_MOVE, .device = carried.device, .place = carried.place});
    }
}

void table_release(pane_t *pane) {
    if (pane->carried->len > 0) {
        put_down(pane);
    } else if (pane->held.act == ACT_TILE) {
        use_button(pane, pane->holds_button ? INPUT_BUTTON : INPUT_CLICK, false);
    }
}
