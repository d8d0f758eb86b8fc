/* What the mouse and the keys do. */
#include "table.h"
#include "timeline.h"
#include "widgets.h"

#include "parts/display.h"
#include "parts/sonar.h"

#include <math.h>
#include <string.h>

#define DEGREES_PER_POINT 0.9
/* On a piezo, in its middle and at its rim. */
#define HARDEST_CLICK 1100
#define SOFTEST_CLICK 120
#define STEP_US 10000U
#define DRAG_THRESHOLD_POINTS 3.0F

enum {
    SLOWEST_STEP = -9,
    FASTEST_STEP = 9,
};

static const view_part_t *held_part(const pane_t *pane) {
    return &g_array_index(view_device(pane->stage->view, pane->held.device)->parts, view_part_t,
                          pane->held.number);
}

/* What a terminal takes it for, or 0. */
static uint8_t terminal_key(const char *key) {
    static const char *const ARROWS[] = {"Up", "Down", "Left", "Right"};
    for (size_t i = 0; i < G_N_ELEMENTS(ARROWS); i++) {
        if (strcmp(key, ARROWS[i]) == 0) {
            return (uint8_t)(HAL_KEY_UP + i);
        }
    }
    if (strcmp(key, "Return") == 0) {
        return '\n';
    }
    return g_ascii_isalnum(key[0]) && key[1] == '\0' ? (uint8_t)g_ascii_tolower(key[0]) : 0;
}

/* A tap on a touchpad can begin and end within one frame, and so take none of the world's time. */
static void send_button(stage_t *stage, uint32_t device, uint32_t part, bool down) {
    input_t input = {.kind = INPUT_BUTTON, .device = device, .number = part, .value = down};
    stage_send(stage, input);
    if (down) {
        stage->pressed_us = stage->present_us;
    } else if (stage->pressed_us == stage->present_us && !stage->paused && !stage->is_past) {
        input.kind = INPUT_CLICK;
        stage_send(stage, input);
    }
}

static void press_device_key(stage_t *stage, const view_device_t *device, const char *key,
                             bool down) {
    const control_t *control = look_control_of_key(&device->look, key);
    const view_part_t *button = plain_button_of_key(device, key);
    const view_part_t *display = view_part_of_kind(device, PART_DISPLAY);
    input_t input = {.device = device->index};
    if (control != NULL && (down || control->is_held)) {
        input.kind = down ? INPUT_CONTROL : INPUT_RELEASE;
        input.number = (uint32_t)(control - device->look.controls);
    } else if (control == NULL && button != NULL) {
        send_button(stage, device->index, button->number, down);
        return;
    } else if (control == NULL && down && display != NULL && display->state->len > 0 &&
               display->state->data[0] == DISPLAY_TERMINAL && terminal_key(key) != 0) {
        input = (input_t){.kind = INPUT_KEY,
                          .device = device->index,
                          .number = display->number,
                          .value = terminal_key(key)};
    } else {
        return;
    }
    stage_send(stage, input);
}

void hands_let_keys_go(pane_t *pane) {
    while (pane->keys_down->len > 0) {
        press_device_key(pane->stage, view_device(pane->stage->view, pane->keys_device),
                         g_ptr_array_steal_index(pane->keys_down, 0), false);
    }
}

/* A key is let go on the device that it went down on, and only if it did. */
static void move_key(pane_t *pane, uint32_t device, const char *key, bool down) {
    const char *name = g_intern_string(key);
    if (down && device != pane->keys_device) {
        hands_let_keys_go(pane);
        pane->keys_device = device;
    }
    if (down) {
        g_ptr_array_add(pane->keys_down, (char *)name);
    }
    if (down || g_ptr_array_remove(pane->keys_down, (char *)name)) {
        press_device_key(pane->stage, view_device(pane->stage->view, pane->keys_device), name,
                         down);
    }
}

/* What a click does at once. */
static void act(pane_t *pane, spot_t spot) {
    stage_t *stage = pane->stage;
    const view_t *view = stage->view;
    if (((stage->host->is_live && !stage->is_past) || stage->host->is_guest) &&
        spot.act >= ACT_PAUSE && spot.act <= ACT_FASTER) {
        return;
    }
    switch (spot.act) {
    case ACT_POWER:
        stage_send(stage, (input_t){.kind = INPUT_POWER,
                                    .device = spot.device,
                                    .value = view_device(view, spot.device)->power == POWER_OFF});
        break;
    case ACT_CUT:
        stage_send(stage, (input_t){.kind = INPUT_CUT,
                                    .device = spot.device,
                                    .number = spot.number,
                                    .value = !view_separated(view, spot.device, spot.number) &&
                                             !view_separated(view, spot.number, spot.device)});
        /* A fault strikes as time goes on, so it must, even when paused. */
        stage->step_us += 2;
        break;
    case ACT_HELP:
        pane->shows_help = !pane->shows_help;
        break;
    case ACT_LINK:
        stage->chosen_link = (link_id_t)spot.number;
        stage->has_chosen_link = true;
        break;
    case ACT_PAUSE:
        stage->paused = !stage->paused;
        break;
    case ACT_STEP:
        stage->paused = true;
        stage->step_us += STEP_US;
        break;
    case ACT_SLOWER:
    case ACT_FASTER:
        stage->speed_step = CLAMP(stage->speed_step + (spot.act == ACT_FASTER ? 1 : -1),
                                  SLOWEST_STEP, FASTEST_STEP);
        break;
    case ACT_TIMELINE:
        stage->to_open = stage->host->history != NULL ? TIMELINE : NO_DEVICE;
        break;
    default:
        if (pane->device == TIMELINE) {
            timeline_act(pane, spot);
        } else if (spot.act == ACT_FIT) {
            pane->camera.is_manual = false;
        } else if (view_is_table(view)) {
            table_act(pane, spot);
        }
    }
}

