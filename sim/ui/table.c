#include "table.h"

#include "widgets.h"

#include <math.h>

#define TILE_RADIUS_M (TILE_PITCH_M * 0.555) /* a little less than its cell's, to leave a seam */
#define LARGEST_RADIUS 62.0

enum {
    MOST_HALOS = 64,
    MOST_LETTERED = 150,
};

static void frame_tiles(camera_t *camera, const view_t *view, box_t box) {
    camera->centre = box_centre(box);
    if (camera->is_manual) {
        return;
    }
    place_t low = {INFINITY, INFINITY, 0};
    place_t high = {-INFINITY, -INFINITY, 0};
    for (guint i = 0; i < view->devices->len; i++) {
        place_t place = view_device(view, i)->place;
        if (!view_device(view, i)->is_removed || i == 0) {
            low = (place_t){MIN(low.x_m, place.x_m), MIN(low.y_m, place.y_m), 0};
            high = (place_t){MAX(high.x_m, place.x_m), MAX(high.y_m, place.y_m), 0};
        }
    }
    camera->x_m = (low.x_m + high.x_m) / 2;
    camera->y_m = (low.y_m + high.y_m) / 2;
    double fitting = MIN((double)box.width / (high.x_m - low.x_m + 2.2 * TILE_PITCH_M),
                         (double)box.height / (high.y_m - low.y_m + 2.2 * TILE_PITCH_M));
    camera->points_per_m = MIN(fitting, LARGEST_RADIUS / TILE_RADIUS_M);
}

static GPtrArray *find_shown(const pane_t *pane, box_t reach) {
    const view_t *view = pane->stage->view;
    GPtrArray *shown = g_ptr_array_new();
    for (guint i = 0; i < view->devices->len; i++) {
        const view_device_t *device = view_device(view, i);
        if (!device->is_removed && box_holds(reach, camera_point(&pane->camera, device->place))) {
            g_ptr_array_add(shown, view->devices->pdata[i]);
        }
    }
    return shown;
}

static void draw_each(pane_t *pane, const GPtrArray *shown, float radius,
                      void (*draw_one)(pane_t *, const view_device_t *, point_t, float)) {
    for (guint i = 0; i < shown->len; i++) {
        const view_device_t *device = shown->pdata[i];
        draw_one(pane, device, camera_point(&pane->camera, device->place), radius);
    }
}

static void draw_selection(pane_t *pane, box_t box, float radius) {
    const stage_t *stage = pane->stage;
    for (guint i = 0; i < MIN(pane->carried->len, MOST_LETTERED); i++) {
        const view_device_t *device =
            view_device(stage->view, g_array_index(pane->carried, carried_t, i).device);
        tile_draw_outline(pane, device, camera_point(&pane->camera, device->place), radius,
                          COLOR_ACCENT);
    }
    const view_device_t *device =
        stage->selected != NO_DEVICE ? view_device(stage->view, stage->selected) : NULL;
    if (device == NULL || device->is_removed) {
        return;
    }
    tile_draw_outline(pane, device, camera_point(&pane->camera, device->place), radius,
                      COLOR_WHITE);
    const view_line_t *line = device->log.tail != NULL ? device->log.tail->data : NULL;
    const char *news = device->crash != NULL ? device->crash : line != NULL ? line->text : "";
    point_t at = {box.x + 14, box.y + 18};
    at.x += letter(&pane->canvas, at, (pen_t){BODY_TEXT, COLOR_TEXT, FACE_BOLD, ALIGN_LEFT, 200},
                   device->name) +
            10;
    letter_format(&pane->canvas, at,
                  (pen_t){SMALL_TEXT, device->crash != NULL ? COLOR_BAD : COLOR_DIM, FACE_MONO,
                          ALIGN_LEFT, box.width - at.x - 60},
                  "%.*s", (int)strcspn(news, "\n"), news);
}

static int stem_length(const char *name) {
    int length = (int)strlen(name);
    while (length > 0 && g_ascii_isdigit(name[length - 1])) {
        length--;
    }
    return length;
}

