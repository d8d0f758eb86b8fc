/* The lanes. A short stretch is drawn from its events, and a long one from the history's sums. */
#include "timeline.h"
#include "widgets.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

#define LOWEST_LANE 34.0F
#define HIGHEST_LANE 120.0F
#define LIGHT_HEIGHT 5.0F
#define LABEL_TEXT 10.5F
#define WIDEST_LABEL 190.0F
#define NARROWEST_SUM 3.0F

enum {
    MOST_EVENTS = 150000,
    MOST_ARROWS = 1000, /* more would be one blot */
    MOST_LANES = 64,
    LONGEST_LABEL = 60,
};

typedef enum {
    ROW_PROBES,
    ROW_SENDS,
    ROW_LOSSES,
    ROW_LOGS,
    ROW_COUNT
} row_t;

typedef struct {
    float x;
    GString *text;
    color_t color;
} label_t;

typedef struct {
    lane_state_t state;
    float drawn_x; /* how far its state has been */
    float ticked_x[ROW_COUNT];
    GArray *labels[ROW_COUNT];
} lane_t;

typedef struct {
    point_t from, to;
    packet_mark_t packet;
    bool is_lost;
} arrow_t;

typedef struct {
    pane_t *pane;
    const timeline_t *timeline;
    narrator_t narrator;
    uint32_t first, count;
    float height;
    lane_t lanes[MOST_LANES];
    GArray *arrows;
} sheet_t;

static lane_t *lane_of(sheet_t *sheet, uint32_t device) {
    return device - sheet->first < sheet->count ? &sheet->lanes[device - sheet->first] : NULL;
}

static float top_of(const sheet_t *sheet, const lane_t *lane) {
    return sheet->timeline->lanes.y + sheet->height * (float)(lane - sheet->lanes);
}

/* Just past the edge for a device that is not shown. */
static float line_of(const sheet_t *sheet, uint32_t device) {
    float position = CLAMP((float)device - (float)sheet->first, -0.6F, (float)sheet->count - 0.4F);
    return sheet->timeline->lanes.y + sheet->height * (position + 0.5F);
}

static float y_of(const sheet_t *sheet, const lane_t *lane, row_t row) {
    float top = top_of(sheet, lane);
    const float places[] = {top + LIGHT_HEIGHT + 8, top + sheet->height / 2 - 9,
                            top + sheet->height / 2 + 11, top + sheet->height - 8};
    return places[row];
}

static color_t color_of(row_t row) {
    return (color_t[]){COLOR_GOOD, COLOR_ACCENT, COLOR_BAD, COLOR_TEXT}[row];
}

/* ---- States */

static void draw_blocked(canvas_t *canvas, box_t box) {
    canvas_square(canvas, box, faded(COLOR_WARNING, 0.2F));
    for (int stripe = (int)ceilf(box.x / 6); (float)stripe * 6 < box.x + box.width - 1; stripe++) {
        canvas_square(canvas, (box_t){(float)stripe * 6, box.y, 1, box.height},
                      faded(COLOR_WARNING, 0.5F));
    }
}

static void draw_state(sheet_t *sheet, lane_t *lane, float x) {
    canvas_t *canvas = &sheet->pane->canvas;
    x = MIN(x, sheet->timeline->lanes.x + sheet->timeline->lanes.width);
    if (x < lane->drawn_x + 1) {
        return;
    }
    box_t box = {lane->drawn_x, top_of(sheet, lane) + 1, x - lane->drawn_x, sheet->height - 1};
    color_t light = lane->state.light;
    float peak = (float)MAX(light.r, MAX(light.g, light.b));
    if (lane->state.power != POWER_RUNNING) {
        canvas_square(canvas, box,
                      faded(lane->state.power == POWER_CRASHED ? COLOR_BAD : COLOR_FAINT, 0.3F));
    } else if (peak > 0) {
        /* As the eye sees it. */
        float gain = powf(peak / 255, 0.5F) * 255 / peak;
        canvas_square(canvas, (box_t){box.x, box.y, box.width, LIGHT_HEIGHT},
                      (color_t){(uint8_t)((float)light.r * gain), (uint8_t)((float)light.g * gain),
                                (uint8_t)((float)light.b * gain), 255});
    }
    float blocked_x = MIN(timeline_x(sheet->timeline, lane->state.blocked_until_us), x);
    if (blocked_x > box.x) {
        draw_blocked(canvas, (box_t){box.x, box.y + sheet->height / 2 - 5, blocked_x - box.x, 8});
    }
    lane->drawn_x = x;
}

