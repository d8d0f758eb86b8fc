#include "sketch_shapes.h"

#include <Arduino.h>

void pen_box(const pen_t *pen, int x, int y, int width, int height) {
    if (width != 0 && height != 0) {
        pen->fill(pen->target, width < 0 ? x + width + 1 : x, height < 0 ? y + height + 1 : y,
                  abs(width), abs(height), pen->color);
    }
}

/* How far along `span` one is after `done` of `steps`, to the nearest pixel. */
static int share_of(int span, int done, int steps) {
    int32_t size = steps == 0 ? 0 : ((int32_t)abs(span) * done + (steps - 1) / 2) / steps;
    return (int)(span < 0 ? -size : size);
}

void pen_line(const pen_t *pen, int x0, int y0, int x1, int y1) {
    int across = abs(x1 - x0);
    int down = abs(y1 - y0);
    if (across == 0 || down == 0) {
        pen_box(pen, min(x0, x1), min(y0, y1), across + 1, down + 1);
        return;
    }
    for (int i = 0, steps = max(across, down); i <= steps; i++) {
        pen_box(pen, x0 + share_of(x1 - x0, i, steps), y0 + share_of(y1 - y0, i, steps), 1, 1);
    }
}

/* How far a disc reaches sideways, that far from its middle row; -1 beyond it. */
static int reach_of(int radius, int rise, int at_most) {
    int32_t room = (int32_t)radius * radius + radius - (int32_t)rise * rise;
    while (at_most >= 0 && (int32_t)at_most * at_most >= room &&
           (room != 0 || at_most + rise > 0)) {
        at_most--;
    }
    return at_most;
}

/* One row of a round shape, whose corners have their centres at `left` and `right`. No pixel is
 * drawn twice, since a pen may invert. */
static void round_row(const pen_t *pen, int left, int right, int y, int inner, int outer,
                      bool has_left, bool has_right) {
    if (inner == 0 && (has_left || has_right)) {
        int start = has_left ? left - outer : left;
        pen_box(pen, start, y, (has_right ? right + outer : right) - start + 1, 1);
        return;
    }
    pen_box(pen, left - outer, y, has_left ? outer - inner + 1 : 0, 1);
    pen_box(pen, right + inner, y, has_right ? outer - inner + 1 : 0, 1);
}

static void round_shape(const pen_t *pen, int left, int top, int right, int bottom, int radius,
                        uint8_t corners, bool fills) {
    int outer = radius;
    for (int rise = 0; rise <= radius; rise++) {
        int next = reach_of(radius, rise + 1, outer);
        int inner = fills ? 0 : min(next + 1, outer);
        bool is_shared = rise == 0 && top == bottom;
        uint8_t upper = CORNER_TOP_LEFT | (is_shared ? CORNER_BOTTOM_LEFT : 0);
        round_row(pen, left, right, top - rise, inner, outer, (corners & upper) != 0,
                  (corners & (CORNER_TOP_RIGHT | (is_shared ? CORNER_BOTTOM_RIGHT : 0))) != 0);
        if (!is_shared) {
            round_row(pen, left, right, bottom + rise, inner, outer,
                      (corners & CORNER_BOTTOM_LEFT) != 0, (corners & CORNER_BOTTOM_RIGHT) != 0);
        }
        outer = next;
    }
}

void pen_circle(const pen_t *pen, int x, int y, int radius, uint8_t corners, bool fills) {
    round_shape(pen, x, y, x, y, radius, corners, fills);
}

void pen_round_box(const pen_t *pen, int x, int y, int width, int height, int radius, bool fills) {
    if (width <= 0 || height <= 0) {
        return;
    }
    radius = constrain(radius, 0, (min(width, height) - 1) / 2);
    int top = y + radius;
    int bottom = y + height - 1 - radius;
    int between = max(bottom - top - 1, 0);
    round_shape(pen, x + radius, top, x + width - 1 - radius, bottom, radius, CORNERS_ALL, fills);
    pen_box(pen, x, top + 1, fills ? width : 1, between);
    pen_box(pen, x + width - 1, top + 1, fills || width == 1 ? 0 : 1, between);
}

static void fill_triangle_row(const pen_t *pen, const int xs[3], const int ys[3], int y) {
    int left = INT16_MAX;
    int right = INT16_MIN;
    for (int from = 0; from < 3; from++) {
        int to = (from + 1) % 3;
        int done = abs(y - ys[from]);
        if (done + abs(y - ys[to]) == abs(ys[to] - ys[from])) {
            int x = xs[from] + share_of(xs[to] - xs[from], done, abs(ys[to] - ys[from]));
            left = min(left, x);
            right = max(right, x);
        }
    }
    pen_box(pen, left, y, right - left + 1, 1);
}

void pen_triangle(const pen_t *pen, const int xs[3], const int ys[3], bool fills) {
    int top = ys[0];
    int bottom = ys[0];
    for (int i = 0; i < 3; i++) {
        top = min(top, ys[i]);
        bottom = max(bottom, ys[i]);
        if (!fills) {
            pen_line(pen, xs[i], ys[i], xs[(i + 1) % 3], ys[(i + 1) % 3]);
        }
    }
    for (int y = top; fills && y <= bottom; y++) {
        fill_triangle_row(pen, xs, ys, y);
    }
}

void pen_glyph(const pen_t *pen, int x, int y, uint8_t glyph, int width, int height) {
    for (int column = 0; column < (int)GLYPH_WIDTH; column++) {
        int left = share_of(width, column, GLYPH_WIDTH);
        int across = max(share_of(width, column + 1, GLYPH_WIDTH) - left, 1);
        uint8_t bits = glyph_column(glyph, (uint8_t)column);
        for (int row = 0; bits != 0; row++, bits >>= 1) {
            if ((bits & 1) != 0) {
                int top = share_of(height, row, GLYPH_ASCENT);
                int down = share_of(height, row + 1, GLYPH_ASCENT) - top;
                pen_box(pen, x + left, y + top, across, max(down, 1));
            }
        }
    }
}

void pen_bitmap(const pen_t *pen, int x, int y, const uint8_t *bits, int width, int height,
                uint8_t how) {
    for (int row = 0; row < height; row++, bits += (width + 7) / 8) {
        for (int column = 0; column < width; column++) {
            uint8_t byte =
                (how & BITMAP_IN_FLASH) != 0 ? pgm_read_byte(bits + column / 8) : bits[column / 8];
            int place = (how & BITMAP_LOW_BIT_FIRST) != 0 ? column % 8 : 7 - column % 8;
            if ((byte >> place & 1) != ((how & BITMAP_CLEAR_BITS) != 0)) {
                pen_box(pen, x + column, y + row, 1, 1);
            }
        }
    }
}
