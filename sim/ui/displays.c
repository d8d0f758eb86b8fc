/* OLEDs, LCDs, terminals and screens. */
#include "widgets.h"

#include "parts/display.h"
#include "parts/screen.h"

#include <math.h>
#include <string.h>

#define MONO_WIDTH 0.602F /* of a letter, by the font's size */
#define OLED_LIGHT RGB(0x8fdcff)

static void draw_bits(canvas_t *canvas, const uint8_t *columns, uint8_t count, box_t row,
                      color_t ink) {
    point_t pixel = {row.width / (float)count, row.height / 8};
    for (int x = 0; x < count; x++) {
        for (int y = 0; y < 8; y++) {
            if ((columns[x] >> y & 1) != 0) {
                canvas_square(canvas,
                              (box_t){row.x + (float)x * pixel.x, row.y + (float)y * pixel.y,
                                      pixel.x, pixel.y},
                              ink);
            }
        }
    }
}

static void draw_rows(pane_t *pane, const uint8_t *state, box_t box) {
    const color_t grounds[] = {[DISPLAY_OLED] = RGB(0x020408),
                               [DISPLAY_LCD] = RGB(0x1f49c8),
                               [DISPLAY_TERMINAL] = RGB(0x07080c)};
    const color_t inks[HAL_STYLE_INVERSE] = {COLOR_TEXT,    COLOR_DIM,    COLOR_BAD,  COLOR_GOOD,
                                             COLOR_WARNING, COLOR_ACCENT, COLOR_TEXT, COLOR_TEXT};
    canvas_t *canvas = &pane->canvas;
    display_desc_t desc;
    memcpy(&desc, state, sizeof desc);
    uint8_t look = display_look(desc);
    canvas_box(canvas, box, 4, 0, grounds[look]);
    box = box_around(box_centre(box), box.width - 10, box.height - 8);
    float height = box.height / (float)desc.rows;
    /* The font comes in whole pixels, and so do its letters' widths. */
    float size = MIN(floorf(box.width / (float)desc.columns * canvas->transform.scale) /
                         MONO_WIDTH / canvas->transform.scale,
                     height * 0.9F);
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t row = 0; row < desc.rows; row++) {
        const uint8_t *bytes = state + display_row_offset(desc, row);
        box_t place = {box.x, box.y + (float)row * height, box.width, height};
        color_t ink = look == DISPLAY_OLED
                          ? OLED_LIGHT
                          : inks[look == DISPLAY_LCD ? 0 : bytes[0] % HAL_STYLE_INVERSE];
        if (bytes[0] == DISPLAY_BITS) {
            float gap = look == DISPLAY_LCD ? height / 9 : 0;
            draw_bits(canvas, bytes + 1, desc.width,
                      box_around(box_centre(place), place.width, height - gap), ink);
            continue;
        }
        if ((bytes[0] & HAL_STYLE_INVERSE) != 0) {
            canvas_square(canvas, place, ink);
            ink = grounds[look];
        }
        display_append_row(state, row, g_string_truncate(text, 0));
        letter(canvas, (point_t){box.x, box_centre(place).y},
               (pen_t){size, ink, FACE_MONO, ALIGN_LEFT, 0}, text->str);
    }
}

static void draw_screen_shape(pane_t *pane, const view_device_t *device, const hal_shape_t *shape) {
    canvas_t *canvas = &pane->canvas;
    box_t box = {shape->x, shape->y, shape->width, shape->height};
    color_t color = {shape->rgba[0], shape->rgba[1], shape->rgba[2], shape->rgba[3]};
    if (shape->sprite != 0) {
        if (device->sprites != NULL && device->sprites->pdata[shape->sprite] != NULL) {
            canvas_sprite(canvas, device->sprites->pdata[shape->sprite], box,
                          (shape->flags & HAL_SHAPE_MIRRORED) != 0, color);
        }
    } else if (shape->text[0] != '\0') {
        letter_format(canvas, (point_t){box.x, box_centre(box).y},
                      (pen_t){box.height * 0.85F, color, FACE_BOLD,
                              (shape->flags & HAL_SHAPE_CENTRED) != 0 ? ALIGN_CENTRE : ALIGN_LEFT,
                              0},
                      "%s", shape->text);
    } else if ((shape->flags & HAL_SHAPE_ROUND) != 0) {
        canvas_box(canvas, box, MIN(box.width, box.height) / 2, 0, color);
    } else {
        canvas_square(canvas, box, color);
    }
}

static void draw_screen(pane_t *pane, const view_device_t *device, const GByteArray *state,
                        box_t box) {
    canvas_t *canvas = &pane->canvas;
    screen_desc_t desc;
    memcpy(&desc, state->data, sizeof desc);
    float scale =
        MIN(box.width / (float)MAX(desc.width, 1), box.height / (float)MAX(desc.height, 1));
    box = box_around(box_centre(box), (float)desc.width * scale, (float)desc.height * scale);
    canvas_clip(canvas, &box);
    canvas_square(canvas, box, RGB(0));
    transform_t outer = canvas_enter(canvas, (point_t){box.x, box.y}, 0, scale);
    hal_shape_t shape;
    for (uint32_t offset = 0; screen_next_shape(state->data, state->len, &offset, &shape);) {
        draw_screen_shape(pane, device, &shape);
    }
    canvas->transform = outer;
    canvas_clip(canvas, NULL);
}

void display_part_draw(pane_t *pane, const view_device_t *device, const view_part_t *part,
                       box_t box) {
    if (part == NULL || part->state->len == 0 || pane->device == ARENA) {
        return;
    }
    if (part->kind == PART_DISPLAY) {
        draw_rows(pane, part->state->data, box);
    } else if (part->kind == PART_SCREEN) {
        draw_screen(pane, device, part->state, box);
    }
}

point_t display_part_size(const view_part_t *part, float width) {
    display_desc_t desc = {0};
    if (part->kind != PART_DISPLAY || part->state->len < sizeof desc) {
        return (point_t){width, width * 0.75F};
    }
    memcpy(&desc, part->state->data, sizeof desc);
    width = MIN(width, 16 * (float)desc.columns);
    return (point_t){width, width / (float)desc.columns *
                                    (display_look(desc) == DISPLAY_OLED ? 1.4F : 1.9F) *
                                    (float)desc.rows +
                                8};
}
