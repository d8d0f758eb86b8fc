#include "tile_button.h"

#define DEBOUNCE_MS 20
#define CLICK_WINDOW_MS 330 /* from the latest press */
#define LONG_MS 1200
#define LONG_LONG_MS 3000
#define LONGEST_MS 6000

static void take_edge(tile_button_t *button) {
    button->is_down = button->is_pressed;
    button->events |= button->is_down ? HAL_BUTTON_PRESSED : HAL_BUTTON_RELEASED;
    if (button->is_down) {
        button->presses = (uint8_t)MIN(button->presses + 1, UINT8_MAX);
        button->window_ms = CLICK_WINDOW_MS;
        button->held_ms = 0;
    }
}

static void close_window(tile_button_t *button) {
    if (!button->is_down && button->presses >= 3) {
        button->events |= HAL_BUTTON_MULTI_CLICKED;
        button->clicks = button->presses;
    } else if (!button->is_down) {
        button->events |= button->presses == 1 ? HAL_BUTTON_CLICKED : HAL_BUTTON_DOUBLE_CLICKED;
    }
    button->presses = 0;
}

static void sample(tile_button_t *button) {
    if (button->window_ms > 0 && --button->window_ms == 0) {
        close_window(button);
    }
    if (button->is_down && button->held_ms < LONGEST_MS) {
        button->held_ms++;
        button->events |= button->held_ms == LONG_MS ? HAL_BUTTON_LONG : 0;
        button->events |= button->held_ms >= LONG_LONG_MS ? HAL_BUTTON_LONG_LONG : 0;
        button->events |= button->held_ms == LONGEST_MS ? HAL_BUTTON_LONGEST : 0;
    }
    if (button->is_pressed == button->is_down) {
        button->steady_ms = (uint8_t)(button->steady_ms - (button->steady_ms > 0));
        return;
    }
    if (button->steady_ms == 0) {
        take_edge(button);
    }
    button->steady_ms = DEBOUNCE_MS;
}

/* Further samples would change nothing. */
static bool is_at_rest(const tile_button_t *button) {
    return button->window_ms == 0 && (!button->is_down || button->held_ms == LONGEST_MS) &&
           button->steady_ms == (button->is_pressed == button->is_down ? 0 : DEBOUNCE_MS);
}

static uint64_t clock_ms(const tile_button_t *button, uint64_t time_us) {
    return (time_us + (uint64_t)((int64_t)time_us / 1000 * button->device->drift_ppm / 1000)) /
           1000;
}

static void sample_until(tile_button_t *button, uint64_t time_us) {
    for (uint64_t now_ms = clock_ms(button, time_us);
         button->sampled_ms < now_ms && !is_at_rest(button); button->sampled_ms++) {
        sample(button);
    }
}

static void follow_contact(button_watcher_t *watcher, bool is_pressed) {
    tile_button_t *button = OWNER_OF(watcher, tile_button_t, watcher);
    uint64_t now_us = button->device->world->now_us;
    if (device_is_running(button->device)) {
        sample_until(button, now_us);
    }
    button->sampled_ms = MAX(button->sampled_ms, clock_ms(button, now_us));
    button->is_pressed = is_pressed;
}

void tile_button_attach(tile_button_t *button, device_t *device) {
    *button = (tile_button_t){.watcher.moved = follow_contact, .device = device};
    for (part_t *part = device->parts; part != NULL; part = part->next) {
        if (part->kind == PART_BUTTON) {
            ((button_t *)part)->watcher = &button->watcher;
            return;
        }
    }
}

void tile_button_reset(tile_button_t *button) {
    *button = (tile_button_t){
        .watcher = button->watcher, .device = button->device, .is_pressed = button->is_pressed};
}

void tile_button_read(tile_button_t *button, hal_tile_t *state) {
    if (UNLIKELY(!is_at_rest(button))) {
        /* It does not count while it has no power. */
        button->sampled_ms = MAX(button->sampled_ms, clock_ms(button, button->device->booted_us));
        sample_until(button, button->device->now_us);
    }
    state->button_events = button->events;
    state->clicks = button->clicks;
    state->is_down = button->is_down;
    button->events = 0;
}
