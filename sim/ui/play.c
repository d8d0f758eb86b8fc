/* The open windows, and the pacing of the world by the wall clock. */
#include "sound.h"
#include "voice.h"
#include "window.h"

#include "base/status.h"

#include <string.h>

#define FRAME_US 16667
#define WORLD_SHARE_US 11000  /* of a frame, at most */
#define LONGEST_GAP_US 250000 /* after a longer hold-up the world does not catch up */

enum {
    TITLE_BAR = 36
};

typedef struct {
    stage_t stage;
    GPtrArray *windows;
    float density;
    layout_t layout;
    sound_t sound;
    voice_t voice;
    uint64_t frames;
    uint32_t takes, devices; /* as last seen */
    bool quit;
} desk_t;

bool ui_has_display(void) {
    const char *const names[] = {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"};
    bool named[G_N_ELEMENTS(names)];
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        named[i] = g_getenv(names[i]) != NULL && *g_getenv(names[i]) != '\0';
    }
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    /* SDL would capture a drag for the window with the keyboard, which may be another one. */
    SDL_SetHint(SDL_HINT_MOUSE_AUTO_CAPTURE, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if ((!named[0] && !named[1] && !named[2]) || SDL_VideoInit(NULL) != 0) {
        return false;
    }
    /* With no desktop to reach, SDL settles for a driver that shows nothing. */
    const char *driver = SDL_GetCurrentVideoDriver();
    bool shows = named[2] || strcmp(driver, "x11") == 0 || strcmp(driver, "wayland") == 0;
    SDL_VideoQuit();
    return shows;
}

static bool open_window(desk_t *desk, placement_t placement, GError **error) {
    window_t *window = window_open(&desk->stage, placement, desk->density, error);
    if (window != NULL) {
        g_ptr_array_add(desk->windows, window);
    }
    return window != NULL;
}

static bool open_first_windows(desk_t *desk, GError **error) {
    SDL_Rect screen = {0, 0, 1280, 720};
    SDL_GetDisplayUsableBounds(0, &screen);
    /* X11 does not say how small its pixels are; a tall screen has small ones. */
    desk->density = MAX(1, (float)screen.h / 1000);
    desk->layout =
        layout_windows(desk->stage.view, screen, desk->density, (int)(TITLE_BAR * desk->density),
                       desk->stage.host->opens_timeline);
    if (desk->stage.host->is_guest) {
        point_t size = pane_natural_size(desk->stage.view, desk->stage.host->guest);
        float scale = MIN(desk->density, (float)(screen.h - 2 * TITLE_BAR) / size.y);
        SDL_Rect middle = {SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, (int)(size.x * scale),
                           (int)(size.y * scale)};
        return open_window(desk, (placement_t){desk->stage.host->guest, middle}, error);
    }
    /* The first device comes last, and so has the keyboard. */
    uint32_t first = 0;
    bool opened = true;
    for (; opened && first < desk->layout.count && desk->layout.windows[first].device >= TIMELINE;
         first++) {
        opened = open_window(desk, desk->layout.windows[first], error);
    }
    for (uint32_t i = desk->layout.count; opened && i-- > first;) {
        opened = open_window(desk, desk->layout.windows[i], error);
    }
    return opened;
}

static void show_device(desk_t *desk, uint32_t device) {
    for (guint i = 0; i < desk->windows->len; i++) {
        const window_t *window = desk->windows->pdata[i];
        if (window->pane.device == device) {
            SDL_RestoreWindow(window->handle);
            SDL_RaiseWindow(window->handle);
            return;
        }
    }
    point_t size = pane_natural_size(desk->stage.view, device);
    SDL_Rect place = {SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                      (int)(size.x * desk->density), (int)(size.y * desk->density)};
    placement_t placement = {device, place};
    for (uint32_t i = 0; i < desk->layout.count; i++) {
        placement = desk->layout.windows[i].device == device ? desk->layout.windows[i] : placement;
    }
    open_window(desk, placement, NULL);
}

static void handle(desk_t *desk, const SDL_Event *event) {
    window_t *window = window_of_event(event);
    bool closes = window != NULL && event->type == SDL_WINDOWEVENT &&
                  event->window.event == SDL_WINDOWEVENT_CLOSE;
    bool is_ctrl_q = event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_q &&
                     (event->key.keysym.mod & KMOD_CTRL) != 0;
    if (event->type == SDL_QUIT || is_ctrl_q ||
        (closes && (window->pane.device == ARENA || desk->stage.host->is_guest ||
                    (desk->stage.view->hides_arena && window->pane.device != TIMELINE)))) {
        desk->quit = true;
    } else if (closes) {
        g_ptr_array_remove(desk->windows, window);
    } else if (event->type == SDL_MOUSEBUTTONUP && event->button.button == SDL_BUTTON_LEFT) {
        /* Wherever the pointer has got to. */
        for (guint i = 0; i < desk->windows->len; i++) {
            hands_release(&((window_t *)desk->windows->pdata[i])->pane);
        }
    } else if (window != NULL) {
        window_handle(window, event);
    }
    if (desk->stage.to_open != NO_DEVICE) {
        show_device(desk, desk->stage.to_open);
        desk->stage.to_open = NO_DEVICE;
    }
}

/* In slices, so that a world too heavy for its speed leaves the windows alive. */
static void advance(stage_t *stage, uint64_t target_us) {
    enum {
        SLICES = 16
    };
    const ui_host_t *host = stage->host;
    gint64 deadline_us = g_get_monotonic_time() + WORLD_SHARE_US;
    uint64_t slice_us = (uint64_t)(FRAME_US * stage_speed(stage)) / SLICES + 1;
    bool ended = false;
    do {
        uint64_t before_us = stage->present_us;
        stage->present_us = host->advance(host->context, MIN(target_us, before_us + slice_us));
        ended = host->ending(host->context) != NULL || stage->present_us == before_us;
    } while (stage->present_us < target_us && !ended &&
             (stage->paused || g_get_monotonic_time() < deadline_us));
    stage->behind = stage->present_us < target_us && !ended;
}

/* A live device needs answers all the time, so the world runs for all of a frame but the drawing.
 */
static void advance_live(stage_t *stage, gint64 drawing_us, uint64_t until_us) {
    const ui_host_t *host = stage->host;
    uint64_t share_us = (uint64_t)MAX(FRAME_US, MIN(drawing_us, LONGEST_GAP_US) + FRAME_US / 2);
    stage->present_us = host->advance(host->context, MIN(until_us, stage->present_us + share_us));
}

/* In the past only the cursor moves, and a world that can wait does. */
static void move_on(stage_t *stage, gint64 wall_us, gint64 drawing_us, uint64_t until_us) {
    const ui_host_t *host = stage->host;
    double passed_us =
        stage->paused ? 0 : (double)MIN(wall_us, LONGEST_GAP_US) * stage_speed(stage);
    uint64_t step_us = (uint64_t)passed_us + stage->step_us;
    stage->step_us = 0;
    if (host->is_live || host->is_guest) {
        advance_live(stage, drawing_us, until_us);
    } else {
        advance(stage, MIN(until_us, stage->present_us + (stage->is_past ? 0 : step_us)));
    }
    stage->now_us += stage->is_past ? step_us : 0;
}

/* True if there is something new to draw. The view is good again after it. */
static bool attend(desk_t *desk) {
    stage_t *stage = &desk->stage;
    const ui_host_t *host = stage->host;

    bool has_news = host->attend != NULL && host->attend(host->context);
    bool is_another = desk->takes != host->takes;
    if (is_another) {
        desk->takes = host->takes;
        stage->present_us = host->advance(host->context, 0);
        stage->chosen.number = 0;
        stage->paused &= !stage->is_resuming;
        stage->is_resuming = false;
    }
    stage_look(stage);
    for (guint i = 0;
         (is_another || stage->view->devices->len < desk->devices) && i < desk->windows->len; i++) {
        window_begin_anew(desk->windows->pdata[i]);
    }
    desk->devices = stage->view->devices->len;
    return has_news;
}

static void draw_frame(desk_t *desk, bool is_still) {
    stage_t *stage = &desk->stage;
    sound_update(&desk->sound, stage->view, is_still);
    if (!is_still) {
        voice_update(&desk->voice, stage->view, stage->now_us);
    }
    for (guint i = 0; i < desk->windows->len; i++) {
        window_draw(desk->windows->pdata[i]);
    }
    desk->frames++;
}

/* With a limit, because a signal's quit event does not wake this, joined programs must hear from
 * the world, and files may be saved. */
static void await_event(desk_t *desk) {
    const ui_host_t *host = desk->stage.host;
    for (bool has_news = false; !has_news && SDL_WaitEventTimeout(NULL, 100) == 0;) {
        host->advance(host->context, desk->stage.present_us);
        has_news = attend(desk);
    }
}

static void run_frames(desk_t *desk, uint64_t until_us) {
    stage_t *stage = &desk->stage;
    const ui_host_t *host = stage->host;
    gint64 last_us = g_get_monotonic_time();
    gint64 advanced_us = last_us;
    gint64 due_us = last_us;
    while (!desk->quit) {
        gint64 start_us = g_get_monotonic_time();
        move_on(stage, start_us - last_us, start_us - advanced_us, until_us);
        last_us = start_us;
        advanced_us = g_get_monotonic_time();
        stage->wants_frame = attend(desk);
        bool ended = host->ending(host->context) != NULL && !stage->is_past;
        if (stage->present_us >= until_us ||
            (ended && (until_us != UI_UNTIL_CLOSED || host->is_guest))) {
            return;
        }
        draw_frame(desk, stage->paused || ended);
        due_us = MAX(due_us + FRAME_US, start_us);
        g_usleep((gulong)MAX(due_us - g_get_monotonic_time(), 0));
        if (((stage->paused && !host->is_live) || ended) && !stage->wants_frame) {
            await_event(desk);
            last_us = g_get_monotonic_time();
        }
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            handle(desk, &event);
        }
    }
}

