/* A device that has no drawing: a row for each part. */
#include "table.h"
#include "widgets.h"

#include "parts/led.h"
#include "parts/sonar.h"

#include <math.h>

#define LABEL_WIDTH 120.0F
#define USUAL_HEIGHT 260.0F
#define TALLEST_ROW 64.0F
#define LOWEST_ROW 30.0F

enum {
    MOST_ROWS = 16,
    MOST_LED_ROWS = 3, /* more share one */
    MOST_PIXELS = 512,
};

static const view_part_t *part_at(const view_device_t *device, guint number) {
    return &g_array_index(device->parts, view_part_t, number);
}

static bool part_is_named(const view_part_t *part) {
    return !g_str_has_prefix(part->name, "pin");
}

const view_part_t *plain_button_of_key(const view_device_t *device, const char *key) {
    char digit = '1';
    for (guint i = 0; i < device->parts->len && digit <= '9'; i++) {
        if (part_at(device, i)->kind == PART_BUTTON && key[0] == digit++ && key[1] == '\0') {
            return part_at(device, i);
        }
    }
    return NULL;
}

static void draw_button(pane_t *pane, const view_device_t *device, const view_part_t *part,
                        box_t box, spot_t grip) {
    bool pressed = view_part_value(part) != 0;
    box_t face = {box.x, box_centre(box).y - 13, 110, 26};
    widget_button(pane, face, pressed ? "pressed" : "press", grip, pressed);
    for (char key[] = "1"; key[0] <= '9'; key[0]++) {
        if (plain_button_of_key(device, key) == part) {
            widget_keycap(pane, (point_t){face.x + face.width + 10, box_centre(box).y}, key);
        }
    }
}

static void draw_pixels(pane_t *pane, const view_part_t *part, box_t box) {
    uint32_t count = MIN(part->state->len / 3, MOST_PIXELS);
    float cell = 26;
    while (floorf(box.width / cell) * floorf(box.height / cell) < (float)count && cell > 2) {
        cell -= 0.5F;
    }
    uint32_t columns = (uint32_t)(box.width / cell);
    uint32_t rows = (count + columns - 1) / columns;
    float top = box_centre(box).y - cell * (float)rows / 2;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / columns;
        point_t centre = {box.x + cell * ((float)(i % columns) + 0.5F),
                          top + cell * ((float)row + 0.5F)};
        widget_led(pane, centre, cell * 0.3F, view_pixel(part, i));
    }
}

static void draw_imu(pane_t *pane, const view_part_t *part, box_t box, spot_t grip) {
    canvas_t *canvas = &pane->canvas;
    attitude_t attitude = view_attitude(part, pane->stage->now_us);
    float radius = box.height / 2 - 3;
    const double angles[] = {attitude.pitch_deg, 90 - attitude.roll_deg};
    widget_spot(pane, box, grip);
    for (int i = 0; i < 2; i++) {
        point_t centre = {box.x + radius + (float)i * (2 * radius + 8), box_centre(box).y};
        canvas_circle(canvas, centre, radius, 1, COLOR_EDGE);
        transform_t outer = canvas_enter(canvas, centre, (float)angles[i], 1);
        canvas_taper(canvas, (point_t){-radius / 2, 0}, 3, (point_t){radius - 3, 0}, 1,
                     COLOR_ACCENT);
        canvas->transform = outer;
    }
    letter_format(canvas, (point_t){box.x + 4 * radius + 20, box_centre(box).y},
                  (pen_t){SMALL_TEXT, COLOR_DIM, FACE_PLAIN, ALIGN_LEFT, 0},
                  "pitch %.0f\u00b0, roll %.0f\u00b0 (drag)", attitude.pitch_deg,
                  attitude.roll_deg);
}

static unsigned led_level(const view_part_t *part) {
    return part->state->len > 1 ? part->state->data[1] : view_part_value(part) != 0 ? LED_FULL : 0;
}

static color_t led_color(const view_part_t *part) {
    return blend(RGB(0), RGB(0xff5030), (float)led_level(part) / LED_FULL);
}

static void draw_servo(pane_t *pane, int32_t degrees, box_t box, pen_t pen) {
    canvas_t *canvas = &pane->canvas;
    float radius = MIN(box.height - 10, 24);
    point_t hub = {box.x + 24, box_centre(box).y + radius / 2 - 2};
    canvas_box(canvas, box_around(hub, 30, 12), 3, 0, COLOR_EDGE);
    transform_t outer = canvas_enter(canvas, hub, (float)degrees, 1);
    canvas_taper(canvas, (point_t){0, 0}, 4, (point_t){radius, 0}, 1.5F, COLOR_TEXT);
    canvas->transform = outer;
    letter_format(canvas, (point_t){box.x + 60, box_centre(box).y}, pen, "%d\u00b0", degrees);
}

