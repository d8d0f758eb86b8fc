#include "desktop.h"

#include <signal.h>

static background_t server;

static int open_screen(void **state, int height) {
    int result = enter_scratch_folder(state);
    g_autofree char *command =
        g_strdup_printf("Xvfb -displayfd 1 -screen 0 1600x%dx24 -nolisten tcp -noreset", height);
    start(&server, command);
    g_autofree char *display = g_strconcat(":", await(&server, ""), NULL);
    g_setenv("DISPLAY", display, TRUE);
    g_setenv("SDL_AUDIODRIVER", "dummy", TRUE);
    /* The X and GL libraries keep memory to the end. */
    g_setenv("ASAN_OPTIONS", "exitcode=99:detect_leaks=0", TRUE);
    return result;
}

int open_desktop(void **state) {
    return open_screen(state, 900);
}

int open_tall_desktop(void **state) {
    return open_screen(state, 1000);
}

int close_desktop(void **state) {
    stop(&server, SIGTERM);
    return leave_scratch_folder(state);
}
