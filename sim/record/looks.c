/* One walk through the fields serves both directions. */
#include "looks.h"

#include "coding.h"

#include <math.h>

#define LARGEST 1e15F

enum {
    DEEPEST = 20,
    MOST_ITEMS = 1000000, /* in all arrays of a look */
};

typedef struct {
    GByteArray *out; /* NULL when unpacking */
    scanner_t in;
    GPtrArray *memory;
    uint32_t items;
} walk_t;

static void walk_bytes(walk_t *walk, void *field, size_t size) {
    const uint8_t *bytes = walk->out == NULL ? take_bytes(&walk->in, size) : NULL;
    if (walk->out != NULL) {
        g_byte_array_append(walk->out, field, (guint)size);
    } else if (bytes != NULL) {
        memcpy(field, bytes, size);
    }
}

static uint32_t walk_number(walk_t *walk, uint32_t number, uint32_t most) {
    if (walk->out != NULL) {
        append_number(walk->out, number);
        return number;
    }
    uint64_t taken = take_number(&walk->in);
    walk->in.has_failed |= taken > most;
    return taken <= most ? (uint32_t)taken : 0;
}

static void walk_float(walk_t *walk, float *number, float least, float most) {
    walk_bytes(walk, number, sizeof *number);
    walk->in.has_failed |= !(*number >= least && *number <= most);
}

static void walk_point(walk_t *walk, point_t *point) {
    walk_float(walk, &point->x, -1e4F, 1e4F);
    walk_float(walk, &point->y, -1e4F, 1e4F);
}

static void *new_memory(walk_t *walk, size_t size) {
    g_ptr_array_add(walk->memory, g_malloc0(MAX(size, 1)));
    return walk->memory->pdata[walk->memory->len - 1];
}

/* Its length plus 1, or 0 for none. */
static void walk_text(walk_t *walk, const char **text, bool is_needed) {
    uint32_t room = walk_number(walk, *text != NULL ? (uint32_t)strlen(*text) + 1 : 0, UINT16_MAX);
    if (walk->out == NULL && (room > 0 || is_needed)) {
        *text = new_memory(walk, room);
    }
    if (room > 0) {
        walk_bytes(walk, (char *)*text, room - 1);
        walk->in.has_failed |= !g_utf8_validate(*text, -1, NULL) && walk->out == NULL;
    }
}

/* Returns the items, which are new when unpacking. Each takes at least a byte. */
static void *walk_array(walk_t *walk, const void *items, uint32_t *count, size_t size) {
    size_t left = walk->out == NULL ? (size_t)(walk->in.end - walk->in.at) : 0;
    uint32_t most = (uint32_t)MIN(left, MOST_ITEMS - MIN(walk->items, MOST_ITEMS));
    *count = walk_number(walk, *count, walk->in.has_failed ? 0 : most);
    walk->items += *count;
    return walk->out != NULL ? (void *)items : *count > 0 ? new_memory(walk, *count * size) : NULL;
}

static void walk_lists(walk_t *walk, shape_t *shape) {
    shape_guard_t *guards = walk_array(walk, shape->guards, &shape->guard_count, sizeof *guards);
    for (uint32_t i = 0; i < shape->guard_count; i++) {
        walk_text(walk, &guards[i].name, true);
        walk_bytes(walk, &guards[i].low, sizeof guards[i].low);
        walk_bytes(walk, &guards[i].high, sizeof guards[i].high);
    }
    point_t *points = walk_array(walk, shape->points, &shape->point_count, sizeof *points);
    for (uint32_t i = 0; i < shape->point_count; i++) {
        walk_point(walk, &points[i]);
    }
    walk->in.has_failed |= shape->kind == SHAPE_POLYGON && shape->point_count < 3;
    shape->guards = guards;
    shape->points = points;
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by DEEPEST
static void walk_shape(walk_t *walk, shape_t *shape, int depth) {
    shape->kind = (shape_kind_t)walk_number(walk, shape->kind, SHAPE_CONFETTI);
    walk_point(walk, &shape->at);
    walk_point(walk, &shape->extent);
    walk_float(walk, &shape->radius, 0, 1e4F);
    walk_float(walk, &shape->end_radius, 0, 1e4F);
    walk_bytes(walk, &shape->color, sizeof shape->color);
    walk_bytes(walk, &shape->outline, sizeof shape->outline);
    walk_float(walk, &shape->outline_width, 0, 1e4F);
    walk_float(walk, &shape->angle_deg, -360, 360);
    walk_float(walk, &shape->scale, 0, 100);
    walk_float(walk, &shape->text_size, 0, 96);
    walk_float(walk, &shape->lasting_us, 0, LARGEST);
    shape->align = (align_t)walk_number(walk, shape->align, ALIGN_RIGHT);
    shape->bold = walk_number(walk, shape->bold, 1) != 0;
    shape->number = (int32_t)walk_number(walk, (uint32_t)shape->number, INT32_MAX);
    walk_text(walk, &shape->text, shape->kind == SHAPE_TEXT);
    walk_text(walk, &shape->source,
              shape->kind == SHAPE_PIXEL || shape->kind == SHAPE_BAR ||
                  shape->kind == SHAPE_DISPLAY);
    const char **const names[] = {&shape->key,  &shape->grip, &shape->across,
                                  &shape->down, &shape->turn, &shape->after};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        walk_text(walk, names[i], false);
    }
    walk_lists(walk, shape);
    walk->in.has_failed |= depth == DEEPEST || (shape->kind == SHAPE_BAR && shape->number == 0);
    shape_t *children = walk_array(walk, shape->children, &shape->child_count, sizeof *children);
    for (uint32_t i = 0; i < shape->child_count; i++) {
        walk_shape(walk, &children[i], depth + 1);
    }
    shape->children = children;
}

static void walk_look(walk_t *walk, look_t *look) {
    walk_text(walk, &look->kind, false);
    walk_text(walk, &look->hint, false);
    walk_point(walk, &look->size);
    walk->in.has_failed |= look->size.x < 1 || look->size.y < 1;
    walk_shape(walk, &look->drawing, 0);
    walk_shape(walk, &look->icon, 0);
    control_t *controls = walk_array(walk, look->controls, &look->control_count, sizeof *controls);
    for (uint32_t i = 0; i < look->control_count; i++) {
        walk_text(walk, &controls[i].key, true);
        walk_text(walk, &controls[i].label, true);
        controls[i].is_held = walk_number(walk, controls[i].is_held, 1) != 0;
    }
    look->controls = controls;
}

GByteArray *look_pack(const look_t *look) {
    walk_t walk = {.out = g_byte_array_new()};
    look_t copy = *look;
    walk_look(&walk, &copy);
    return walk.out;
}

look_t *look_unpack(const uint8_t *bytes, uint32_t size, GPtrArray *memory) {
    walk_t walk = {.in = {bytes, bytes + size, false}, .memory = memory};
    look_t *look = new_memory(&walk, sizeof *look);
    walk_look(&walk, look);
    return walk.in.has_failed ? NULL : look;
}
