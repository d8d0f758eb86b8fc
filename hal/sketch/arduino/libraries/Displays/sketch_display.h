/* What the libraries for displays share. */
#ifndef SKETCH_DISPLAY_H
#define SKETCH_DISPLAY_H

#include <sketch_core.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GLYPH_WIDTH 5U
#define GLYPH_ADVANCE 6U
#define GLYPH_ASCENT 7U

/* After ASCII's printable letters. */
enum {
    GLYPH_UNKNOWN = 127,
    GLYPH_DEGREE,
    GLYPH_BLOCK,
    GLYPH_RIGHT,
    GLYPH_LEFT,
    GLYPH_HEART
};

/* The top pixel is bit 0. */
uint8_t glyph_column(uint8_t glyph, uint8_t x);

static inline bool glyph_is_ascii(uint16_t letter) {
    return letter >= ' ' && letter < GLYPH_UNKNOWN;
}

/* A device has one display. False, with a note, if it is another's or of the other kind. */
bool display_claim(const void *owner, uint8_t kind, uint8_t width, uint8_t height);
void display_release(const void *owner);

#ifdef __cplusplus
}
#endif

#endif
