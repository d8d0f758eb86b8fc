/* A push button. It does not bounce. Its traced state is one byte: 1 while it is pressed. */
#pragma once

#include "world/device.h"

#define BUTTON_CLICK_US 50000U

typedef struct click click_t;
struct click {
    click_t *next;
    uint64_t hold_us;
};

typedef struct button_watcher button_watcher_t;
struct button_watcher {
    void (*moved)(button_watcher_t *watcher, bool is_pressed);
};

typedef struct {
    part_t part;
    uint8_t pressed;
    bool active_high;
    click_t *first, *last, *spare; /* those that wait their turn */
    alarm_t alarm;
    button_watcher_t *watcher; /* may be NULL */
} button_t;

button_t *button_add(device_t *device, const char *name, uint8_t pin, bool active_high);
/* Also ends any clicks under way. */
void button_set(button_t *button, bool pressed);
/* Presses for `hold_us`, then rests for BUTTON_CLICK_US. Clicks made meanwhile follow in turn. */
void button_click(button_t *button, uint64_t hold_us);
