/* Smooth shapes over SDL_Renderer. Each edge fades over one pixel, and shapes are sent in batches.
 */
#pragma once

#include "theme.h"

#include <SDL.h>
#include <glib.h>

typedef struct {
    float x, y, width, height;
} box_t;

/* From points to pixels. */
typedef struct {
    point_t origin;
    float scale, angle; /* radians, anticlockwise */
} transform_t;

typedef struct {
    SDL_Renderer *renderer;
    transform_t transform;
    GArray *vertices, *indices;
    GHashTable *texts;   /* lettering.c */
    GHashTable *sprites; /* from GBytes to SDL_Texture */
    uint32_t frame;
} canvas_t;

void canvas_open(canvas_t *canvas, SDL_Renderer *renderer);
/* Before its renderer is destroyed. */
void canvas_close(canvas_t *canvas);
void canvas_begin(canvas_t *canvas, float scale, color_t background);
/* Sends what has been drawn so far. */
void canvas_flush(canvas_t *canvas);
/* NULL for the whole canvas. */
void canvas_clip(canvas_t *canvas, const box_t *box);

/* Returns the transform to put back afterwards. */
transform_t canvas_enter(canvas_t *canvas, point_t at, float angle_deg, float scale);
point_t canvas_to_pixels(const canvas_t *canvas, point_t point);
/* The pixels that a box covers. */
box_t canvas_bounds(const canvas_t *canvas, box_t box);

/* An outline of width 0 fills the shape. A polygon must be visible whole from its middle. */
void canvas_polygon(canvas_t *canvas, const point_t *points, uint32_t count, float outline,
                    color_t color);
void canvas_box(canvas_t *canvas, box_t box, float radius, float outline, color_t color);
void canvas_circle(canvas_t *canvas, point_t centre, float radius, float outline, color_t color);
/* With round ends. */
void canvas_taper(canvas_t *canvas, point_t from, float from_radius, point_t to, float to_radius,
                  color_t color);
void canvas_line(canvas_t *canvas, point_t from, point_t to, float width, color_t color);
/* A triangle with hard edges, whose colour runs from its tip to its base. */
void canvas_shade(canvas_t *canvas, point_t tip, point_t left, point_t right, color_t tip_color,
                  color_t base_color);
/* With hard edges, so that neighbours leave no seam. */
void canvas_square(canvas_t *canvas, box_t box, color_t color);
/* `rgba` is a square of pixels, and is kept with its texture while it is in use. Always upright. */
void canvas_sprite(canvas_t *canvas, GBytes *rgba, box_t box, bool is_mirrored, color_t tint);
void canvas_glow(canvas_t *canvas, point_t centre, float radius, color_t color);

static inline bool box_holds(box_t box, point_t point) {
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
           point.y < box.y + box.height;
}

static inline point_t box_centre(box_t box) {
    return (point_t){box.x + box.width / 2, box.y + box.height / 2};
}

static inline box_t box_around(point_t centre, float width, float height) {
    return (box_t){centre.x - width / 2, centre.y - height / 2, width, height};
}

static inline point_t point_between(point_t from, point_t to, float share) {
    return (point_t){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}