static guint count_leds(const view_device_t *device) {
    guint count = 0;
    for (guint i = 0; i < device->parts->len; i++) {
        count += part_at(device, i)->kind == PART_LED && !part_is_named(part_at(device, i));
    }
    return count;
}

/* By pin, each over its number. */
static void draw_leds(pane_t *pane, const view_device_t *device, box_t box) {
    float step = MIN(30, box.width / (float)count_leds(device));
    point_t at = {box.x + step / 2, box_centre(box).y - 6};
    for (unsigned pin = 0; pin < HAL_PIN_COUNT; pin++) {
        for (guint i = 0; i < device->parts->len; i++) {
            const view_part_t *part = part_at(device, i);
            if (part->kind == PART_LED && part->pin == pin && !part_is_named(part)) {
                widget_led(pane, at, MIN(6, step / 3), led_color(part));
                letter_format(&pane->canvas, (point_t){at.x, at.y + 15},
                              (pen_t){10, COLOR_DIM, FACE_PLAIN, ALIGN_CENTRE, 0}, "%u", pin);
                at.x += step;
            }
        }
    }
}

static void draw_part(pane_t *pane, const view_device_t *device, const view_part_t *part,
                      box_t box) {
    spot_t grip = {.act = ACT_GRIP, .device = device->index, .number = part->number};
    pen_t pen = {BODY_TEXT, COLOR_TEXT, FACE_PLAIN, ALIGN_LEFT, 0};
    point_t left = {box.x, box_centre(box).y};
    int32_t value = view_part_value(part);
    switch (part->kind) {
    case PART_BUTTON:
        draw_button(pane, device, part, box, grip);
        break;
    case PART_PIXELS:
        draw_pixels(pane, part, box);
        break;
    case PART_IMU:
        draw_imu(pane, part, box, grip);
        break;
    case PART_LED:
        widget_led(pane, (point_t){left.x + 13, left.y}, 8, led_color(part));
        letter_format(&pane->canvas, (point_t){left.x + 36, left.y}, pen,
                      part->state->len > 1 ? "%u of 255"
                      : value != 0         ? "high"
                                           : "low",
                      led_level(part));
        break;
    case PART_SERVO:
        draw_servo(pane, value, box, pen);
        break;
    case PART_ANALOG:
        widget_slider(pane, (box_t){box.x, left.y - 12, box.width - 50, 24},
                      (float)value / HAL_ADC_MAX, grip);
        letter_format(&pane->canvas, (point_t){box.x + box.width - 40, left.y}, pen, "%d", value);
        break;
    case PART_SONAR:
        widget_slider(pane, (box_t){box.x, left.y - 12, box.width - 80, 24},
                      sqrtf((float)MIN(value, (int32_t)SONAR_FARTHEST_MM) / SONAR_FARTHEST_MM),
                      grip);
        letter_format(&pane->canvas, (point_t){box.x + box.width - 70, left.y}, pen, "%d mm",
                      value);
        break;
    case PART_PIEZO:
        widget_button(pane, (box_t){box.x, left.y - 13, 110, 26}, "hit", grip,
                      part->changed_us > 0 && pane->stage->now_us < part->changed_us + 200000);
        letter_format(&pane->canvas, (point_t){box.x + 122, left.y}, pen,
                      "%d; hardest in the middle", value);
        break;
    case PART_SPEAKER:
        pen.color = value != 0 ? COLOR_WARNING : COLOR_FAINT;
        letter_format(&pane->canvas, left, pen, value != 0 ? "%d Hz" : "silent", value);
        break;
    default: {
        g_autoptr(GString) text = g_string_new(NULL);
        narrate_part_state(part->kind, part->state->data, part->state->len, text);
        pen.room = box.width;
        letter(&pane->canvas, left, pen, text->str);
    }
    }
}

static const view_part_t *find_display(const view_device_t *device) {
    const view_part_t *screen = view_part_of_kind(device, PART_SCREEN);
    return screen != NULL ? screen : view_part_of_kind(device, PART_DISPLAY);
}

/* The part of each row. NULL stands for the LEDs, if they share one. */
static GPtrArray *list_rows(const view_device_t *device) {
    GPtrArray *rows = g_ptr_array_new();
    bool leds_share = count_leds(device) > MOST_LED_ROWS;
    if (leds_share) {
        g_ptr_array_add(rows, NULL);
    }
    for (guint i = 0; i < device->parts->len; i++) {
        const view_part_t *part = part_at(device, i);
        if (part != find_display(device) && part != monitor_port(device) &&
            !(leds_share && part->kind == PART_LED && !part_is_named(part))) {
            g_ptr_array_add(rows, (view_part_t *)part);
        }
    }
    return rows;
}

