/* Walls, and the cones of infrared that they cut short. */
#include "widgets.h"

#include "links/infrared.h"

#include <string.h>

#define FLASH_US 160000.0
#define LIGHT RGB(0xff6a4d)

enum {
    MOST_CONES = 200,
    MOST_RAYS = 48,
};

static point_t point_of(const pane_t *pane, spot_m_t spot) {
    return camera_point(&pane->camera, (place_t){spot.x, spot.y, 0});
}

void light_draw_walls(pane_t *pane) {
    const GArray *walls = pane->stage->view->walls;
    for (guint i = 0; i < walls->len; i++) {
        const wall_t *wall = &g_array_index(walls, wall_t, i);
        if (wall_stands(wall)) {
            canvas_line(&pane->canvas, point_of(pane, wall->from), point_of(pane, wall->to), 5,
                        COLOR_FAINT);
        }
        if (wall->reflects > 0) {
            canvas_line(&pane->canvas, point_of(pane, wall->from), point_of(pane, wall->to), 1.6F,
                        COLOR_WHITE);
        }
    }
}

static void draw_cone(pane_t *pane, const view_device_t *device, ir_aim_t aim, color_t color) {
    spot_m_t start = {device->place.x_m, device->place.y_m};
    int rays = CLAMP((int)aim.spread_deg, 2, MOST_RAYS);
    point_t before = {0};
    for (int i = 0; i <= rays; i++) {
        gaze_t gaze =
            gaze_of(device->place,
                    (double)(aim.turn_deg + aim.spread_deg * ((float)i / (float)rays - 0.5F)), 0);
        spot_m_t end = {start.x + gaze.ahead.x * (double)aim.range_m,
                        start.y + gaze.ahead.y * (double)aim.range_m};
        point_t point = point_of(pane, walls_stop(pane->stage->view->walls, start, end));
        if (i > 0) {
            canvas_shade(&pane->canvas, point_of(pane, start), before, point, color,
                         faded(color, 0.3F));
        }
        before = point;
    }
}

/* A person aims the selected device, and those that the scenario gave a window. */
static bool is_aimed_by_hand(const stage_t *stage, uint32_t device) {
    const GArray *windows = stage->view->windows;
    bool is = device == stage->selected;
    for (guint i = 0; windows != NULL && i < windows->len; i++) {
        is |= g_array_index(windows, uint32_t, i) == device;
    }
    return is;
}

static bool is_wide(ir_aim_t aim) {
    return aim.spread_deg > 90;
}

static float flash_strength(const stage_t *stage, const view_part_t *emitter, ir_aim_t aim) {
    double age = ((double)stage->now_us - (double)emitter->changed_us) / FLASH_US;
    float flash = emitter->changed_us > 0 && age < 1 ? (float)(1 - MAX(age, 0)) : 0;
    return flash * (is_wide(aim) ? 0.22F : 0.7F);
}

/* Of devices that a person aims all the time, and of others while they send. */
void light_draw_cones(pane_t *pane) {
    const stage_t *stage = pane->stage;
    for (guint i = 0, drawn = 0; i < stage->view->devices->len; i++) {
        const view_device_t *device = view_device(stage->view, i);
        for (guint number = 0; number < device->parts->len; number++) {
            const view_part_t *part = &g_array_index(device->parts, view_part_t, number);
            ir_aim_t aim;
            if (part->kind != PART_EMITTER || part->state->len != sizeof aim) {
                continue;
            }
            memcpy(&aim, part->state->data, sizeof aim);
            float strength = flash_strength(stage, part, aim);
            if (strength > 0 && drawn++ < MOST_CONES) {
                draw_cone(pane, device, aim, faded(LIGHT, strength));
            }
            if (device->power == POWER_RUNNING && is_aimed_by_hand(stage, i)) {
                draw_cone(pane, device, aim, faded(COLOR_WHITE, is_wide(aim) ? 0.1F : 0.3F));
            }
        }
    }
}
