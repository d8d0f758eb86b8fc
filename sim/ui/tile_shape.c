/* One tile: a hexagon with six lit faces. */
#include "table.h"
#include "widgets.h"

#include <math.h>

#define PLASTIC RGB(0x222634)
#define DETAILED_PIXELS 22.0F /* of radius */
#define LETTERED_POINTS 30.0F
#define HUB 0.36F

static color_t light_of(const view_device_t *device, int face) {
    uint8_t rgb[3];
    tile_color_to_rgb(device->faces.colors[face], rgb);
    return (color_t){rgb[0], rgb[1], rgb[2], 255};
}

static float strength_of(color_t light) {
    return (float)MAX(light.r, MAX(light.g, light.b)) / 255;
}

/* The light, as it comes through the plastic. */
static color_t lit(color_t light, float share) {
    return (color_t){(uint8_t)(PLASTIC.r + (float)(light.r * (255 - PLASTIC.r)) / 255 * share),
                     (uint8_t)(PLASTIC.g + (float)(light.g * (255 - PLASTIC.g)) / 255 * share),
                     (uint8_t)(PLASTIC.b + (float)(light.b * (255 - PLASTIC.b)) / 255 * share),
                     255};
}

/* Face n lies between the corners n and n + 1. */
static void find_corners(const view_device_t *device, point_t centre, float radius,
                         point_t corners[TILE_FACES + 1]) {
    float angle = (float)(-(device->place.heading_deg + 30) * G_PI / 180);
    point_t arm = {radius * cosf(angle), radius * sinf(angle)};
    for (int i = 0; i <= TILE_FACES; i++) {
        corners[i] = (point_t){centre.x + arm.x, centre.y + arm.y};
        arm = (point_t){arm.x / 2 - arm.y * 0.8660254F, arm.y / 2 + arm.x * 0.8660254F};
    }
}

static point_t on_face(point_t centre, const point_t *corners, int face, float share) {
    return point_between(centre, point_between(corners[face], corners[face + 1], 0.5F), share);
}

void tile_draw_halo(pane_t *pane, const view_device_t *device, point_t centre, float radius) {
    point_t corners[TILE_FACES + 1];
    find_corners(device, centre, radius, corners);
    for (int face = 0; face < TILE_FACES; face++) {
        color_t light = light_of(device, face);
        canvas_glow(&pane->canvas, on_face(centre, corners, face, 0.8F), radius * 0.85F,
                    faded(light, 0.55F * strength_of(light)));
    }
}

static void draw_details(pane_t *pane, const view_device_t *device, point_t centre,
                         const point_t *corners, float radius) {
    canvas_t *canvas = &pane->canvas;
    for (int i = 0; i < TILE_FACES / 2; i++) {
        canvas_line(canvas, corners[i], corners[i + TILE_FACES / 2], 1, faded(COLOR_WELL, 0.55F));
    }
    canvas_polygon(canvas, corners, TILE_FACES, 1.6F, RGB(0x07080c));
    point_t hub[TILE_FACES + 1];
    find_corners(device, centre, radius * (device->is_pressed ? HUB * 0.85F : HUB), hub);
    canvas_polygon(canvas, hub, TILE_FACES, 0,
                   device->is_pressed ? COLOR_TEXT : faded(COLOR_WELL, 0.88F));
    /* Which way it is turned: the mark is at face 0. */
    canvas_circle(canvas, on_face(centre, hub, 0, 0.8F), MAX(radius * 0.028F, 1), 0, COLOR_DIM);
}

static void draw_values(pane_t *pane, const view_device_t *device, point_t centre,
                        const point_t *corners, float radius) {
    /* In steps, so that zooming does not render every size of text. */
    float size = MIN(roundf(radius * 0.12F) * 2, 22);
    for (int face = 0; face < TILE_FACES; face++) {
        color_t ground = lit(light_of(device, face), 0.8F);
        bool is_bright = 3 * ground.r + 6 * ground.g + ground.b > 1100;
        letter_format(
            &pane->canvas, on_face(centre, corners, face, 0.71F),
            (pen_t){size, is_bright ? COLOR_DESK : COLOR_TEXT, FACE_BOLD, ALIGN_CENTRE, 0}, "%u",
            device->faces.values[face]);
    }
}

void tile_draw(pane_t *pane, const view_device_t *device, point_t centre, float radius) {
    canvas_t *canvas = &pane->canvas;
    point_t corners[TILE_FACES + 1];
    find_corners(device, centre, radius, corners);
    for (int face = 0; face < TILE_FACES; face++) {
        color_t light = light_of(device, face);
        canvas_shade(canvas, centre, corners[face], corners[face + 1], lit(light, 0.4F),
                     lit(light, 1));
    }
    if (radius * canvas->transform.scale >= DETAILED_PIXELS) {
        draw_details(pane, device, centre, corners, radius);
    }
    if (device->power == POWER_CRASHED) {
        widget_cross(pane, centre, radius / 2, COLOR_BAD);
    } else if (device->power == POWER_OFF) {
        canvas_line(canvas, corners[2], corners[5], MAX(radius / 16, 1), COLOR_FAINT);
    }
}

void tile_draw_letters(pane_t *pane, const view_device_t *device, point_t centre, float radius) {
    point_t corners[TILE_FACES + 1];
    find_corners(device, centre, radius, corners);
    if (radius >= LETTERED_POINTS && device->power == POWER_RUNNING && !pane->stage->hides_values) {
        draw_values(pane, device, centre, corners, radius);
    }
}

void tile_draw_outline(pane_t *pane, const view_device_t *device, point_t centre, float radius,
                       color_t color) {
    point_t corners[TILE_FACES + 1];
    find_corners(device, centre, radius, corners);
    canvas_polygon(&pane->canvas, corners, TILE_FACES, 2, color);
}

void tile_draw_large(pane_t *pane, const view_device_t *device, box_t box) {
    point_t centre = box_centre(box);
    float radius = box.height * 0.42F;
    point_t corners[TILE_FACES + 1];
    find_corners(device, centre, radius, corners);
    canvas_box(&pane->canvas, box, CORNER, 0, COLOR_WELL);
    canvas_clip(&pane->canvas, &box);
    tile_draw_halo(pane, device, centre, radius);
    canvas_clip(&pane->canvas, NULL);
    tile_draw(pane, device, centre, radius);
    tile_draw_letters(pane, device, centre, radius);
    for (int face = 0; face < TILE_FACES; face++) {
        letter_format(&pane->canvas, on_face(centre, corners, face, 1.17F),
                      (pen_t){11, COLOR_TEXT, FACE_PLAIN, ALIGN_CENTRE, 0}, "%d", face);
    }
    widget_spot(pane, box_around(centre, 2 * radius, 2 * radius),
                (spot_t){.act = ACT_TILE, .device = device->index});
}
