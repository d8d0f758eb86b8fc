/* The timeline's frame: its buttons, the whole run, the ruler and the cursor. */
#include "timeline.h"
#include "widgets.h"

#include <math.h>

#define FIRST_SPAN_US 8e6
#define TOP 44.0F
#define OVERVIEW_HEIGHT 10.0F
#define RULER_HEIGHT 20.0F
#define TABLE_WIDTH 470.0F
#define GAP 8.0F

timeline_t *timeline_new(void) {
    timeline_t *timeline = g_new(timeline_t, 1);
    *timeline = (timeline_t){.span_us = FIRST_SPAN_US,
                             .filter = g_string_new(NULL),
                             .rows = g_array_new(FALSE, FALSE, sizeof(packet_row_t))};
    return timeline;
}

void timeline_free(timeline_t *timeline) {
    g_string_free(timeline->filter, TRUE);
    g_array_unref(timeline->rows);
    g_free(timeline);
}

static void draw_header(pane_t *pane) {
    const stage_t *stage = pane->stage;
    const struct {
        const char *label;
        spot_t spot;
        bool is_shown;
    } buttons[] = {
        {"Save as test", {.act = ACT_SAVE_TEST}, true},
        {"Show all", {.act = ACT_FIT}, true},
        {stage->paused ? "Go on" : "Pause",
         {.act = ACT_PAUSE},
         stage->is_past || !stage->host->is_live},
        {"Present", {.act = ACT_NOW}, stage->is_past},
        {"Resume, same inputs", {.act = ACT_RESUME, .number = 1}, stage->is_past},
        {"Resume here", {.act = ACT_RESUME}, stage->is_past},
    };
    canvas_t *canvas = &pane->canvas;
    float right = pane->size.x - MARGIN;
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++) {
        float width = MAX(
            letter_width(canvas, (pen_t){.size = SMALL_TEXT, .face = FACE_BOLD}, buttons[i].label) +
                22,
            64);
        if (buttons[i].is_shown) {
            widget_button(pane,
                          (box_t){right - width, (TOP - BUTTON_HEIGHT) / 2, width, BUTTON_HEIGHT},
                          buttons[i].label, buttons[i].spot, i + 1 == G_N_ELEMENTS(buttons));
            right -= width + 6;
        }
    }
    point_t at = {MARGIN, TOP / 2};
    at.x +=
        letter(canvas, at, (pen_t){TITLE_TEXT, COLOR_TEXT, FACE_BOLD, ALIGN_LEFT, 0}, "Timeline") +
        14;
    at.x += letter_format(
                canvas, at,
                (pen_t){15, stage->is_past ? COLOR_WARNING : COLOR_TEXT, FACE_MONO, ALIGN_LEFT, 0},
                "%.6f", (double)stage->now_us / 1e6) +
            6;
    letter_format(canvas, at, (pen_t){SMALL_TEXT, COLOR_DIM, FACE_PLAIN, ALIGN_LEFT, 0},
                  "of %.3f s", (double)stage->present_us / 1e6);
}

static void draw_overview(pane_t *pane, box_t box) {
    const stage_t *stage = pane->stage;
    const timeline_t *timeline = pane->timeline;
    double whole_us = (double)MAX(stage->present_us, 1);
    float from = box.width * (float)CLAMP(timeline->left_us / whole_us, 0, 1);
    float to = box.width * (float)CLAMP((timeline->left_us + timeline->span_us) / whole_us, 0, 1);
    canvas_box(&pane->canvas, box, 4, 0, COLOR_PANEL);
    canvas_box(&pane->canvas, (box_t){box.x + from, box.y, MAX(to - from, 3), box.height}, 1.5F, 0,
               COLOR_EDGE);
    bool is_hovered =
        widget_spot(pane, (box_t){box.x - 6, box.y - 4, box.width + 12, box.height + 6},
                    (spot_t){.act = ACT_SCRUB, .number = 1});
    canvas_circle(
        &pane->canvas,
        (point_t){box.x + box.width * (float)((double)stage->now_us / whole_us), box_centre(box).y},
        6, 0, is_hovered ? COLOR_WHITE : COLOR_WARNING);
}

