/* The arena's floor: devices in their places, with ranges and links. */
#include "widgets.h"

#include <math.h>

#define ICON_RADIUS 30.0F
#define PERSON_RADIUS_M 0.75 /* of an icon between walls, which must fit through the doors */

enum {

    FEW_LINKS = 6,
    MOST_LABELS = 64,
    MOST_LINKS = 4000,
};

/* Returns about how far apart the devices stand, in metres. */
static double frame_devices(camera_t *camera, const view_t *view, box_t box) {
    place_t low = {0};
    place_t high = {0};
    for (guint i = 0; i < view->devices->len; i++) {
        place_t place = view_device(view, i)->place;
        low = i == 0 ? place : (place_t){MIN(low.x_m, place.x_m), MIN(low.y_m, place.y_m), 0};
        high = i == 0 ? place : (place_t){MAX(high.x_m, place.x_m), MAX(high.y_m, place.y_m), 0};
    }
    for (guint i = 0; i < view->walls->len; i++) {
        const wall_t *wall = &g_array_index(view->walls, wall_t, i);
        if (!wall_stands(wall)) {
            continue;
        }
        low = (place_t){MIN(low.x_m, MIN(wall->from.x, wall->to.x)),
                        MIN(low.y_m, MIN(wall->from.y, wall->to.y)), 0};
        high = (place_t){MAX(high.x_m, MAX(wall->from.x, wall->to.x)),
                         MAX(high.y_m, MAX(wall->from.y, wall->to.y)), 0};
    }
    double width_m = high.x_m - low.x_m;
    double height_m = high.y_m - low.y_m;
    double count = MAX(view->devices->len, 1);
    double spacing_m =
        MAX(MAX(sqrt(width_m * height_m / count), MAX(width_m, height_m) / count), 0.01);
    camera->centre = box_centre(box);
    if (!camera->is_manual) {
        double margin_m = view->walls->len > 0 ? 2.5 : MAX(2 * spacing_m, 3);
        camera->x_m = (low.x_m + high.x_m) / 2;
        camera->y_m = (low.y_m + high.y_m) / 2;
        camera->points_per_m = MIN((double)box.width / (width_m + margin_m),
                                   (double)box.height / (height_m + margin_m));
    }
    return spacing_m;
}

static void draw_grid(pane_t *pane, box_t box) {
    const camera_t *camera = &pane->camera;
    double step_m = pow(10, ceil(log10(24 / camera->points_per_m)));
    float step = (float)(step_m * camera->points_per_m);
    place_t corner = camera_place(camera, (point_t){box.x, box.y});
    point_t first = camera_point(camera, (place_t){ceil(corner.x_m / step_m) * step_m,
                                                   floor(corner.y_m / step_m) * step_m, 0});
    color_t color = faded(COLOR_EDGE, 0.35F);
    for (int i = 0; (float)i * step < MAX(box.width, box.height); i++) {
        float offset = (float)i * step;
        canvas_box(&pane->canvas, (box_t){first.x + offset, box.y, 1, box.height}, 0, 0, color);
        canvas_box(&pane->canvas, (box_t){box.x, first.y + offset, box.width, 1}, 0, 0, color);
    }
    point_t left = {box.x + 14, box.y + box.height - 14};
    canvas_line(&pane->canvas, left, (point_t){left.x + step, left.y}, 2, COLOR_FAINT);
    letter_format(&pane->canvas, (point_t){left.x, left.y - 12},
                  (pen_t){11, COLOR_DIM, FACE_PLAIN, ALIGN_LEFT, 0}, "%g m", step_m);
}

static void draw_range(pane_t *pane, const view_device_t *device) {
    double radius = pane->stage->view->radio.range_m * pane->camera.points_per_m;
    if (radius < 4000 && device->power == POWER_RUNNING) {
        point_t centre = camera_point_of(pane, device);
        bool is_selected = device->index == pane->stage->selected;
        canvas_circle(&pane->canvas, centre, (float)radius, 1.2F,
                      faded(COLOR_ACCENT, is_selected ? 0.45F : 0.16F));
    }
}

/* ---- Links */

typedef struct {
    const view_device_t *a, *b;
} pair_t;

static bool is_cut(const view_t *view, pair_t pair) {
    return view_separated(view, pair.a->index, pair.b->index) ||
           view_separated(view, pair.b->index, pair.a->index);
}

