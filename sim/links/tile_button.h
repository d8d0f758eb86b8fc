/* How a tile turns its button into clicks and long presses. It samples every millisecond of its own
 * clock; here the samples are made up for when the button moves or firmware asks. */
#pragma once

#include "parts/button.h"

#include <hal/hal.h>

typedef struct {
    button_watcher_t watcher;
    const device_t *device;
    uint64_t sampled_ms;
    bool is_pressed;   /* the contact */
    bool is_down;      /* as reported */
    uint8_t steady_ms; /* still needed before the next edge */
    uint8_t events, presses, clicks;
    uint16_t window_ms, held_ms;
} tile_button_t;

void tile_button_attach(tile_button_t *button, device_t *device);
void tile_button_reset(tile_button_t *button);
/* Within a turn. Takes the events. */
void tile_button_read(tile_button_t *button, hal_tile_t *state);
