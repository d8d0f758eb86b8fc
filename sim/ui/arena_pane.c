/* The arena's window: the clock, the floor, the radio's settings and the latest packets. */
#include "table.h"
#include "widgets.h"

#include "base/duration.h"

#include <math.h>

#define NEXT_LINK_WIDTH 76.0F
#define RADIO_HEIGHT 44.0F
#define TRAFFIC_HEIGHT 150.0F
#define GAP 8.0F

static void draw_pace_buttons(pane_t *pane) {
    const stage_t *stage = pane->stage;
    canvas_t *canvas = &pane->canvas;
    float y = HEADER_HEIGHT / 2;
    box_t box = {pane->size.x - MARGIN - 28, y - BUTTON_HEIGHT / 2, 28, BUTTON_HEIGHT};
    widget_button(pane, box, "+", (spot_t){.act = ACT_FASTER}, false);
    letter_format(
        canvas, (point_t){box.x - 28, y},
        (pen_t){BODY_TEXT, stage->behind ? COLOR_WARNING : COLOR_TEXT, FACE_BOLD, ALIGN_CENTRE, 0},
        "%g\u00d7", stage_speed(stage));
    box.x -= 84;
    widget_button(pane, box, "\u2212", (spot_t){.act = ACT_SLOWER}, false);
    box = (box_t){box.x - 66, box.y, 52, box.height};
    widget_button(pane, box, "Step", (spot_t){.act = ACT_STEP}, false);
    box = (box_t){box.x - 70, box.y, 64, box.height};
    widget_button(pane, box, stage->paused ? "Go on" : "Pause", (spot_t){.act = ACT_PAUSE},
                  stage->paused);
}

static void draw_header(pane_t *pane) {
    const stage_t *stage = pane->stage;
    canvas_t *canvas = &pane->canvas;
    float y = HEADER_HEIGHT / 2;
    if (stage->host->is_live && !stage->is_past) {
        letter(canvas, (point_t){pane->size.x - MARGIN, y},
               (pen_t){BODY_TEXT, COLOR_GOOD, FACE_BOLD, ALIGN_RIGHT, 0}, "live");
    } else {
        draw_pace_buttons(pane);
    }
    float left = MARGIN +
                 letter_format(canvas, (point_t){MARGIN, y},
                               (pen_t){TITLE_TEXT, COLOR_TEXT, FACE_BOLD, ALIGN_LEFT, 130}, "%s",
                               stage->host->title) +
                 14;
    left += widget_time(pane, (point_t){left, y + 1},
                        (pen_t){15, COLOR_TEXT, FACE_MONO, ALIGN_LEFT, 0}, stage->now_us);
    left += letter(canvas, (point_t){left + 4, y + 2},
                   (pen_t){SMALL_TEXT, COLOR_DIM, FACE_PLAIN, ALIGN_LEFT, 0}, "s");
    if (stage->paused || stage->behind) {
        letter(canvas, (point_t){left + 14, y + 2},
               (pen_t){SMALL_TEXT, COLOR_WARNING, FACE_PLAIN, ALIGN_LEFT, 0},
               stage->paused ? "paused" : "falling behind");
    }
}

static void draw_radio(pane_t *pane, box_t box) {
    const radio_settings_t *radio = &pane->stage->view->radio;
    canvas_box(&pane->canvas, box, CORNER, 0, COLOR_PANEL);
    point_t at = {box.x + 12, box_centre(box).y};
    at.x += letter(&pane->canvas, at, (pen_t){BODY_TEXT, COLOR_TEXT, FACE_BOLD, ALIGN_LEFT, 0},
                   RADIO_PROFILE_NAMES[radio->profile]);
    letter_format(&pane->canvas, at, (pen_t){SMALL_TEXT, COLOR_DIM, FACE_PLAIN, ALIGN_LEFT, 60},
                  "  %g m", radio->range_m);
    box_t half = {box.x + 124, box.y, (box.width - 130) / 2, box.height};
    widget_loss(pane, half, radio->loss);
    half.x += half.width;
    char value[32];
    g_snprintf(value, sizeof value, "%.*f ms", radio->latency_least_us < 10 * US_PER_MS,
               (double)radio->latency_least_us / 1000);
    widget_setting(pane, half, "latency", value,
                   cbrt((double)radio->latency_least_us / SLIDER_LATENCY_US), ACT_LATENCY);
}

static void draw_other_link(pane_t *pane, box_t box) {
    const view_t *view = pane->stage->view;
    link_id_t link = stage_link(pane->stage);
    canvas_box(&pane->canvas, box, CORNER, 0, COLOR_PANEL);
    letter(&pane->canvas, (point_t){box.x + 12, box_centre(box).y},
           (pen_t){BODY_TEXT, COLOR_TEXT, FACE_BOLD, ALIGN_LEFT, 0}, LINK_NAMES[link]);
    widget_loss(pane, (box_t){box.x + 124, box.y, 300, box.height}, view->losses[link]);
}

/* At the right of the link's row, which it shortens. */
static void draw_next_link(pane_t *pane, box_t *row) {
    link_id_t shown = stage_link(pane->stage);
    for (uint32_t step = 1; step < LINK_ANY; step++) {
        uint32_t link = (shown + step) % LINK_ANY;
        if ((pane->stage->view->links >> link & 1) != 0) {
            row->width -= NEXT_LINK_WIDTH + GAP;
            widget_button(pane,
                          (box_t){row->x + row->width + GAP, row->y, NEXT_LINK_WIDTH, row->height},
                          LINK_NAMES[link], (spot_t){.act = ACT_LINK, .number = link}, false);
            return;
        }
    }
}

void arena_pane_draw(pane_t *pane) {
    float width = pane->size.x - 2 * MARGIN;
    box_t traffic = {MARGIN, pane->size.y - FOOTER_HEIGHT - TRAFFIC_HEIGHT, width, TRAFFIC_HEIGHT};
    box_t radio = {MARGIN, traffic.y - GAP - RADIO_HEIGHT, width, RADIO_HEIGHT};
    box_t floor = {MARGIN, HEADER_HEIGHT, width, radio.y - GAP - HEADER_HEIGHT};
    bool is_table = view_is_table(pane->stage->view);
    floor.width -= scores_draw(pane, floor);
    (is_table ? table_draw : floor_draw)(pane, floor);
    traffic_draw_chosen(pane, floor);
    draw_header(pane);
    if (!is_table) {
        draw_next_link(pane, &radio);
    }
    (is_table                                ? table_draw_tools
     : stage_link(pane->stage) == LINK_RADIO ? draw_radio
                                             : draw_other_link)(pane, radio);
    traffic_draw_list(pane, traffic);
    widget_footer(pane,
                  is_table
                      ? "Click, double-click or hold a tile. Drag it; with Shift its cluster, with "
                        "Ctrl its side. Scroll to zoom."
                      : "Drag a device to move it. Double-click opens its window. Scroll to zoom.");
    widget_news(pane, floor);
}