static void draw_ruler(pane_t *pane) {
    const timeline_t *timeline = pane->timeline;
    box_t box = timeline->lanes;
    double least_us = timeline->span_us * 80 / (double)box.width;
    double decade_us = pow(10, floor(log10(least_us)));
    double step_us = decade_us * (least_us > 5 * decade_us ? 10 : least_us > 2 * decade_us ? 5 : 2);
    int digits = (int)CLAMP(6 - floor(log10(step_us)), 0, 6);
    for (uint64_t tick = (uint64_t)ceil(timeline->left_us / step_us);
         (double)tick * step_us < timeline->left_us + timeline->span_us; tick++) {
        float x = timeline_x(timeline, (uint64_t)((double)tick * step_us));
        canvas_square(&pane->canvas, (box_t){x, box.y - 5, 1, box.height + 5},
                      faded(COLOR_EDGE, 0.5F));
        if (x + 50 < box.x + box.width) {
            letter_format(&pane->canvas, (point_t){x + 3, box.y - RULER_HEIGHT / 2 + 1},
                          (pen_t){10.5F, COLOR_DIM, FACE_PLAIN, ALIGN_LEFT, 0}, "%.*f s", digits,
                          (double)tick * step_us / 1e6);
        }
    }
}

static void follow_cursor(timeline_t *timeline, const stage_t *stage) {
    double now_us = (double)stage->now_us;
    if (timeline->cursor_us != stage->now_us && now_us < timeline->left_us) {
        timeline->left_us = MAX(now_us - timeline->span_us / 2, 0);
    } else if (timeline->cursor_us != stage->now_us &&
               now_us > timeline->left_us + timeline->span_us * (stage->paused ? 1 : 0.9)) {
        timeline->left_us = now_us - timeline->span_us * (stage->paused ? 0.5 : 0.9);
    }
    timeline->cursor_us = stage->now_us;
    timeline->holds_rows &= stage->paused;
}

void timeline_draw(pane_t *pane) {
    const stage_t *stage = pane->stage;
    timeline_t *timeline = pane->timeline;
    if (timeline->takes != stage->host->takes) {
        timeline->takes = stage->host->takes;
        packets_search_anew(timeline);
    }
    follow_cursor(timeline, stage);
    float bottom = pane->size.y - FOOTER_HEIGHT;
    timeline->table = (box_t){pane->size.x - MARGIN - TABLE_WIDTH, TOP, TABLE_WIDTH, bottom - TOP};
    float top = TOP + OVERVIEW_HEIGHT + RULER_HEIGHT;
    box_t lanes = timeline->lanes =
        (box_t){MARGIN + LANE_NAME_WIDTH, top,
                timeline->table.x - 1.5F * GAP - MARGIN - LANE_NAME_WIDTH, bottom - top};

    canvas_square(&pane->canvas, lanes, COLOR_WELL);
    widget_spot(pane,
                (box_t){lanes.x, top - RULER_HEIGHT, lanes.width, lanes.height + RULER_HEIGHT},
                (spot_t){.act = ACT_SCRUB});
    draw_ruler(pane);
    lanes_draw(pane);
    float x = timeline_x(timeline, stage->now_us);
    if (x >= lanes.x && x <= lanes.x + lanes.width) {
        canvas_line(&pane->canvas, (point_t){x, top - 4}, (point_t){x, bottom}, 1.5F,
                    COLOR_WARNING);
        canvas_polygon(&pane->canvas, (point_t[]){{x - 5, top - 7}, {x + 5, top - 7}, {x, top}}, 3,
                       0, COLOR_WARNING);
    }
    draw_overview(pane, (box_t){lanes.x, TOP, lanes.width, OVERVIEW_HEIGHT});
    draw_header(pane);
    packets_draw(pane);
    widget_footer(pane,
                  "Drag to go back in time. Scroll to zoom. A lane has lights and probes on top, "
                  "logs below, a cross for a lost packet, and stripes while it is blocked.");
}
