/* Shapes and letters, made of filled boxes. */
#ifndef SKETCH_SHAPES_H
#define SKETCH_SHAPES_H

#include <sketch_display.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    /* It is given no empty box, but ones that reach outside the picture. */
    void (*fill)(void *target, int x, int y, int width, int height, uint16_t color);
    void *target;
    uint16_t color;
} pen_t;

enum {
    CORNER_TOP_RIGHT = 1,
    CORNER_TOP_LEFT = 2,
    CORNER_BOTTOM_LEFT = 4,
    CORNER_BOTTOM_RIGHT = 8,
    CORNERS_ALL = 15
};

/* A negative size reaches to the left, or up. */
void pen_box(const pen_t *pen, int x, int y, int width, int height);
void pen_line(const pen_t *pen, int x0, int y0, int x1, int y1);
void pen_round_box(const pen_t *pen, int x, int y, int width, int height, int radius, bool fills);
void pen_circle(const pen_t *pen, int x, int y, int radius, uint8_t corners, bool fills);
void pen_triangle(const pen_t *pen, const int xs[3], const int ys[3], bool fills);
/* The font's letter, with its 5 by 7 pixels stretched to that size. */
void pen_glyph(const pen_t *pen, int x, int y, uint8_t glyph, int width, int height);

enum {
    BITMAP_IN_FLASH = 1,
    BITMAP_LOW_BIT_FIRST = 2, /* an XBM */
    BITMAP_CLEAR_BITS = 4,    /* draws those instead of the set ones */
};

/* Each row starts with a new byte. */
void pen_bitmap(const pen_t *pen, int x, int y, const uint8_t *bits, int width, int height,
                uint8_t how);

#ifdef __cplusplus
}
#endif

#endif
