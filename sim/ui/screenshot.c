/* All the panes in one picture, drawn by SDL's software renderer. */
#include "layout.h"

#include "base/status.h"

#include <png.h>

#define DENSITY 1.25F

enum {
    /* That renderer rounds corners to whole pixels, so it draws larger and the result is averaged.
     */
    OVERSAMPLING = 3,
    BORDER = 16,
    CHANNELS = 3,
};

static void shrink_into(const SDL_Surface *large, SDL_Surface *picture, SDL_Rect place) {
    for (int y = 0; y < place.h; y++) {
        uint8_t *out = (uint8_t *)picture->pixels + (ptrdiff_t)(place.y + y) * picture->pitch +
                       (ptrdiff_t)place.x * CHANNELS;
        for (int x = 0; x < place.w; x++) {
            uint32_t sums[CHANNELS] = {0};
            for (int sample = 0; sample < OVERSAMPLING * OVERSAMPLING; sample++) {
                const char *row =
                    (const char *)large->pixels +
                    (ptrdiff_t)(y * OVERSAMPLING + sample / OVERSAMPLING) * large->pitch;
                uint32_t pixel =
                    ((const uint32_t *)(const void *)row)[x * OVERSAMPLING + sample % OVERSAMPLING];
                for (int channel = 0; channel < CHANNELS; channel++) {
                    sums[channel] += pixel >> (16 - 8 * channel) & 0xFF;
                }
            }
            for (int channel = 0; channel < CHANNELS; channel++) {
                *out++ = (uint8_t)(sums[channel] / (OVERSAMPLING * OVERSAMPLING));
            }
        }
    }
}

static bool draw_pane(stage_t *stage, placement_t placement, SDL_Surface *picture) {
    SDL_Surface *large = SDL_CreateRGBSurfaceWithFormat(0, placement.pixels.w * OVERSAMPLING,
                                                        placement.pixels.h * OVERSAMPLING, 32,
                                                        SDL_PIXELFORMAT_XRGB8888);
    SDL_Renderer *renderer = large != NULL ? SDL_CreateSoftwareRenderer(large) : NULL;
    if (renderer != NULL) {
        pane_t pane;
        pane_open(&pane, stage, placement.device, renderer);
        do {
            stage->wants_frame = false;
            pane_draw(&pane, large->w, large->h, DENSITY * OVERSAMPLING);
        } while (stage->wants_frame);
        SDL_RenderPresent(renderer);
        shrink_into(large, picture, placement.pixels);
        pane_close(&pane);
        SDL_DestroyRenderer(renderer);
    }
    SDL_FreeSurface(large);
    return renderer != NULL;
}

static SDL_Surface *draw_picture(stage_t *stage) {
    layout_t layout = layout_windows(
        stage->host->view, (SDL_Rect){0, 0, 2560, stage->host->opens_timeline ? 1940 : 1440},
        DENSITY, 0, stage->host->opens_timeline);
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(
        0, layout.bounds.w + 2 * BORDER, layout.bounds.h + 2 * BORDER, 24, SDL_PIXELFORMAT_RGB24);
    if (picture == NULL) {
        return NULL;
    }
    SDL_FillRect(picture, NULL,
                 SDL_MapRGB(picture->format, COLOR_DESK.r, COLOR_DESK.g, COLOR_DESK.b));
    for (uint32_t i = 0; i < layout.count; i++) {
        layout.windows[i].pixels.x += BORDER - layout.bounds.x;
        layout.windows[i].pixels.y += BORDER - layout.bounds.y;
        if (!draw_pane(stage, layout.windows[i], picture)) {
            SDL_FreeSurface(picture);
            return NULL;
        }
    }
    return picture;
}

bool ui_screenshot(const ui_host_t *host, uint64_t now_us, FILE *file, GError **error) {
    if (!lettering_open(error)) {
        return false;
    }
    stage_t stage = stage_new(host, journal_end_us(history_journal(host->history)));
    stage_seek(&stage, now_us);
    stage_look(&stage);
    SDL_Surface *picture = draw_picture(&stage);
    lettering_close();
    if (picture == NULL) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "cannot draw the screenshot: %s",
                    SDL_GetError());
        return false;
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)picture->w,
                       .height = (png_uint_32)picture->h,
                       .format = PNG_FORMAT_RGB};
    bool written =
        png_image_write_to_stdio(&image, file, 0, picture->pixels, picture->pitch, NULL) != 0;
    if (!written) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "cannot write the screenshot: %s",
                    image.message);
    }
    SDL_FreeSurface(picture);
    return written;
}