/* Tiles whose names differ only by a number are one field. A lone field needs no name. */
static void draw_field_names(pane_t *pane, const GPtrArray *shown, float radius) {
    for (guint first = 0, end = 0; first < shown->len; first = end) {
        const char *name = ((const view_device_t *)shown->pdata[first])->name;
        int length = stem_length(name);
        point_t top = {0, INFINITY};
        for (; end < shown->len; end++) {
            const view_device_t *device = shown->pdata[end];
            if (stem_length(device->name) != length ||
                strncmp(device->name, name, (size_t)length) != 0) {
                break;
            }
            point_t point = camera_point(&pane->camera, device->place);
            top = point.y < top.y - 1
                      ? point
                      : (point_t){point.y < top.y + 1 ? (point.x + top.x) / 2 : top.x, top.y};
        }
        if (end - first < shown->len) {
            letter_format(&pane->canvas, (point_t){top.x, top.y - radius - 9},
                          (pen_t){SMALL_TEXT, COLOR_TEXT, FACE_BOLD, ALIGN_CENTRE, 160}, "%.*s",
                          length, name);
        }
    }
}

void table_draw(pane_t *pane, box_t box) {
    canvas_t *canvas = &pane->canvas;
    frame_tiles(&pane->camera, pane->stage->view, box);
    float radius = (float)(TILE_RADIUS_M * pane->camera.points_per_m);
    g_autoptr(GPtrArray) shown = find_shown(
        pane, box_around(box_centre(box), box.width + 3 * radius, box.height + 3 * radius));
    canvas_box(canvas, box, CORNER, 0, COLOR_WELL);
    widget_spot(pane, box, (spot_t){.act = ACT_PAN});
    canvas_clip(canvas, &box);
    if (shown->len <= MOST_HALOS) {
        draw_each(pane, shown, radius, tile_draw_halo);
    }
    draw_each(pane, shown, radius, tile_draw);
    if (shown->len <= MOST_LETTERED) {
        draw_each(pane, shown, radius, tile_draw_letters);
        draw_field_names(pane, shown, radius);
    }
    draw_selection(pane, box, radius);
    canvas_clip(canvas, NULL);
    widget_fit_button(pane, box);
}

void table_draw_tools(pane_t *pane, box_t box) {
    static const struct {
        const char *label;
        act_t act;
        uint32_t number;
        float gap;
    } TOOLS[] = {
        {"Tile", ACT_REACH, REACH_TILE, 4},
        {"Cluster", ACT_REACH, REACH_CLUSTER, 4},
        {"Break", ACT_REACH, REACH_SIDE, 16},
        {"Turn", ACT_TURN, 0, 4},
        {"Add", ACT_ADD, 0, 4},
        {"Remove", ACT_REMOVE, 0, 4},
        {"Open", ACT_OPEN, 0, 16},
        {"Values", ACT_VALUES, 0, 16},
    };
    const stage_t *stage = pane->stage;
    pen_t pen = {SMALL_TEXT, COLOR_DIM, FACE_PLAIN, ALIGN_LEFT, 0};
    canvas_box(&pane->canvas, box, CORNER, 0, COLOR_PANEL);
    point_t at = {box.x + 12, box_centre(box).y};
    at.x += letter(&pane->canvas, at, pen, "Drag") + 8;
    for (size_t i = 0; i < G_N_ELEMENTS(TOOLS); i++) {
        float width = letter_width(&pane->canvas, pen, TOOLS[i].label) + 20;
        bool is_lit = TOOLS[i].act == ACT_REACH
                          ? TOOLS[i].number == stage->reach
                          : TOOLS[i].act == ACT_VALUES && !stage->hides_values;
        widget_button(pane, (box_t){at.x, at.y - BUTTON_HEIGHT / 2, width, BUTTON_HEIGHT},
                      TOOLS[i].label, (spot_t){.act = TOOLS[i].act, .number = TOOLS[i].number},
                      is_lit);
        at.x += width + TOOLS[i].gap;
    }
    widget_loss(pane, (box_t){at.x, box.y, box.x + box.width - at.x, box.height},
                stage->view->losses[LINK_FACES]);
}
