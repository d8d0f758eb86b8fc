/* The windows: one for each device, and the arena. They draw the view, and hand a person's input to
 * the host. Nothing here can reach the world. */
#pragma once

#include "record/history.h"
#include "view/input.h"
#include "view/view.h"

#include <stdio.h>

/* How the world is to be run again from time 0. */
typedef struct {
    uint64_t time_us; /* at which it then stands */
    bool keeps_later_inputs, spares;
    input_t spared;
} resumption_t;

typedef struct {
    const char *title;
    /* These change, and `takes` with them, only within `attend`. */
    const view_t *view; /* of the present */
    history_t *history; /* NULL for a guest */
    decoder_t decoder;
    uint32_t takes;
    void *context;
    /* Brings the world and the view to that time, or to their end. Returns the time reached. */
    uint64_t (*advance)(void *context, uint64_t until_us);
    void (*input)(void *context, const input_t *input);
    /* Why the run has ended, or NULL while it goes on. */
    const char *(*ending)(void *context);
    const char *(*notice)(void *context); /* for the arena meanwhile, or NULL */
    void (*inspect)(void *context,
                    uint32_t device); /* puts its variables in the view; may be NULL */
    /* Only with a history: */
    bool (*attend)(void *context); /* to its own business; true if there is something new to draw */
    bool (*resume)(void *context, const resumption_t *resumption);
    void (*save_test)(void *context, uint64_t end_us);
    void (*tell)(void *context, const char *text); /* makes it the notice for a while */
    bool opens_timeline, starts_in_past, starts_paused;
    uint64_t start_us; /* if it starts in the past */

    bool tells_frame_rate; /* on standard output, at the end */
    bool is_live;          /* `advance` keeps to the wall clock itself, and cannot be paused */
    bool is_guest;         /* of a world elsewhere: only the window of the device `guest` opens */
    uint32_t guest;
} ui_host_t;

#define UI_UNTIL_CLOSED UINT64_MAX

bool ui_has_display(void);
/* Plays in step with the wall clock, until the arena is closed or the world is at `until_us`. */
bool ui_play(const ui_host_t *host, uint64_t until_us, GError **error);
/* Draws all the windows into one PNG file. Needs no display. */
bool ui_screenshot(const ui_host_t *host, uint64_t now_us, FILE *file, GError **error);