static bool is_near(const view_t *view, pair_t pair) {
    return view->link != LINK_RADIO ||
           hypot(pair.a->place.x_m - pair.b->place.x_m, pair.a->place.y_m - pair.b->place.y_m) <=
               view->radio.range_m + 1e-6;
}

/* A mesh's tree; otherwise who is in range, of all if they are few and else of the selected one. */
static GArray *find_links(const stage_t *stage) {
    const view_t *view = stage->view;
    GArray *links = g_array_new(FALSE, FALSE, sizeof(pair_t));
    bool few = view->devices->len <= FLOOR_FEW_DEVICES;
    for (guint i = 0; i < view->devices->len && links->len < MOST_LINKS; i++) {
        const view_device_t *device = view_device(view, i);
        if (device->uplink != NO_DEVICE) {
            g_array_append_val(links, ((pair_t){device, view_device(view, device->uplink)}));
        }
        guint end = few ? i : (guint)(i != stage->selected && stage->selected != NO_DEVICE);
        for (guint j = 0; j < end; j++) {
            pair_t pair = {device, view_device(view, few ? j : stage->selected)};
            bool is_in_tree = pair.a->uplink == pair.b->index || pair.b->uplink == i;
            if (!is_in_tree && (is_cut(view, pair) ||
                                (view->link == LINK_RADIO && view->radio.profile != RADIO_MESH &&
                                 is_near(view, pair)))) {
                g_array_append_val(links, pair);
            }
        }
    }
    return links;
}

static void draw_link(pane_t *pane, pair_t pair, bool with_button) {
    const view_t *view = pane->stage->view;
    point_t from = camera_point_of(pane, pair.a);
    point_t to = camera_point_of(pane, pair.b);
    bool cut = is_cut(view, pair);
    float length = hypotf(to.x - from.x, to.y - from.y);
    if (!cut && is_near(view, pair)) {
        canvas_line(&pane->canvas, from, to, 1.5F, faded(COLOR_ACCENT, 0.4F));
    } else {
        int dashes = CLAMP((int)(length / 12), 2, 100);
        for (int i = 0; i < dashes; i++) {
            canvas_line(&pane->canvas, point_between(from, to, (float)i / (float)dashes),
                        point_between(from, to, ((float)i + 0.45F) / (float)dashes), 1.5F,
                        faded(COLOR_BAD, 0.6F));
        }
    }
    if (length > 70 && (with_button || cut)) {
        widget_button(pane, box_around(point_between(from, to, 0.5F), cut ? 46 : 34, 18),
                      cut ? "mend" : "cut",
                      (spot_t){.act = ACT_CUT, .device = pair.a->index, .number = pair.b->index},
                      cut);
    }
}

static void draw_links(pane_t *pane) {
    g_autoptr(GArray) links = find_links(pane->stage);
    for (guint i = 0; i < links->len; i++) {
        pair_t pair = g_array_index(links, pair_t, i);
        uint32_t selected = pane->stage->selected;
        draw_link(pane, pair,
                  links->len <= FEW_LINKS || pair.a->index == selected ||
                      pair.b->index == selected);
    }
}

/* ---- Devices */

static void draw_handles(pane_t *pane, const view_device_t *device, point_t centre, float radius) {
    canvas_t *canvas = &pane->canvas;
    canvas_circle(canvas, centre, radius, 1.5F, COLOR_ACCENT);
    transform_t outer = canvas_enter(canvas, centre, (float)device->place.heading_deg, 1);
    point_t handle = {radius + 8, 0};
    bool hovered = widget_spot(pane, box_around(handle, 18, 18),
                               (spot_t){.act = ACT_AIM, .device = device->index});
    canvas_circle(canvas, handle, 5, 0, hovered ? COLOR_WHITE : COLOR_ACCENT);
    canvas->transform = outer;
    /* Between walls it is being walked, and the button would hide whom it meets. */
    if (pane->stage->view->walls->len > 0 &&
        !box_holds(canvas_bounds(canvas, box_around(centre, 2 * radius + 60, 2 * radius + 60)),
                   pane->mouse)) {
        return;
    }
    widget_button(pane, box_around((point_t){centre.x, centre.y - radius - 16}, 72, 20),
                  device->power == POWER_OFF ? "Power on" : "Power off",
                  (spot_t){.act = ACT_POWER, .device = device->index}, device->power == POWER_OFF);
}