float plain_parts_height(const view_device_t *device, float width) {
    const view_part_t *display = find_display(device);
    g_autoptr(GPtrArray) parts = list_rows(device);
    float rows = (float)MIN(parts->len, MOST_ROWS);
    return display == NULL
               ? MAX(USUAL_HEIGHT, LOWEST_ROW * rows + MARGIN)
               : display_part_size(display, width - 2 * MARGIN).y + 2 * MARGIN + 36 * rows;
}

static void draw_row(pane_t *pane, const view_device_t *device, const view_part_t *part,
                     box_t row) {
    point_t left = {row.x, box_centre(row).y};
    box_t rest = {row.x + LABEL_WIDTH, row.y, row.width - LABEL_WIDTH, row.height};
    left.x += letter(&pane->canvas, left,
                     (pen_t){BODY_TEXT, COLOR_TEXT, FACE_BOLD, ALIGN_LEFT, LABEL_WIDTH - 44},
                     part != NULL ? part->name : "outputs");
    if (part == NULL) {
        draw_leds(pane, device, rest);
        return;
    }
    if (part->pin != NO_PIN && part_is_named(part)) {
        letter_format(&pane->canvas, left, (pen_t){11, COLOR_FAINT, FACE_PLAIN, ALIGN_LEFT, 0},
                      "  pin %u", part->pin);
    }
    draw_part(pane, device, part, rest);
}

void plain_parts_draw(pane_t *pane, const view_device_t *device, box_t box) {
    canvas_t *canvas = &pane->canvas;
    if (device->is_tile) {
        tile_draw_large(pane, device, box);
        return;
    }
    canvas_box(canvas, box, CORNER, 0, COLOR_WELL);
    const view_part_t *display = find_display(device);
    if (display != NULL) {
        point_t size = display_part_size(display, box.width - 2 * MARGIN);
        display_part_draw(pane, device, display,
                          (box_t){box_centre(box).x - size.x / 2, box.y + MARGIN, size.x, size.y});
        box = (box_t){box.x, box.y + size.y + MARGIN, box.width, box.height - size.y - MARGIN};
    }
    g_autoptr(GPtrArray) parts = list_rows(device);
    guint rows = MIN(parts->len, MOST_ROWS);
    pen_t dim = {SMALL_TEXT, COLOR_FAINT, FACE_PLAIN, ALIGN_CENTRE, 0};
    if (rows == 0) {
        letter(canvas, box_centre(box), dim,
               display != NULL ? "" : "Parts appear here when the firmware uses a pin.");
        return;
    }
    float height = MIN(TALLEST_ROW, (box.height - MARGIN) / (float)rows);
    for (guint i = 0; i < rows; i++) {
        box_t row = {box.x + MARGIN, box_centre(box).y + height * ((float)i - (float)rows / 2),
                     box.width - 2 * MARGIN, height};
        if (i + 1 == MOST_ROWS && parts->len > MOST_ROWS) {
            letter_format(canvas, box_centre(row), dim, "and %u more", parts->len - i);
        } else {
            draw_row(pane, device, parts->pdata[i], row);
        }
    }
}

void plain_icon_draw(pane_t *pane, const view_device_t *device) {
    if (device->is_tile) {
        /* The floor has turned the canvas already. */
        view_device_t upright = *device;
        upright.place.heading_deg = 0;
        tile_draw(pane, &upright, (point_t){0}, 26);
        return;
    }
    color_t light = RGB(0);
    for (guint i = device->parts->len; i-- > 0;) {
        const view_part_t *part = part_at(device, i);
        if (part->kind == PART_PIXELS) {
            light = view_pixel(part, 0);
        } else if (part->kind == PART_LED && view_part_value(part) != 0) {
            light = led_color(part);
        }
    }
    canvas_t *canvas = &pane->canvas;
    if (canvas->transform.scale < 0.5F * pane->scale) {
        color_t color =
            light.r + light.g + light.b > 0 ? blend(light, COLOR_WHITE, 0.25F) : COLOR_EDGE;
        canvas_box(canvas, box_around((point_t){0}, 36, 36), 0, 0, color);
        return;
    }
    canvas_box(canvas, box_around((point_t){0}, 36, 28), 6, 0, RGB(0x1f4d3f));
    canvas_box(canvas, (box_t){-12, -6, 12, 12}, 2, 0, COLOR_WELL);
    canvas_polygon(canvas, (point_t[]){{20, -5}, {26, 0}, {20, 5}}, 3, 0, COLOR_FAINT);
    widget_led(pane, (point_t){9, 0}, 4.5F, light);
}