/* ---- From the events */

static void clear_label(void *label) {
    g_string_free(((label_t *)label)->text, TRUE);
}

/* Returns the label to write into, or NULL if there is no room for one. */
static GString *mark(sheet_t *sheet, lane_t *lane, row_t row, float x) {
    if (lane == NULL || x < sheet->timeline->lanes.x) {
        return NULL;
    }
    if (x >= lane->ticked_x[row] + 2) {
        bool is_on_line = row == ROW_SENDS || row == ROW_LOSSES;
        float y = is_on_line
                      ? top_of(sheet, lane) + sheet->height / 2 + (row == ROW_SENDS ? -3.0F : 3.0F)
                      : y_of(sheet, lane, row);
        canvas_square(&sheet->pane->canvas, (box_t){x - 0.5F, y - 3.5F, 1.2F, 7}, color_of(row));
        lane->ticked_x[row] = x;
    }
    GArray *labels = lane->labels[row];
    label_t *last = labels->len > 0 ? &g_array_index(labels, label_t, labels->len - 1) : NULL;
    if (last != NULL && row == ROW_PROBES && x < last->x + 2 && last->text->len < LONGEST_LABEL) {
        return g_string_append(last->text, "  ");
    }
    if (last != NULL && x < last->x + MIN(6 * (float)last->text->len, WIDEST_LABEL / 2) + 8) {
        return NULL;
    }
    g_array_append_val(labels, ((label_t){x, g_string_new(NULL), color_of(row)}));
    return g_array_index(labels, label_t, labels->len - 1).text;
}

static void add_arrow(sheet_t *sheet, const event_t *event, bookmark_t bookmark) {
    if (event->device == NO_DEVICE || event->peer == NO_DEVICE ||
        sheet->arrows->len > MOST_ARROWS ||
        (lane_of(sheet, event->device) == NULL && lane_of(sheet, event->peer) == NULL)) {
        return;
    }
    uint64_t arrival_us = event->kind == EVENT_FLIGHT ? (uint64_t)event->value : event->time_us;
    arrow_t arrow = {{timeline_x(sheet->timeline, event->time_us), line_of(sheet, event->device)},
                     {timeline_x(sheet->timeline, arrival_us), line_of(sheet, event->peer)},
                     {bookmark, event->origin, event->number},
                     event->kind == EVENT_LOST};
    g_array_append_vals(sheet->arrows, &arrow, arrow.to.x >= sheet->timeline->lanes.x);
}

static row_t row_of(const event_t *event) {
    switch (event->kind) {
    case EVENT_PROBE:
        return ROW_PROBES;
    case EVENT_SEND:
        return ROW_SENDS;
    case EVENT_LOST:
        return ROW_LOSSES;
    case EVENT_LOG:
    case EVENT_CRASH:
    case EVENT_TROUBLE:
    case EVENT_CONTROL:
        return ROW_LOGS;
    default:
        return ROW_COUNT;
    }
}

static void write_label(const sheet_t *sheet, const event_t *event, GString *label) {
    if (event->kind == EVENT_PROBE) {
        g_string_append_printf(label, "%s=%d", event->name, (int)event->value);
    } else if (event->kind == EVENT_SEND) {
        narrate_packet(&sheet->narrator.decoder, event, label);
    } else if (event->kind == EVENT_LOST) {
        g_string_append(label, event->name);
    } else {
        g_string_append(label, event->kind == EVENT_CONTROL ? "played: "
                               : event->kind == EVENT_CRASH ? "crashed: "
                                                            : "");
        text_append_line(label, event->data, MIN(event->size, LONGEST_LABEL));
    }
}