static void tell_frame_rate(const desk_t *desk, gint64 passed_us) {
    SDL_RendererInfo renderer = {.name = "?"};
    SDL_GetRendererInfo(((const window_t *)desk->windows->pdata[0])->renderer, &renderer);
    printf("%.1f frames a second by SDL's %s renderer, at %.2f times real time\n",
           (double)desk->frames * G_USEC_PER_SEC / (double)passed_us, renderer.name,
           (double)desk->stage.now_us / (double)passed_us);
}

bool ui_play(const ui_host_t *host, uint64_t until_us, GError **error) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "cannot open the display: %s",
                    SDL_GetError());
        return false;
    }
    bool opened = lettering_open(error);
    if (opened) {
        desk_t desk = {
            .stage = stage_new(host, host->advance(host->context, 0)),
            .windows = g_ptr_array_new_with_free_func((GDestroyNotify)window_close),
        };
        opened = open_first_windows(&desk, error);
        desk.takes = host->takes;
        desk.stage.paused = host->starts_paused;
        stage_seek(&desk.stage, host->starts_in_past ? host->start_us : UINT64_MAX);
        gint64 start_us = g_get_monotonic_time();
        if (opened) {
            run_frames(&desk, until_us);
        }
        if (opened && host->tells_frame_rate) {
            tell_frame_rate(&desk, g_get_monotonic_time() - start_us);
        }
        sound_close(&desk.sound);
        voice_close(&desk.voice);
        g_ptr_array_unref(desk.windows);
        lettering_close();
    }
    SDL_Quit();
    return opened;
}
