/* A kind's drawing. */
#include "widgets.h"

#include <string.h>

static bool is_shown(const view_device_t *device, const shape_t *shape) {
    for (uint32_t i = 0; i < shape->guard_count; i++) {
        int32_t value = view_value_named(device, shape->guards[i].name);
        if (value < shape->guards[i].low || value > shape->guards[i].high) {
            return false;
        }
    }
    return true;
}

/* The shape's colour, lighter while the mouse is over something to click. */
static color_t offer_to_mouse(pane_t *pane, const view_device_t *device, const shape_t *shape,
                              box_t box) {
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
        g_string_append_printf(text, "%d", view_value_named(device, name));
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
    default:
        draw_text(pane, device, shape);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): the depth of groups is limited when they are made
void shapes_draw(pane_t *pane, const view_device_t *device, const shape_t *shape) {
    if (!is_shown(device, shape)) {
        return;
    }
    if (shape->kind != SHAPE_GROUP) {
        draw_leaf(pane, device, shape);
        return;
    }
    float angle_deg = shape->angle_deg;
    if (shape->source != NULL) {
        attitude_t attitude =
            view_attitude(view_part_named(device, shape->source), pane->stage->now_us);
        angle_deg += (float)(shape->number != 0 ? -attitude.roll_deg : attitude.pitch_deg);
    }
    transform_t outer = canvas_enter(&pane->canvas, shape->at, angle_deg, shape->scale);
    for (uint32_t i = 0; i < shape->child_count; i++) {
        shapes_draw(pane, device, &shape->children[i]);
    }
    pane->canvas.transform = outer;
}