static void set_level(const pane_t *pane, uint32_t part, double value) {
    if (part != NO_PART) {
        stage_send(pane->stage, (input_t){.kind = INPUT_LEVEL,
                                          .device = pane->held.device,
                                          .number = part,
                                          .value = round(value)});
    }
}

static void hold_down(pane_t *pane, bool pressed) {
    if (pane->held.key != NULL && pane->held.act == ACT_KEY) {
        press_device_key(pane->stage, view_device(pane->stage->view, pane->held.device),
                         pane->held.key, pressed);
    } else if (pane->held.act == ACT_GRIP && held_part(pane)->kind == PART_BUTTON) {
        send_button(pane->stage, pane->held.device, pane->held.number, pressed);
    } else if (pressed && pane->held.act == ACT_GRIP && held_part(pane)->kind == PART_PIEZO) {
        box_t box = pane->held.pixels;
        float off = hypotf((pane->mouse.x - box_centre(box).x) / box.width,
                           (pane->mouse.y - box_centre(box).y) / box.height);
        set_level(pane, pane->held.number,
                  HARDEST_CLICK + (SOFTEST_CLICK - HARDEST_CLICK) * (double)MIN(2 * off, 1));
    }
}

static void move_sliders(pane_t *pane) {
    const spot_t *held = &pane->held;
    double share = widget_slider_share(pane);
    if (held->act == ACT_LOSS) {
        stage_send(pane->stage,
                   (input_t){.kind = INPUT_LOSS,
                             .number = view_is_table(pane->stage->view) ? LINK_FACES
                                                                        : stage_link(pane->stage),
                             .value = round(share * 100) / 100});
    } else if (held->act == ACT_LATENCY) {
        stage_send(pane->stage,
                   (input_t){.kind = INPUT_LATENCY,
                             .value = round(pow(share, 3) * SLIDER_LATENCY_US / 100) * 100});
    } else if (held->act == ACT_GRIP && held_part(pane)->kind == PART_ANALOG) {
        set_level(pane, held->number, share * HAL_ADC_MAX);
    } else if (held->act == ACT_GRIP && held_part(pane)->kind == PART_SONAR) {
        set_level(pane, held->number, share * share * SONAR_FARTHEST_MM);
    } else if (held->act == ACT_PLACE) {
        set_level(pane, held->number,
                  (double)(CLAMP((pane->mouse.x - held->pixels.x) / held->pixels.width, 0, 1) *
                           held->extent.x));
        set_level(pane, held->other,
                  (double)(CLAMP((pane->mouse.y - held->pixels.y) / held->pixels.height, 0, 1) *
                           held->extent.y));
    }
}

void hands_press(pane_t *pane, int clicks) {
    stage_t *stage = pane->stage;
    pane->held = (spot_t){0};
    for (guint i = pane->spots->len; i-- > 0 && pane->held.act == ACT_NOTHING;) {
        const spot_t *spot = &g_array_index(pane->spots, spot_t, i);
        pane->held = box_holds(spot->pixels, pane->mouse) ? *spot : pane->held;
    }
    pane->held_at = pane_mouse_point(pane);
    pane->is_dragging = false;
    monitor_press(pane, pane->held.act);
    if ((view_is_table(stage->view) && pane->device != TIMELINE) || pane->held.act == ACT_TILE) {
        table_press(pane, clicks);
    }
    if (pane->held.act == ACT_CARRY) {
        stage->selected = pane->held.device;
        stage->to_open = clicks > 1 ? pane->held.device : stage->to_open;
        pane->held_place = view_device(stage->view, pane->held.device)->place;
    } else if (pane->held.act == ACT_PAN) {
        pane->held_place = (place_t){pane->camera.x_m, pane->camera.y_m, 0};
    } else if (pane->held.act == ACT_GRIP) {
        pane->held_attitude = view_attitude(held_part(pane), stage->now_us);
    }
    act(pane, pane->held);
    hold_down(pane, true);
    move_sliders(pane);
}

