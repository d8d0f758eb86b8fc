/* How a kind of device is drawn and played. It is data, so drawing runs none of the user's code.
 * All that it points to lives as long as the world. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    uint8_t r, g, b, a;
} color_t;

typedef struct {
    float x, y;
} point_t;

typedef enum {
    SHAPE_GROUP,
    SHAPE_RECT,
    SHAPE_CIRCLE,
    SHAPE_LINE,
    SHAPE_POLYGON,
    SHAPE_GLOW,
    SHAPE_TEXT,
    SHAPE_PIXEL,
    SHAPE_BAR,
    SHAPE_DISPLAY,
    SHAPE_CONFETTI,
} shape_kind_t;

typedef enum {
    ALIGN_LEFT,
    ALIGN_CENTRE,
    ALIGN_RIGHT,
} align_t;

/* A probe, mark or part of this name must lie in the range. One that has no value counts as 0. */
typedef struct {
    const char *name;
    int32_t low, high;
} shape_guard_t;

typedef struct shape shape_t;
struct shape {
    shape_kind_t kind;
    point_t at;
    point_t extent; /* the size of a rect or bar; the other end of a line */
    float radius, end_radius;
    color_t color, outline;
    float outline_width;
    float angle_deg, scale; /* of a group; anticlockwise */
    float text_size;
    align_t align;
    bool bold;
    const char *text;
    const char *source; /* a pixel's strip, a bar's probe, the IMU that turns a group */
    int32_t number;     /* the pixel, from 1; a bar's full value; 1 if a group turns by roll */
    const char *key;    /* a click does what this key does */
    const char *grip;   /* the part that the mouse holds here: a button or an IMU */
    const char *across, *down; /* values that move a group, or parts that a grip sets, by points */
    const char *turn;          /* a value that turns a group, by degrees */
    const char *after;         /* it is shown only just after this value or part has changed */
    float lasting_us;
    const char *where; /* it was written */
    const shape_guard_t *guards;
    const point_t *points;
    const shape_t *children;
    uint32_t guard_count, point_count, child_count;
};

typedef struct {
    const char *key, *label;
    bool is_held; /* something happens when it is let go, too */
} control_t;

typedef struct {
    const char *kind;
    point_t size;          /* of the drawing */
    shape_t drawing, icon; /* groups; without children hexbench draws its own */
    const control_t *controls;
    uint32_t control_count;
    const char *hint; /* may be NULL */
} look_t;

/* NULL if no control has that key. */
static inline const control_t *look_control_of_key(const look_t *look, const char *key) {
    for (uint32_t i = 0; i < look->control_count; i++) {
        if (strcmp(look->controls[i].key, key) == 0) {
            return &look->controls[i];
        }
    }
    return NULL;
}