static void draw_event(sheet_t *sheet, const event_t *event, bookmark_t bookmark) {
    lane_t *lane = lane_of(
        sheet, event->kind == EVENT_LOST && event->peer != NO_DEVICE ? event->peer : event->device);
    /* Between tiles a packet has no flight of its own. */
    if (event->kind == EVENT_FLIGHT || event->kind == EVENT_LOST ||
        (event->kind == EVENT_SEND && event->link == LINK_FACES)) {
        add_arrow(sheet, event, bookmark);
    }
    if (lane == NULL) {
        return;
    }
    float x = timeline_x(sheet->timeline, event->time_us);
    lane_state_t state = lane->state;
    if (lane_state_follow(&state, event)) {
        draw_state(sheet, lane, x);
        lane->state = state;
    }
    GString *label = row_of(event) != ROW_COUNT ? mark(sheet, lane, row_of(event), x) : NULL;
    if (label != NULL) {
        write_label(sheet, event, label);
    }
}

static void draw_arrow(pane_t *pane, const arrow_t *arrow, bool is_crowded) {
    const packet_mark_t *chosen = &pane->stage->chosen;
    bool is_chosen = chosen->number != 0 && chosen->number == arrow->packet.number &&
                     chosen->origin == arrow->packet.origin;
    if (is_crowded && !is_chosen) {
        return;
    }
    point_t end = point_between(arrow->from, arrow->to, arrow->is_lost ? 0.85F : 1);
    box_t reach = {MIN(arrow->from.x, end.x) - 3, MIN(arrow->from.y, end.y),
                   fabsf(end.x - arrow->from.x) + 6, fabsf(end.y - arrow->from.y) + 4};
    bool is_hovered =
        widget_spot(pane, reach, (spot_t){.act = ACT_PACKET, .packet = arrow->packet.bookmark});
    color_t color = is_chosen || is_hovered ? COLOR_WHITE
                    : arrow->is_lost        ? COLOR_BAD
                                            : COLOR_ACCENT;
    canvas_line(&pane->canvas, arrow->from, end, is_chosen ? 2 : 1,
                faded(color, is_chosen ? 1 : 0.55F));
    if (arrow->is_lost) {
        widget_cross(pane, end, 3, COLOR_BAD);
    } else {
        float length = MAX(hypotf(end.x - arrow->from.x, end.y - arrow->from.y), 7);
        canvas_taper(&pane->canvas, point_between(end, arrow->from, 7 / length), 2.4F, end, 0.4F,
                     color);
    }
}

static void draw_labels(const sheet_t *sheet, const lane_t *lane, row_t row) {
    const GArray *labels = lane->labels[row];
    bool has_room =
        sheet->height >= 72 || row == ROW_LOGS || (row == ROW_PROBES && sheet->height >= 44);
    for (guint i = 0; has_room && i < labels->len; i++) {
        const label_t *label = &g_array_index(labels, label_t, i);
        float room =
            i + 1 < labels->len ? MIN(label[1].x - label->x - 6, WIDEST_LABEL) : WIDEST_LABEL;
        point_t at = {label->x + 3, y_of(sheet, lane, row)};
        pen_t pen = {LABEL_TEXT, label->color, FACE_PLAIN, ALIGN_LEFT, room};
        canvas_square(&sheet->pane->canvas,
                      (box_t){at.x - 1, at.y - 6,
                              letter_width(&sheet->pane->canvas, pen, label->text->str) + 2, 12},
                      faded(COLOR_WELL, 0.85F));
        letter(&sheet->pane->canvas, at, pen, label->text->str);
    }
}

