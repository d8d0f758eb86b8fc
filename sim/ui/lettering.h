/* Text, rendered at the size in pixels that it is shown at, and kept while it is in use. */
#pragma once

#include "canvas.h"

typedef enum {
    FACE_PLAIN,
    FACE_BOLD,
    FACE_MONO,
    FACE_COUNT,
} face_t;

typedef struct {
    float size;
    color_t color;
    face_t face;
    align_t align;
    float room; /* longer text ends in an ellipsis; 0 for no limit */
} pen_t;

bool lettering_open(GError **error);
void lettering_close(void);

/* One line of valid UTF-8, always upright, with its middle at `at.y`. Returns its width. */
float letter(canvas_t *canvas, point_t at, pen_t pen, const char *text);
G_GNUC_PRINTF(4, 5)
float letter_format(canvas_t *canvas, point_t at, pen_t pen, const char *format, ...);
float letter_width(canvas_t *canvas, pen_t pen, const char *text);
/* After a frame. */
void lettering_sweep(canvas_t *canvas);