static void draw_name(pane_t *pane, const view_device_t *device, point_t centre, float radius) {
    static const char *const NOTES[] = {" (off)", " (booting)", "", " (crashed)"};
    pen_t pen = {BODY_TEXT, device->power == POWER_RUNNING ? COLOR_TEXT : COLOR_DIM, FACE_BOLD,
                 ALIGN_CENTRE, 160};
    letter_format(&pane->canvas, (point_t){centre.x, centre.y + radius + 12}, pen, "%s%s",
                  device->name, NOTES[device->power]);
}

static void draw_device(pane_t *pane, const view_device_t *device, point_t centre, float size,
                        bool with_label) {
    canvas_t *canvas = &pane->canvas;
    float radius = ICON_RADIUS * size;
    widget_spot(pane, box_around(centre, 2 * radius, 2 * radius),
                (spot_t){.act = ACT_CARRY, .device = device->index});
    if (with_label) {
        canvas_circle(canvas, centre, radius, 0, COLOR_PANEL);
        canvas_circle(canvas, centre, radius, 1, COLOR_EDGE);
    }
    transform_t outer = canvas_enter(canvas, centre, (float)device->place.heading_deg, size);
    if (device->look.icon.child_count > 0 && size * pane->scale > 0.3F) {
        shapes_draw(pane, device, &device->look.icon);
    } else {
        plain_icon_draw(pane, device);
    }
    canvas->transform = outer;
    if (device->power == POWER_CRASHED) {
        widget_cross(pane, centre, radius / 2, COLOR_BAD);
    }
    if (with_label) {
        draw_name(pane, device, centre, radius);
    }
}

static void draw_devices(pane_t *pane, box_t box, double spacing_m) {
    const view_t *view = pane->stage->view;
    float room = (float)(spacing_m * pane->camera.points_per_m) / (2.4F * ICON_RADIUS);
    if (view->walls->len > 0) {
        room = MIN(room, (float)(PERSON_RADIUS_M * pane->camera.points_per_m) / ICON_RADIUS);
    }
    float size = CLAMP(room, view->devices->len <= FLOOR_FEW_DEVICES ? 0.8F : 0.04F, 1.3F);
    bool with_labels = size >= 0.8F ||
                       (size > 0.55F && view->devices->len <= MOST_LABELS && view->walls->len == 0);
    box_t reach =
        box_around(box_centre(box), box.width + 4 * ICON_RADIUS, box.height + 4 * ICON_RADIUS);
    for (guint i = 0; i < view->devices->len; i++) {
        point_t centre = camera_point_of(pane, view_device(view, i));
        if (box_holds(reach, centre)) {
            draw_device(pane, view_device(view, i), centre, size, with_labels);
        }
    }
    for (guint i = 0; !with_labels && view->windows != NULL && i < view->windows->len; i++) {
        const view_device_t *device = view_device(view, g_array_index(view->windows, uint32_t, i));
        draw_name(pane, device, camera_point_of(pane, device), ICON_RADIUS * size);
    }
    if (pane->stage->selected != NO_DEVICE) {
        const view_device_t *device = view_device(view, pane->stage->selected);
        if (!with_labels) {
            draw_name(pane, device, camera_point_of(pane, device), ICON_RADIUS * size);
        }
        draw_handles(pane, device, camera_point_of(pane, device), ICON_RADIUS * size);
    }
}

void floor_draw(pane_t *pane, box_t box) {
    const view_t *view = pane->stage->view;
    canvas_t *canvas = &pane->canvas;
    double spacing_m = frame_devices(&pane->camera, view, box);
    canvas_box(canvas, box, CORNER, 0, COLOR_WELL);
    widget_spot(pane, box, (spot_t){.act = ACT_PAN});
    guint first_spot = pane->spots->len;
    canvas_clip(canvas, &box);
    draw_grid(pane, box);
    for (guint i = 0; i < view->devices->len; i++) {
        if (view->link == LINK_RADIO &&
            (view->devices->len <= FLOOR_FEW_DEVICES || i == pane->stage->selected)) {
            draw_range(pane, view_device(view, i));
        }
    }
    light_draw_cones(pane);
    light_draw_walls(pane);
    draw_links(pane);
    draw_devices(pane, box, spacing_m);
    traffic_draw_flights(pane);
    canvas_clip(canvas, NULL);
    /* What is clipped cannot be clicked. */
    for (guint i = first_spot; i < pane->spots->len; i++) {
        spot_t *spot = &g_array_index(pane->spots, spot_t, i);
        if (!box_holds(canvas_bounds(canvas, box), box_centre(spot->pixels))) {
            spot->pixels.width = 0;
        }
    }
    widget_fit_button(pane, box);
}