static void draw_events(sheet_t *sheet, const slice_t *first, uint64_t right_us) {
    journal_t *journal = history_journal(sheet->pane->stage->host->history);
    event_t event;
    for (bookmark_t before = first->bookmark, after = before;
         journal_next(journal, &after, &event) && after.world_us <= right_us; before = after) {
        draw_event(sheet, &event, before);
    }
    for (uint32_t i = 0; i < sheet->count; i++) {
        draw_state(sheet, &sheet->lanes[i], timeline_x(sheet->timeline, right_us));
    }
    for (guint i = 0; i < sheet->arrows->len; i++) {
        draw_arrow(sheet->pane, &g_array_index(sheet->arrows, arrow_t, i),
                   sheet->arrows->len > MOST_ARROWS);
    }
    for (uint32_t i = 0; i < sheet->count * ROW_COUNT; i++) {
        draw_labels(sheet, &sheet->lanes[i / ROW_COUNT], (row_t)(i % ROW_COUNT));
    }
}

/* ---- From the sums */

static lane_summary_t summary_of(const slice_t *slice, uint32_t device) {
    return device < slice->lanes->len ? g_array_index(slice->lanes, lane_summary_t, device)
                                      : (lane_summary_t){0};
}

static void draw_sum(sheet_t *sheet, lane_t *lane, lane_summary_t sum, float x) {
    canvas_t *canvas = &sheet->pane->canvas;
    float width = x - lane->drawn_x;
    float middle = top_of(sheet, lane) + sheet->height / 2;
    float packets =
        MIN(3 * log2f(1 + (float)sum.packets / width * NARROWEST_SUM), sheet->height / 2 - 8);
    float losses =
        MIN(3 * log2f(1 + (float)sum.losses / width * NARROWEST_SUM), sheet->height / 2 - 8);
    canvas_square(canvas, (box_t){lane->drawn_x, middle - packets, width, packets},
                  faded(COLOR_ACCENT, 0.7F));
    canvas_square(canvas,
                  (box_t){lane->drawn_x, middle + 1, width, sum.losses > 0 ? MAX(losses, 2) : 0},
                  COLOR_BAD);
    canvas_square(canvas,
                  (box_t){lane->drawn_x, y_of(sheet, lane, ROW_LOGS), width, sum.lines > 0 ? 3 : 0},
                  COLOR_DIM);
    draw_state(sheet, lane, x);
}

static void draw_sums(sheet_t *sheet, const slice_t *first, const slice_t *last,
                      uint64_t right_us) {
    for (uint32_t i = 0; i < sheet->count; i++) {
        lane_t *lane = &sheet->lanes[i];
        lane_summary_t sum = {0};
        for (const slice_t *slice = first; slice <= last; slice++) {
            lane_summary_t more = summary_of(slice, sheet->first + i);
            sum = (lane_summary_t){more.start, sum.packets + more.packets, sum.losses + more.losses,
                                   sum.lines + more.lines};
            float x = timeline_x(sheet->timeline, slice < last ? slice[1].start_us : right_us);
            if (x >= lane->drawn_x + (slice < last ? NARROWEST_SUM : 1)) {
                lane->state = summary_of(slice < last ? slice + 1 : slice, sheet->first + i).start;
                draw_sum(sheet, lane, sum, x);
                sum = (lane_summary_t){0};
            }
        }
    }
}

/* ---- All of them */

static void draw_names(const sheet_t *sheet) {
    pane_t *pane = sheet->pane;
    box_t all = sheet->timeline->lanes;
    for (uint32_t i = 0; i < sheet->count; i++) {
        uint32_t device = sheet->first + i;
        box_t box = {all.x - LANE_NAME_WIDTH, top_of(sheet, &sheet->lanes[i]), LANE_NAME_WIDTH - 4,
                     sheet->height - 2};
        bool is_selected = device == pane->stage->selected;
        widget_spot(pane, box, (spot_t){.act = ACT_SELECT, .device = device});
        canvas_box(&pane->canvas, box, 6, 0,
                   is_selected ? blend(COLOR_RAISED, COLOR_ACCENT, 0.3F) : COLOR_PANEL);
        canvas_square(&pane->canvas, (box_t){all.x, box.y, all.width, 1}, COLOR_EDGE);
        canvas_square(&pane->canvas, (box_t){all.x, box.y + sheet->height / 2, all.width, 1},
                      COLOR_PANEL);
        letter(&pane->canvas, (point_t){box.x + 8, box_centre(box).y},
               (pen_t){SMALL_TEXT, COLOR_TEXT, is_selected ? FACE_BOLD : FACE_PLAIN, ALIGN_LEFT,
                       box.width - 12},
               sheet->narrator.name_of(sheet->narrator.decoder.context, device));
    }
    uint32_t total = journal_device_count(history_journal(pane->stage->host->history));
    if (sheet->count < total) {
        letter_format(&pane->canvas, (point_t){all.x - LANE_NAME_WIDTH, all.y - 9},
                      (pen_t){LABEL_TEXT, COLOR_DIM, FACE_PLAIN, ALIGN_LEFT, LANE_NAME_WIDTH - 4},
                      "%u\u2013%u of %u", sheet->first + 1, sheet->first + sheet->count, total);
    }
}