static void drag_on_floor(pane_t *pane, point_t moved) {
    camera_t *camera = &pane->camera;
    /* The floor must hold still under the hand. */
    camera->is_manual = true;
    double right_m = (double)moved.x / camera->points_per_m;
    double up_m = (double)-moved.y / camera->points_per_m;
    if (pane->held.act == ACT_PAN) {
        camera->x_m = pane->held_place.x_m - right_m;
        camera->y_m = pane->held_place.y_m - up_m;
        return;
    }
    place_t place = view_device(pane->stage->view, pane->held.device)->place;
    if (pane->held.act == ACT_CARRY) {
        place.x_m = round((pane->held_place.x_m + right_m) * 100) / 100;
        place.y_m = round((pane->held_place.y_m + up_m) * 100) / 100;
    } else {
        place_t target = camera_place(camera, pane_mouse_point(pane));
        place.heading_deg =
            round(atan2(target.y_m - place.y_m, target.x_m - place.x_m) * 180 / G_PI);
    }
    stage_send(pane->stage,
               (input_t){.kind = INPUT_MOVE, .device = pane->held.device, .place = place});
}

void hands_move(pane_t *pane) {
    act_t held = pane->held.act;
    point_t moved = {pane_mouse_point(pane).x - pane->held_at.x,
                     pane_mouse_point(pane).y - pane->held_at.y};
    pane->is_dragging |= hypotf(moved.x, moved.y) > DRAG_THRESHOLD_POINTS;
    move_sliders(pane);
    if (!pane->is_dragging) {
        return;
    }
    if (held == ACT_SCRUB) {
        timeline_act(pane, pane->held);
    } else if (held == ACT_PAN || held == ACT_CARRY || held == ACT_AIM) {
        drag_on_floor(pane, moved);
    } else if (held == ACT_TILE) {
        table_drag(pane, moved);
    } else if (held == ACT_GRIP && held_part(pane)->kind == PART_IMU) {
        double pitch_deg = pane->held_attitude.pitch_deg - (double)moved.y * DEGREES_PER_POINT;
        double roll_deg = pane->held_attitude.roll_deg + (double)moved.x * DEGREES_PER_POINT;
        stage_send(pane->stage, (input_t){.kind = INPUT_TURN,
                                          .device = pane->held.device,
                                          .number = pane->held.number,
                                          .attitude = {round(CLAMP(pitch_deg, -90, 90)),
                                                       round(CLAMP(roll_deg, -90, 90))}});
    }
}

void hands_release(pane_t *pane) {
    table_release(pane);
    hold_down(pane, false);
    pane->held = (spot_t){0};
}

void hands_scroll(pane_t *pane, float steps, int whole_steps) {
    camera_t *camera = &pane->camera;
    if (pane->device == TIMELINE) {
        timeline_scroll(pane, steps);
        return;
    }
    if (pane->device != ARENA || camera->points_per_m == 0) {
        pane->scrolled = (uint32_t)MAX((int64_t)pane->scrolled - whole_steps, 0);
        return;
    }
    place_t before = camera_place(camera, pane_mouse_point(pane));
    camera->is_manual = true;
    camera->points_per_m = CLAMP(camera->points_per_m * pow(1.2, (double)steps), 1e-4, 1e4);
    place_t after = camera_place(camera, pane_mouse_point(pane));
    camera->x_m += before.x_m - after.x_m;
    camera->y_m += before.y_m - after.y_m;
}

void hands_key(pane_t *pane, const char *key, bool down) {
    uint32_t device = pane->device == ARENA ? pane->stage->selected : pane->device;
    device = device < pane->stage->view->devices->len ? device : NO_DEVICE;
    if (down && (pane->device == TIMELINE ? timeline_key : monitor_key)(pane, key)) {
        return;
    }
    if (down && strcmp(key, "F3") == 0) {
        act(pane, (spot_t){.act = ACT_TIMELINE});
    } else if (down &&
               (strcmp(key, "F1") == 0 || (strcmp(key, "Escape") == 0 && pane->shows_help))) {
        act(pane, (spot_t){.act = ACT_HELP});
    } else if (down && strcmp(key, "Space") == 0) {
        act(pane, (spot_t){.act = ACT_PAUSE});
    } else if (down && strcmp(key, "F2") == 0 && device != NO_DEVICE) {
        act(pane, (spot_t){.act = ACT_POWER, .device = device});
    } else if (device != NO_DEVICE && !(down && pane->device == ARENA &&
                                        view_is_table(pane->stage->view) && table_key(pane, key))) {
        move_key(pane, device, key, down);
    }
}

void hands_type(pane_t *pane, const char *text) {
    static const char CHARACTERS[] = "?.-+=";
    static const act_t ACTS[] = {ACT_HELP,   ACT_STEP,   ACT_SLOWER,
                                 ACT_FASTER, ACT_FASTER, ACT_NOTHING};
    const char *found = strchr(CHARACTERS, *text);
    if (!(pane->device == TIMELINE ? timeline_type : monitor_type)(pane, text) && found != NULL) {
        act(pane, (spot_t){.act = ACTS[found - CHARACTERS]});
    }
}
