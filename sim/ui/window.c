#include "window.h"

#include "base/status.h"
#include "table.h"

#define SELF "hexbench"

static char *title_of(const stage_t *stage, uint32_t device) {
    const char *name = device < stage->host->view->devices->len
                           ? view_device(stage->host->view, device)->name
                           : "gone";
    return g_strconcat(device == ARENA      ? "arena"
                       : device == TIMELINE ? "timeline"
                                            : name,
                       " - hexbench", NULL);
}

void window_begin_anew(window_t *window) {
    g_autofree char *title = title_of(window->pane.stage, window->pane.device);
    SDL_SetWindowTitle(window->handle, title);
    pane_forget(&window->pane);
}

window_t *window_open(stage_t *stage, placement_t placement, float density, GError **error) {
    g_autofree char *title = title_of(stage, placement.device);
    SDL_Rect place = placement.pixels;
    SDL_Window *handle =
        SDL_CreateWindow(title, place.x, place.y, place.w, place.h,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
    SDL_Renderer *renderer = handle != NULL ? SDL_CreateRenderer(handle, -1, 0) : NULL;
    if (renderer == NULL) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "cannot open a window: %s",
                    SDL_GetError());
        g_clear_pointer(&handle, SDL_DestroyWindow);
        return NULL;
    }
    window_t *window = g_new(window_t, 1);
    *window = (window_t){.handle = handle, .renderer = renderer, .density = density};
    pane_open(&window->pane, stage, placement.device, renderer);
    SDL_SetWindowData(handle, SELF, window);
    SDL_SetWindowMinimumSize(handle, 120, 120);
    SDL_ShowWindow(handle);
    return window;
}

void window_close(window_t *window) {
    hands_release(&window->pane);
    hands_let_keys_go(&window->pane);
    pane_close(&window->pane);
    SDL_DestroyRenderer(window->renderer);
    SDL_DestroyWindow(window->handle);
    g_free(window);
}

/* Some desktops count a window's size in units larger than its pixels. */
static float pixels_per_unit(const window_t *window) {
    int pixels = 0;
    int units = 0;
    SDL_GetRendererOutputSize(window->renderer, &pixels, NULL);
    SDL_GetWindowSize(window->handle, &units, NULL);
    return (float)pixels / (float)MAX(units, 1);
}

void window_draw(window_t *window) {
    if ((SDL_GetWindowFlags(window->handle) & SDL_WINDOW_MINIMIZED) != 0) {
        return;
    }
    table_tick(&window->pane);
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(window->renderer, &width, &height);
    pane_draw(&window->pane, width, height, window->density * pixels_per_unit(window));
    SDL_RenderPresent(window->renderer);
}

window_t *window_of_event(const SDL_Event *event) {
    Uint32 id = 0;
    switch (event->type) {
    case SDL_WINDOWEVENT:
        id = event->window.windowID;
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        id = event->key.windowID;
        break;
    case SDL_TEXTINPUT:
        id = event->text.windowID;
        break;
    case SDL_MOUSEMOTION:
        id = event->motion.windowID;
        break;
    case SDL_MOUSEBUTTONDOWN:

        id = event->button.windowID;
        break;
    case SDL_MOUSEWHEEL:
        id = event->wheel.windowID;
        break;
    default:
        return NULL;
    }
    SDL_Window *handle = SDL_GetWindowFromID(id);
    return handle != NULL ? SDL_GetWindowData(handle, SELF) : NULL;
}

static void point_mouse(window_t *window, int x, int y) {
    float factor = pixels_per_unit(window);
    window->pane.mouse = (point_t){(float)x * factor, (float)y * factor};
}

static const char *key_name(SDL_Keysym key) {
    /* Digits go by their place, since some layouts need Shift for them. */
    bool is_digit = (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0) ||
                    (key.scancode >= SDL_SCANCODE_KP_1 && key.scancode <= SDL_SCANCODE_KP_0);
    const char *name = is_digit ? SDL_GetScancodeName(key.scancode) : SDL_GetKeyName(key.sym);
    return is_digit ? name + strlen(name) - 1 : name;
}

void window_handle(window_t *window, const SDL_Event *event) {
    pane_t *pane = &window->pane;
    bool is_key = event->type == SDL_KEYDOWN || event->type == SDL_KEYUP;

    if (is_key && (event->key.repeat == 0 || pane->device == TIMELINE || pane->is_typing)) {
        bool is_shortcut = (event->key.keysym.mod & (KMOD_CTRL | KMOD_LALT | KMOD_GUI)) != 0;
        hands_key(pane, key_name(event->key.keysym), event->type == SDL_KEYDOWN && !is_shortcut);
    } else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT) {
        point_mouse(window, event->button.x, event->button.y);
        hands_press(pane, event->button.clicks);
    } else if (event->type == SDL_TEXTINPUT) {
        hands_type(pane, event->text.text);
    } else if (event->type == SDL_MOUSEMOTION) {
        point_mouse(window, event->motion.x, event->motion.y);
        hands_move(pane);
    } else if (event->type == SDL_MOUSEWHEEL) {
        hands_scroll(pane, event->wheel.preciseY, event->wheel.y);
    } else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_LEAVE) {
        pane->mouse = (point_t){-1, -1};
    } else if (event->type == SDL_WINDOWEVENT &&
               event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        hands_let_keys_go(pane);
    }
}