static void choose_lanes(sheet_t *sheet, timeline_t *timeline, uint32_t total) {
    uint32_t selected = sheet->pane->stage->selected;
    sheet->count =
        MIN(MIN(total, MOST_LANES), (uint32_t)MAX(timeline->lanes.height / LOWEST_LANE, 1));
    sheet->height = MIN(timeline->lanes.height / (float)MAX(sheet->count, 1), HIGHEST_LANE);
    if (selected != timeline->selected && selected - timeline->first_lane >= sheet->count) {
        timeline->first_lane = selected - MIN(selected, sheet->count / 2);
    }
    timeline->selected = selected;
    sheet->first = timeline->first_lane = MIN(timeline->first_lane, total - sheet->count);
}

void lanes_draw(pane_t *pane) {
    history_t *history = pane->stage->host->history;
    journal_t *journal = history_journal(history);
    timeline_t *timeline = pane->timeline;
    g_autoptr(GArray) arrows = g_array_new(FALSE, FALSE, sizeof(arrow_t));
    sheet_t sheet = {.pane = pane,
                     .timeline = timeline,
                     .narrator = journal_narrator(journal),
                     .arrows = arrows};
    choose_lanes(&sheet, timeline, journal_device_count(journal));
    draw_names(&sheet);

    const GArray *slices = history_slices(history);
    uint64_t right_us =
        MIN((uint64_t)(timeline->left_us + timeline->span_us), pane->stage->present_us);
    const slice_t *first = &g_array_index(
        slices, slice_t, history_slice_at(history, (uint64_t)MAX(timeline->left_us - 1, 0)));
    first = timeline->left_us < 1 ? &g_array_index(slices, slice_t, 0) : first;
    const slice_t *last =
        MAX(&g_array_index(slices, slice_t, history_slice_at(history, right_us)), first);
    for (uint32_t i = 0; i < sheet.count; i++) {
        sheet.lanes[i] =
            (lane_t){.state = summary_of(first, sheet.first + i).start,
                     .drawn_x = MAX(timeline->lanes.x, timeline_x(timeline, first->start_us))};
        for (row_t row = 0; row < ROW_COUNT; row++) {
            sheet.lanes[i].labels[row] = g_array_new(FALSE, FALSE, sizeof(label_t));
            g_array_set_clear_func(sheet.lanes[i].labels[row], clear_label);
        }
    }
    canvas_clip(&pane->canvas, &timeline->lanes);
    if (last->events_before - first->events_before <= MOST_EVENTS || last == first + 1) {
        draw_events(&sheet, first, right_us);
    } else {
        draw_sums(&sheet, first, last, right_us);
    }
    if (history_start_us(history) > (uint64_t)timeline->left_us) {
        letter(&pane->canvas, (point_t){timeline->lanes.x + 6, timeline->lanes.y + 20},
               (pen_t){SMALL_TEXT, COLOR_DIM, FACE_PLAIN, ALIGN_LEFT, 0},
               "Earlier events are forgotten.");
    }
    canvas_clip(&pane->canvas, NULL);
    for (uint32_t i = 0; i < sheet.count * ROW_COUNT; i++) {
        g_array_unref(sheet.lanes[i / ROW_COUNT].labels[i % ROW_COUNT]);
    }
}
