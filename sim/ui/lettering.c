#include "lettering.h"

#include "base/status.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <math.h>

#define ELLIPSIS "\u2026"

enum {
    LARGEST_PIXELS = 320,
    LONGEST_LETTERS = 240,
    KEPT_FRAMES = 60,
};

typedef struct {
    SDL_Texture *texture;
    int width, height;
    uint32_t used_frame;
} rendered_t;

/* Mapped, since SDL_ttf would keep a file open for each size, and a resized window has hundreds. */
typedef struct {
    GMappedFile *file;
    int index; /* of the face among the file's */
} font_file_t;

static font_file_t font_files[FACE_COUNT];
static TTF_Font *fonts[FACE_COUNT][LARGEST_PIXELS + 1];

static font_file_t find_font(FcConfig *config, const char *wanted) {
    FcPattern *pattern = FcNameParse((const FcChar8 *)wanted);
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result = FcResultNoMatch;
    FcPattern *match = FcFontMatch(config, pattern, &result);
    FcPatternDestroy(pattern);
    font_file_t found = {0};
    FcChar8 *path = NULL;
    if (match != NULL && FcPatternGetString(match, FC_FILE, 0, &path) == FcResultMatch) {
        found.file = g_mapped_file_new((const char *)path, FALSE, NULL);
        FcPatternGetInteger(match, FC_INDEX, 0, &found.index);
    }
    g_clear_pointer(&match, FcPatternDestroy);
    return found;
}

static TTF_Font *font_of(face_t face, int pixels) {
    TTF_Font **font = &fonts[face][pixels];
    GMappedFile *file = font_files[face].file;
    if (*font != NULL || file == NULL) {
        return *font;
    }
    SDL_RWops *bytes =
        SDL_RWFromConstMem(g_mapped_file_get_contents(file), (int)g_mapped_file_get_length(file));
    *font = TTF_OpenFontIndexRW(bytes, SDL_TRUE, pixels, font_files[face].index);
    if (*font != NULL) {
        TTF_SetFontHinting(*font, TTF_HINTING_LIGHT_SUBPIXEL);
    }
    return *font;
}

bool lettering_open(GError **error) {
    static const char *const WANTED[FACE_COUNT] = {"Inter,sans-serif", "Inter,sans-serif:semibold",
                                                   "DejaVu Sans Mono,monospace"};
    bool found = TTF_Init() == 0;
    for (face_t face = FACE_PLAIN; face < FACE_COUNT && found; face++) {
        font_files[face] = find_font(NULL, WANTED[face]);
        found = font_of(face, 12) != NULL;
    }
    FcFini();
    if (!found) {
        lettering_close();
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH,
                    "found no font; install Debian's fonts-inter and fonts-dejavu-core");
    }
    return found;
}

void lettering_close(void) {
    for (face_t face = FACE_PLAIN; face < FACE_COUNT; face++) {
        for (int pixels = 0; pixels <= LARGEST_PIXELS; pixels++) {
            g_clear_pointer(&fonts[face][pixels], TTF_CloseFont);
        }
        g_clear_pointer(&font_files[face].file, g_mapped_file_unref);
    }
    TTF_Quit();
}

static void free_rendered(void *data) {
    rendered_t *rendered = data;
    g_clear_pointer(&rendered->texture, SDL_DestroyTexture);
    g_free(rendered);
}

static char *shorten(TTF_Font *font, const char *text, int room) {
    glong length = g_utf8_strlen(text, -1);
    int fitting = (int)MIN(length, LONGEST_LETTERS);
    g_autofree char *start = g_utf8_substring(text, 0, fitting);
    if (room > 0) {
        TTF_MeasureUTF8(font, start, room, NULL, &fitting);
    }
    if (fitting >= length) {
        return g_steal_pointer(&start);
    }
    g_autofree char *kept = g_utf8_substring(text, 0, MAX(fitting - 2, 0));
    return g_strconcat(kept, ELLIPSIS, NULL);
}

static const rendered_t *render(canvas_t *canvas, pen_t pen, const char *text) {
    float scale = canvas->transform.scale;
    int pixels = CLAMP((int)lroundf(pen.size * scale), 4, LARGEST_PIXELS);
    int room = pen.room != 0 ? MAX((int)(pen.room * scale), 1) : 0;
    if (canvas->texts == NULL) {
        canvas->texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_rendered);
    }
    g_autofree char *key = g_strdup_printf("%d %d %d %s", pen.face, pixels, room, text);
    rendered_t *rendered = g_hash_table_lookup(canvas->texts, key);
    if (rendered == NULL) {
        rendered = g_new0(rendered_t, 1);
        g_hash_table_insert(canvas->texts, g_steal_pointer(&key), rendered);
        TTF_Font *font = font_of(pen.face, pixels);
        g_autofree char *shown = font != NULL ? shorten(font, text, room) : NULL;
        SDL_Surface *surface =
            shown != NULL ? TTF_RenderUTF8_Blended(font, shown, (SDL_Color){255, 255, 255, 255})
                          : NULL;
        if (surface != NULL) {
            *rendered = (rendered_t){SDL_CreateTextureFromSurface(canvas->renderer, surface),
                                     surface->w, surface->h, 0};
            SDL_FreeSurface(surface);
        }
    }
    rendered->used_frame = canvas->frame;
    return rendered;
}

float letter_width(canvas_t *canvas, pen_t pen, const char *text) {
    return (float)render(canvas, pen, text)->width / canvas->transform.scale;
}

float letter(canvas_t *canvas, point_t at, pen_t pen, const char *text) {
    const rendered_t *rendered = render(canvas, pen, text);
    if (rendered->texture != NULL) {
        point_t pixel = canvas_to_pixels(canvas, at);
        SDL_Rect place = {(int)lroundf(pixel.x - (float)(rendered->width * (int)pen.align) / 2),
                          (int)lroundf(pixel.y - (float)rendered->height / 2), rendered->width,
                          rendered->height};
        canvas_flush(canvas);
        SDL_SetTextureColorMod(rendered->texture, pen.color.r, pen.color.g, pen.color.b);
        SDL_SetTextureAlphaMod(rendered->texture, pen.color.a);
        SDL_RenderCopy(canvas->renderer, rendered->texture, NULL, &place);
    }
    return (float)rendered->width / canvas->transform.scale;
}

float letter_format(canvas_t *canvas, point_t at, pen_t pen, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return letter(canvas, at, pen, valid);
}

static gboolean is_stale(void *key, void *rendered, void *canvas) {
    (void)key;
    return ((const canvas_t *)canvas)->frame - ((const rendered_t *)rendered)->used_frame >
           KEPT_FRAMES;
}

void lettering_sweep(canvas_t *canvas) {
    if (canvas->texts != NULL && canvas->frame % KEPT_FRAMES == 0) {
        g_hash_table_foreach_remove(canvas->texts, is_stale, canvas);
    }
}
