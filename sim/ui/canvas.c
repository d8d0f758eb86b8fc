#include "canvas.h"

#include <math.h>

#define TURN 6.2831853F

enum {
    MOST_POINTS = 260,
    MOST_SPRITES = 1024,
};

typedef struct {
    point_t points[MOST_POINTS];
    uint32_t count;
} path_t;

void canvas_open(canvas_t *canvas, SDL_Renderer *renderer) {
    *canvas = (canvas_t){
        .renderer = renderer,
        .vertices = g_array_new(FALSE, FALSE, sizeof(SDL_Vertex)),
        .indices = g_array_new(FALSE, FALSE, sizeof(int)),
        .sprites = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)g_bytes_unref,
                                         (GDestroyNotify)SDL_DestroyTexture),
    };
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
}

void canvas_close(canvas_t *canvas) {
    g_array_unref(canvas->vertices);
    g_array_unref(canvas->indices);
    g_hash_table_unref(canvas->sprites);
    g_clear_pointer(&canvas->texts, g_hash_table_unref);
}

void canvas_begin(canvas_t *canvas, float scale, color_t background) {
    canvas->frame++;
    canvas->transform = (transform_t){.scale = scale};
    SDL_SetRenderDrawColor(canvas->renderer, background.r, background.g, background.b, 255);
    SDL_RenderClear(canvas->renderer);
}

void canvas_flush(canvas_t *canvas) {
    if (canvas->indices->len > 0) {
        SDL_RenderGeometry(canvas->renderer, NULL, &g_array_index(canvas->vertices, SDL_Vertex, 0),
                           (int)canvas->vertices->len, &g_array_index(canvas->indices, int, 0),
                           (int)canvas->indices->len);
    }
    g_array_set_size(canvas->vertices, 0);
    g_array_set_size(canvas->indices, 0);
}

void canvas_clip(canvas_t *canvas, const box_t *box) {
    canvas_flush(canvas);
    box_t bounds = box != NULL ? canvas_bounds(canvas, *box) : (box_t){0};
    SDL_Rect pixels = {(int)bounds.x, (int)bounds.y, (int)bounds.width, (int)bounds.height};
    SDL_RenderSetClipRect(canvas->renderer, box != NULL ? &pixels : NULL);
}

point_t canvas_to_pixels(const canvas_t *canvas, point_t point) {
    const transform_t *transform = &canvas->transform;
    if (transform->angle != 0) {
        float cosine = cosf(transform->angle);
        float sine = sinf(transform->angle);
        point = (point_t){point.x * cosine + point.y * sine, point.y * cosine - point.x * sine};
    }
    return (point_t){transform->origin.x + point.x * transform->scale,
                     transform->origin.y + point.y * transform->scale};
}

box_t canvas_bounds(const canvas_t *canvas, box_t box) {
    point_t centre = canvas_to_pixels(canvas, box_centre(box));
    float cosine = fabsf(cosf(canvas->transform.angle)) * canvas->transform.scale;
    float sine = fabsf(sinf(canvas->transform.angle)) * canvas->transform.scale;
    return box_around(centre, box.width * cosine + box.height * sine,
                      box.width * sine + box.height * cosine);
}

transform_t canvas_enter(canvas_t *canvas, point_t at, float angle_deg, float scale) {
    transform_t outer = canvas->transform;
    canvas->transform = (transform_t){canvas_to_pixels(canvas, at), outer.scale * scale,
                                      outer.angle + angle_deg * TURN / 360};
    return outer;
}

/* ---- Triangles */

static int add_vertex(canvas_t *canvas, point_t pixel, color_t color) {
    SDL_Vertex vertex = {.position = {pixel.x, pixel.y},
                         .color = {color.r, color.g, color.b, color.a}};
    g_array_append_val(canvas->vertices, vertex);
    return (int)canvas->vertices->len - 1;
}

/* Fills between two rings of `count` vertices. */
static void join_rings(canvas_t *canvas, int inner, int outer, int count) {
    for (int i = 0; i < count; i++) {
        int next = (i + 1) % count;
        int corners[] = {inner + i, outer + i, outer + next, inner + i, outer + next, inner + next};
        g_array_append_vals(canvas->indices, corners, G_N_ELEMENTS(corners));
    }
}

static void fill_ring(canvas_t *canvas, int centre, int ring, int count) {
    for (int i = 0; i < count; i++) {
        int corners[] = {centre, ring + i, ring + (i + 1) % count};
        g_array_append_vals(canvas->indices, corners, G_N_ELEMENTS(corners));
    }
}

