/* A kind's drawing. */
#include "widgets.h"

#include <math.h>
#include <string.h>

static bool is_shown(const pane_t *pane, const view_device_t *device, const shape_t *shape) {
    uint64_t changed_us = shape->after != NULL ? view_change_us(device, shape->after) : 0;
    if (shape->after != NULL &&
        (changed_us == 0 ||
         (double)pane->stage->now_us > (double)changed_us + (double)shape->lasting_us)) {
        return false;
    }
    for (uint32_t i = 0; i < shape->guard_count; i++) {
        int32_t value = view_value_named(device, shape->guards[i].name);
        if (value < shape->guards[i].low || value > shape->guards[i].high) {
            return false;
        }
    }
    return true;
}

static uint32_t number_of(const view_device_t *device, const char *name) {
    const view_part_t *part = name != NULL ? view_part_named(device, name) : NULL;
    return part != NULL ? part->number : NO_PART;
}

static float value_of(const view_device_t *device, const char *name) {
    return name != NULL ? (float)view_value_named(device, name) : 0;
}

/* The shape's colour, lighter while the mouse is over something to click. */
static color_t offer_to_mouse(pane_t *pane, const view_device_t *device, const shape_t *shape,
                              box_t box) {
    if (pane->device != ARENA && (shape->across != NULL || shape->down != NULL)) {
        widget_spot(pane, box,
                    (spot_t){.act = ACT_PLACE,
                             .device = device->index,
                             .number = number_of(device, shape->across),
                             .other = number_of(device, shape->down),
                             .extent = shape->extent});
    }
    const view_part_t *part = shape->grip != NULL ? view_part_named(device, shape->grip) : NULL;
    if (pane->device == ARENA || (shape->key == NULL && part == NULL)) {
        return shape->color;
    }
    spot_t spot = {.act = part != NULL ? ACT_GRIP : ACT_KEY,
                   .device = device->index,
                   .number = part != NULL ? part->number : 0,
                   .key = shape->key};
    bool is_lit = widget_spot(pane, box, spot) && (part == NULL || part->kind == PART_BUTTON);
    return is_lit ? blend(shape->color, COLOR_WHITE, 0.1F) : shape->color;
}

static void draw_text(pane_t *pane, const view_device_t *device, const shape_t *shape) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *at = shape->text; *at != '\0'; at++) {
        const char *end = *at == '{' ? strchr(at, '}') : NULL;
        if (end == NULL) {
            g_string_append_c(text, *at);
            continue;
        }
        g_autofree char *name = g_strndup(at + 1, (gsize)(end - at - 1));
        const view_part_t *part = view_part_named(device, name);
        if (part != NULL && (part->kind == PART_SPEECH || part->kind == PART_UART)) {
            part_state_append_text(part->kind, part->state->data, part->state->len, text);
        } else {
            g_string_append_printf(text, "%d", view_value_named(device, name));
        }
        at = end;
    }
    pen_t pen = {shape->text_size, shape->color, shape->bold ? FACE_BOLD : FACE_PLAIN, shape->align,
                 0};
    letter(&pane->canvas, shape->at, pen, text->str);
}

static void draw_polygon(canvas_t *canvas, const shape_t *shape) {
    transform_t outer = canvas_enter(canvas, shape->at, 0, 1);
    canvas_polygon(canvas, shape->points, shape->point_count, 0, shape->color);
    canvas_polygon(canvas, shape->points, shape->point_count, shape->outline_width, shape->outline);
    canvas->transform = outer;
}

