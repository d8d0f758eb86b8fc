#include "button.h"

static void show_state(button_t *button) {
    device_drive_pin(button->part.device, button->part.pin,
                     (button->pressed != 0) == button->active_high);
    part_publish(&button->part, EVENT_INPUT, &button->pressed, sizeof button->pressed);
}

static void move(button_t *button, bool pressed) {
    if (button->pressed != pressed) {
        button->pressed = pressed;
        if (button->watcher != NULL) {
            button->watcher->moved(button->watcher, pressed);
        }
        show_state(button);
    }
}

static uint64_t take_click(button_t *button) {
    click_t *click = button->first;
    button->first = click->next;
    click->next = button->spare;
    button->spare = click;
    return click->hold_us;
}

static void go_on_clicking(alarm_t *alarm) {
    button_t *button = OWNER_OF(alarm, button_t, alarm);
    world_t *world = button->part.device->world;
    if (button->pressed) {
        move(button, false);
        agenda_set(&world->agenda, alarm, world->now_us + BUTTON_CLICK_US, RANK_PLAYER);
    } else if (button->first != NULL) {
        move(button, true);
        agenda_set(&world->agenda, alarm, world->now_us + take_click(button), RANK_PLAYER);
    }
}

button_t *button_add(device_t *device, const char *name, uint8_t pin, bool active_high) {
    button_t *button = part_add(device, sizeof *button, PART_BUTTON, name, pin);
    button->active_high = active_high;
    button->alarm.ring = go_on_clicking;
    show_state(button);
    return button;
}

void button_set(button_t *button, bool pressed) {
    alarm_cancel(&button->alarm);
    while (button->first != NULL) {
        take_click(button);
    }
    move(button, pressed);
}

void button_click(button_t *button, uint64_t hold_us) {
    click_t *click = button->spare != NULL ? button->spare
                                           : world_alloc(button->part.device->world, sizeof *click);
    button->spare = click->next;
    *click = (click_t){.hold_us = hold_us};
    *(button->first == NULL ? &button->first : &button->last->next) = click;
    button->last = click;
    if (!alarm_is_set(&button->alarm)) {
        go_on_clicking(&button->alarm);
    }
}