static int add_ring(canvas_t *canvas, const path_t *path, const point_t *outwards, float offset,
                    color_t color) {
    int first = (int)canvas->vertices->len;
    for (uint32_t i = 0; i < path->count; i++) {
        add_vertex(canvas,
                   (point_t){path->points[i].x + outwards[i].x * offset,
                             path->points[i].y + outwards[i].y * offset},
                   color);
    }
    return first;
}

static point_t edge_normal(point_t from, point_t to, float side) {
    float length = sqrtf((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
    float factor = length > 1e-4F ? side / length : 0;
    return (point_t){(to.y - from.y) * factor, (from.x - to.x) * factor};
}

/* How far each corner moves when the edges move out by one pixel. */
static void find_outwards(const path_t *path, point_t *outwards) {
    float area = 0;
    point_t start = path->points[0];
    for (uint32_t i = 1; i + 1 < path->count; i++) {
        point_t a = path->points[i];
        point_t b = path->points[i + 1];
        area += (a.x - start.x) * (b.y - start.y) - (b.x - start.x) * (a.y - start.y);
    }
    float side = area > 0 ? 1 : -1;
    point_t before = edge_normal(path->points[path->count - 1], start, side);
    for (uint32_t i = 0; i < path->count; i++) {
        point_t after = edge_normal(path->points[i], path->points[(i + 1) % path->count], side);
        float stretch = 1 / MAX(1 + before.x * after.x + before.y * after.y, 0.5F);
        outwards[i] = (point_t){(before.x + after.x) * stretch, (before.y + after.y) * stretch};
        before = after;
    }
}

/* Takes the path in points, and leaves it in pixels. */
static void draw_path(canvas_t *canvas, path_t *path, float outline, color_t color) {
    if (color.a == 0 || path->count < 3) {
        return;
    }
    point_t middle = {0};
    for (uint32_t i = 0; i < path->count; i++) {
        path->points[i] = canvas_to_pixels(canvas, path->points[i]);
        middle = point_between(middle, path->points[i], 1 / (float)(i + 1));
    }
    point_t outwards[MOST_POINTS];
    find_outwards(path, outwards);
    int count = (int)path->count;
    float half = outline > 0 ? MAX(outline * canvas->transform.scale, 1) / 2 : 0;
    int solid = add_ring(canvas, path, outwards, half - 0.5F, color);
    join_rings(canvas, solid, add_ring(canvas, path, outwards, half + 0.5F, faded(color, 0)),
               count);
    if (outline > 0) {
        int inner = add_ring(canvas, path, outwards, 0.5F - half, color);
        join_rings(canvas, inner, solid, count);
        join_rings(canvas, add_ring(canvas, path, outwards, -0.5F - half, faded(color, 0)), inner,
                   count);
    } else {
        fill_ring(canvas, add_vertex(canvas, middle, color), solid, count);
    }
}

/* ---- Shapes */

/* With enough steps to stay within a fifth of a pixel. */
static void add_arc(const canvas_t *canvas, path_t *path, point_t centre, float radius, float start,
                    float sweep) {
    float share = sweep / TURN;
    float wanted = share * 5 * sqrtf(radius * canvas->transform.scale);
    int steps = (int)ceilf(CLAMP(wanted, share * 6, share * 240));
    bool is_closed = share > 0.999F;
    for (int i = 0; i < (radius > 0 ? steps + !is_closed : 1); i++) {
        float angle = start + sweep * (float)i / (float)steps;
        path->points[path->count++] =
            (point_t){centre.x + radius * cosf(angle), centre.y + radius * sinf(angle)};
    }
}

void canvas_polygon(canvas_t *canvas, const point_t *points, uint32_t count, float outline,
                    color_t color) {
    path_t path;
    path.count = MIN(count, MOST_POINTS);
    memcpy(path.points, points, path.count * sizeof *points);
    draw_path(canvas, &path, outline, color);
}

void canvas_box(canvas_t *canvas, box_t box, float radius, float outline, color_t color) {
    if (box.width <= 0 || box.height <= 0) {
        return;
    }
    radius = MIN(radius, MIN(box.width, box.height) * 0.499F);
    path_t path;
    path.count = 0;
    for (int corner = 0; corner < 4; corner++) {
        point_t centre = {corner == 0 || corner == 3 ? box.x + box.width - radius : box.x + radius,
                          corner < 2 ? box.y + box.height - radius : box.y + radius};
        add_arc(canvas, &path, centre, radius, (float)corner * TURN / 4, TURN / 4);
    }
    draw_path(canvas, &path, outline, color);
}

void canvas_circle(canvas_t *canvas, point_t centre, float radius, float outline, color_t color) {
    path_t path;
    path.count = 0;
    add_arc(canvas, &path, centre, radius, 0, TURN);
    draw_path(canvas, &path, outline, color);
}

void canvas_taper(canvas_t *canvas, point_t from, float from_radius, point_t to, float to_radius,
                  color_t color) {
    float heading = atan2f(to.y - from.y, to.x - from.x);
    path_t path;
    path.count = 0;
    add_arc(canvas, &path, to, to_radius, heading - TURN / 4, TURN / 2);
    add_arc(canvas, &path, from, from_radius, heading + TURN / 4, TURN / 2);
    draw_path(canvas, &path, 0, color);
}

void canvas_line(canvas_t *canvas, point_t from, point_t to, float width, color_t color) {
    float radius = MAX(width, 1 / canvas->transform.scale) / 2;
    canvas_taper(canvas, from, radius, to, radius, color);
}

void canvas_shade(canvas_t *canvas, point_t tip, point_t left, point_t right, color_t tip_color,
                  color_t base_color) {
    int first = add_vertex(canvas, canvas_to_pixels(canvas, tip), tip_color);
    add_vertex(canvas, canvas_to_pixels(canvas, left), base_color);
    add_vertex(canvas, canvas_to_pixels(canvas, right), base_color);
    g_array_append_vals(canvas->indices, ((int[]){first, first + 1, first + 2}), 3);
}

void canvas_square(canvas_t *canvas, box_t box, color_t color) {
    point_t start = {box.x, box.y};
    point_t end = {box.x + box.width, box.y + box.height};
    canvas_shade(canvas, start, (point_t){end.x, start.y}, end, color, color);
    canvas_shade(canvas, start, (point_t){start.x, end.y}, end, color, color);
}

static SDL_Texture *texture_of(canvas_t *canvas, GBytes *rgba) {
    SDL_Texture *texture = g_hash_table_lookup(canvas->sprites, rgba);
    int side = (int)sqrt((double)g_bytes_get_size(rgba) / 4);
    if (texture == NULL &&
        (texture = SDL_CreateTexture(canvas->renderer, SDL_PIXELFORMAT_RGBA32,
                                     SDL_TEXTUREACCESS_STATIC, side, side)) != NULL) {
        SDL_UpdateTexture(texture, NULL, g_bytes_get_data(rgba, NULL), 4 * side);
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
        if (g_hash_table_size(canvas->sprites) == MOST_SPRITES) {
            g_hash_table_remove_all(canvas->sprites);
        }
        g_hash_table_insert(canvas->sprites, g_bytes_ref(rgba), texture);
    }
    return texture;
}

void canvas_sprite(canvas_t *canvas, GBytes *rgba, box_t box, bool is_mirrored, color_t tint) {
    SDL_Texture *texture = texture_of(canvas, rgba);
    box = canvas_bounds(canvas, box);
    /* Each edge is rounded by itself, so that neighbours meet. */
    SDL_Rect place = {(int)lroundf(box.x), (int)lroundf(box.y), 0, 0};
    place.w = (int)lroundf(box.x + box.width + 0.01F) - place.x;
    place.h = (int)lroundf(box.y + box.height + 0.01F) - place.y;
    canvas_flush(canvas);
    SDL_SetTextureColorMod(texture, tint.r, tint.g, tint.b);
    SDL_SetTextureAlphaMod(texture, tint.a);
    SDL_RenderCopyEx(canvas->renderer, texture, NULL, &place, 0, NULL,
                     is_mirrored ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
}

void canvas_glow(canvas_t *canvas, point_t centre, float radius, color_t color) {
    enum {
        RINGS = 6,
        SPOKES = 24
    };
    if (color.a == 0) {
        return;
    }
    point_t middle = canvas_to_pixels(canvas, centre);
    int inner = add_vertex(canvas, middle, color);
    for (int ring = 1; ring <= RINGS; ring++) {
        float share = (float)ring / RINGS;
        float reach = radius * canvas->transform.scale * share;
        int first = (int)canvas->vertices->len;
        for (int spoke = 0; spoke < SPOKES; spoke++) {
            float angle = TURN * (float)spoke / SPOKES;
            add_vertex(canvas,
                       (point_t){middle.x + reach * cosf(angle), middle.y + reach * sinf(angle)},
                       faded(color, (1 - share) * (1 - share)));
        }
        (ring == 1 ? fill_ring : join_rings)(canvas, inner, first, SPOKES);
        inner = first;
    }
}