/* Each flake's way follows from its number and the time alone. */
static void draw_confetti(pane_t *pane, box_t box) {
    const color_t colors[] = {COLOR_BAD, COLOR_GOOD, COLOR_WARNING, COLOR_ACCENT, COLOR_WHITE};
    double seconds = (double)pane->stage->now_us / 1e6;
    for (uint64_t i = 0; i < (uint64_t)MIN(box.width * box.height / 220, 400); i++) {
        double chances[3];
        for (uint64_t j = 0; j < G_N_ELEMENTS(chances); j++) {
            chances[j] = (double)draw_between(draw(i, j), 0, 1000) / 1000;
        }
        float fallen = (float)fmod(chances[0] + seconds * (0.25 + 0.3 * chances[1]), 1);
        float sway = 5 * sinf(9 * fallen + (float)i);
        transform_t outer =
            canvas_enter(&pane->canvas,
                         (point_t){box.x + 5 + (box.width - 10) * (float)chances[2] + sway,
                                   box.y + box.height * fallen},
                         700 * fallen + (float)i * 37, 1);
        canvas_box(&pane->canvas, box_around((point_t){0}, 6, 3), 0, 0,
                   colors[i % G_N_ELEMENTS(colors)]);
        pane->canvas.transform = outer;
    }
}

static void draw_leaf(pane_t *pane, const view_device_t *device, const shape_t *shape) {
    canvas_t *canvas = &pane->canvas;
    box_t box = {shape->at.x, shape->at.y, shape->extent.x, shape->extent.y};
    switch (shape->kind) {
    case SHAPE_RECT:
        canvas_box(canvas, box, shape->radius, 0, offer_to_mouse(pane, device, shape, box));
        canvas_box(canvas, box, shape->radius, shape->outline_width, shape->outline);
        break;
    case SHAPE_CIRCLE:
        box = box_around(shape->at, 2 * shape->radius, 2 * shape->radius);
        canvas_circle(canvas, shape->at, shape->radius, 0,
                      offer_to_mouse(pane, device, shape, box));
        canvas_circle(canvas, shape->at, shape->radius, shape->outline_width, shape->outline);
        break;
    case SHAPE_LINE:
        canvas_taper(canvas, shape->at, shape->radius, shape->extent, shape->end_radius,
                     shape->color);
        break;
    case SHAPE_POLYGON:
        draw_polygon(canvas, shape);
        break;
    case SHAPE_GLOW:
        canvas_glow(canvas, shape->at, shape->radius, shape->color);
        break;
    case SHAPE_PIXEL:
        widget_led(pane, shape->at, shape->radius,
                   view_pixel(view_part_named(device, shape->source), (uint32_t)shape->number - 1));
        break;
    case SHAPE_BAR:
        canvas_box(canvas, box, shape->radius, 0, faded(shape->color, 0.2F));
        box.width *=
            CLAMP((float)view_value_named(device, shape->source) / (float)shape->number, 0, 1);
        canvas_box(canvas, box, shape->radius, 0, shape->color);
        break;
    case SHAPE_DISPLAY:
        display_part_draw(pane, device, view_part_named(device, shape->source), box);
        break;
    case SHAPE_CONFETTI:
        draw_confetti(pane, box);
        break;
    default:
        draw_text(pane, device, shape);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): the depth of groups is limited when they are made
void shapes_draw(pane_t *pane, const view_device_t *device, const shape_t *shape) {
    if (!is_shown(pane, device, shape)) {
        return;
    }
    if (shape->kind != SHAPE_GROUP) {
        draw_leaf(pane, device, shape);
        return;
    }
    float angle_deg = shape->angle_deg + value_of(device, shape->turn);
    if (shape->source != NULL) {
        attitude_t attitude =
            view_attitude(view_part_named(device, shape->source), pane->stage->now_us);
        angle_deg += (float)(shape->number != 0 ? -attitude.roll_deg : attitude.pitch_deg);
    }
    transform_t outer = canvas_enter(&pane->canvas,
                                     (point_t){shape->at.x + value_of(device, shape->across),
                                               shape->at.y + value_of(device, shape->down)},
                                     angle_deg, shape->scale);
    for (uint32_t i = 0; i < shape->child_count; i++) {
        shapes_draw(pane, device, &shape->children[i]);
    }
    pane->canvas.transform = outer;
}
