/* Packets: in flight over the floor, and as a list. */
#include "timeline.h"
#include "widgets.h"

#include "record/export.h"

#include <math.h>
#include <string.h>

/* A real flight is too quick to see, so it is drawn over this much of the wall clock's time. */
#define SHOWN_FLIGHT_US 500000.0
#define LOSS_LINGERS 2.5F
#define LOST_AT 0.62F
#define LANE_OFFSET 19.0F

enum {
    MOST_LABELLED = 24,
    MOST_TOLD_DEVICES = 16,
    MOST_DRAWN = 1200,
};

static GString *describe(const stage_t *stage, const view_flight_t *flight) {
    GString *text = g_string_new(NULL);
    event_t packet = {.origin = flight->origin,
                      .data = flight->bytes,
                      .size = flight->size,
                      .code = flight->code,
                      .link = flight->link};
    narrate_packet(&stage->host->decoder, &packet, text);
    return text;
}

/* By the first word, which a decoder makes the packet's type. */
static color_t color_of(const GString *description) {
    const color_t colors[] = {COLOR_ACCENT, COLOR_GOOD, COLOR_WARNING, RGB(0xc792ea),
                              RGB(0x5fd0d6)};
    g_autofree char *type = g_strndup(description->str, strcspn(description->str, " "));
    return colors[g_str_hash(type) % G_N_ELEMENTS(colors)];
}

/* How far along it is shown: past 1 it has arrived. */
static float progress_of(const stage_t *stage, const view_flight_t *flight, double shown_us) {
    double since_us = (double)stage->now_us - (double)flight->start_us;
    return (float)(MAX(since_us, 0) /
                   MAX(shown_us, (double)(flight->arrival_us - flight->start_us)));
}

static point_t point_on_way(const pane_t *pane, const view_flight_t *flight, float share,
                            float offset) {
    const view_t *view = pane->stage->view;
    point_t from = camera_point_of(pane, view_device(view, flight->from));
    if (flight->to == NO_DEVICE) {
        return (point_t){from.x, from.y + 70};
    }
    point_t to = camera_point_of(pane, view_device(view, flight->to));
    /* Each direction keeps to its own side of the link. */
    float length = MAX(hypotf(to.x - from.x, to.y - from.y), 1);
    float aside = offset * MIN(length / 150, 1) / length;
    point_t point = point_between(from, to, 0.18F + 0.64F * share);
    return (point_t){point.x + (to.y - from.y) * aside, point.y - (to.x - from.x) * aside};
}

static bool is_shown_lost(const view_flight_t *flight, float share) {
    return flight->loss != NULL && (share >= LOST_AT || flight->to == NO_DEVICE);
}

/* Whether a newer packet on the same way is drawn so near that their labels would overlap. */
static bool is_overshadowed(const stage_t *stage, uint32_t age, double shown_us) {
    const view_flight_t *flight = view_flight(stage->view, age);
    float share = progress_of(stage, flight, shown_us);
    for (uint32_t newer = 0; newer < age; newer++) {
        const view_flight_t *other = view_flight(stage->view, newer);
        float other_share = progress_of(stage, other, shown_us);
        bool lost = is_shown_lost(other, other_share);
        if (other->from == flight->from && other->to == flight->to &&
            lost == is_shown_lost(flight, share) &&
            (lost || (other_share < 1 && fabsf(other_share - share) < 0.33F))) {
            return true;
        }
    }
    return false;
}

static void draw_loss(pane_t *pane, const view_flight_t *flight, bool labelled, bool with_text) {
    point_t point = point_on_way(pane, flight, LOST_AT, LANE_OFFSET);
    widget_cross(pane, point, labelled ? 4.5F : 2.5F, COLOR_BAD);
    if (with_text) {
        point_t beside = point_on_way(pane, flight, LOST_AT, LANE_OFFSET + 32);
        beside.y += flight->to == NO_DEVICE ? 14 : 0;
        letter(&pane->canvas, beside, (pen_t){SMALL_TEXT, COLOR_BAD, FACE_BOLD, ALIGN_CENTRE, 0},
               flight->loss);
    }
}

static void draw_packet(pane_t *pane, const view_flight_t *flight, float share, bool labelled,
                        bool with_text) {
    point_t point = point_on_way(pane, flight, share, LANE_OFFSET);
    if (!labelled) {
        canvas_box(&pane->canvas, box_around(point, 2.5F, 2.5F), 0, 0, COLOR_ACCENT);
        return;
    }
    g_autoptr(GString) text = describe(pane->stage, flight);
    color_t color = color_of(text);
    canvas_taper(&pane->canvas, point_on_way(pane, flight, MAX(share - 0.1F, 0), LANE_OFFSET), 0.5F,
                 point, 3, faded(color, 0.4F));
    canvas_glow(&pane->canvas, point, 14, faded(color, 0.6F));
    canvas_circle(&pane->canvas, point, 3.5F, 0, color);
    if (with_text) {
        g_string_truncate(text, strcspn(text->str, " "));
        letter(&pane->canvas, point_on_way(pane, flight, share, LANE_OFFSET + 14),
               (pen_t){11, color, FACE_PLAIN, ALIGN_CENTRE, 90}, text->str);
    }
}

static bool is_told(const stage_t *stage, const view_flight_t *flight) {
    return stage->view->devices->len <= MOST_TOLD_DEVICES || flight->from == stage->selected ||
           flight->to == stage->selected;
}

/* Whether a newer loss is told so near that the two texts would overlap. */
static bool is_crowded_out(const pane_t *pane, uint32_t age, point_t at) {
    const view_t *view = pane->stage->view;
    for (uint32_t newer = 0; newer < age; newer++) {
        const view_flight_t *other = view_flight(view, newer);
        if (other->link == LINK_INFRARED && other->loss != NULL && is_told(pane->stage, other) &&
            box_holds(box_around(at, 150, 28),
                      camera_point_of(pane, view_device(view, other->to)))) {
            return true;
        }
    }
    return false;
}

/* Light is shown by its cone, and its loss just before the receiver. In a crowd, only the selected
 * device's losses have their reason. */
static void draw_lost_light(pane_t *pane, uint32_t age, float share) {
    const view_t *view = pane->stage->view;
    const view_flight_t *flight = view_flight(view, age);
    bool told = is_told(pane->stage, flight);
    if (flight->loss == NULL || share >= (told ? LOSS_LINGERS : 1)) {
        return;
    }
    point_t from = camera_point_of(pane, view_device(view, flight->from));
    point_t to = camera_point_of(pane, view_device(view, flight->to));
    float gap = view->devices->len <= MOST_TOLD_DEVICES ? 70 : 16;
    point_t point =
        point_between(to, from, gap / MAX(hypotf(to.x - from.x, to.y - from.y), 2 * gap));
    widget_cross(pane, point, told ? 4.5F : 2.5F, faded(COLOR_BAD, told ? 1 : 1 - share));
    if (told && !is_crowded_out(pane, age, to)) {
        letter(&pane->canvas, (point_t){point.x, point.y - 14},
               (pen_t){SMALL_TEXT, COLOR_BAD, FACE_BOLD, ALIGN_CENTRE, 0}, flight->loss);
    }
}

void traffic_draw_flights(pane_t *pane) {
    const stage_t *stage = pane->stage;
    double shown_us = SHOWN_FLIGHT_US * stage_speed(stage);
    /* In a crowd, as long as is remembered. */
    const view_flight_t *last = view_flight(stage->view, MOST_DRAWN);
    if (last != NULL) {
        shown_us = CLAMP((double)stage->now_us - (double)last->start_us, 1, shown_us);
    }
    last = view_flight(stage->view, MOST_LABELLED);
    bool labelled = last == NULL || progress_of(stage, last, shown_us) > 1;
    const view_flight_t *flight = NULL;
    for (uint32_t age = 0; age < MOST_DRAWN && (flight = view_flight(stage->view, age)) != NULL;
         age++) {
        float share = progress_of(stage, flight, shown_us);
        bool lost = is_shown_lost(flight, share);
        if (flight->link == LINK_INFRARED) {
            draw_lost_light(pane, age, share);
            continue;
        }
        if (share >= (lost ? LOSS_LINGERS : 1)) {
            continue;
        }
        bool with_text = labelled && !is_overshadowed(stage, age, shown_us);
        if (lost) {
            draw_loss(pane, flight, labelled, with_text);
        } else {
            draw_packet(pane, flight, share, labelled, with_text);
        }
    }
}

void traffic_draw_chosen(pane_t *pane, box_t floor) {
    const view_t *view = pane->stage->view;
    event_t event;
    if (!packets_read_chosen(pane->stage, &event) || event.origin >= view->devices->len) {
        return;
    }
    uint32_t receiver = packet_receiver(&event);
    point_t from = camera_point_of(pane, view_device(view, event.origin));
    point_t to =
        receiver < view->devices->len ? camera_point_of(pane, view_device(view, receiver)) : from;
    color_t color = event.kind == EVENT_LOST ? COLOR_BAD : COLOR_WHITE;
    canvas_clip(&pane->canvas, &floor);
    canvas_taper(&pane->canvas, from, 5, to, 1, faded(color, 0.8F));
    canvas_circle(&pane->canvas, from, 10, 2, color);
    letter_format(&pane->canvas, (point_t){box_centre(floor).x, floor.y + floor.height - 16},
                  (pen_t){BODY_TEXT, color, FACE_BOLD, ALIGN_CENTRE, floor.width / 2},
                  "%s's #%u%s%s", view_device(view, event.origin)->name, event.number,
                  event.kind == EVENT_LOST ? ": " : "", event.kind == EVENT_LOST ? event.name : "");
    canvas_clip(&pane->canvas, NULL);
}

/* ---- The list */

static void draw_row(pane_t *pane, const view_row_t *row, box_t box) {
    const view_t *view = pane->stage->view;
    const view_flight_t *flight = &row->latest;
    canvas_t *canvas = &pane->canvas;
    float y = box_centre(box).y;
    g_autoptr(GString) text = describe(pane->stage, flight);
    widget_time(pane, (point_t){box.x + 68, y}, (pen_t){11, COLOR_FAINT, FACE_MONO, ALIGN_RIGHT, 0},
                flight->start_us);
    if (flight->loss != NULL) {
        widget_cross(pane, (point_t){box.x + 82, y}, 3, COLOR_BAD);
        g_string_prepend(g_string_prepend(text, text->len > 0 ? ": " : ""), flight->loss);
    } else {
        canvas_circle(canvas, (point_t){box.x + 82, y}, 3, 0, color_of(text));
    }
    letter_format(canvas, (point_t){box.x + 94, y},
                  (pen_t){SMALL_TEXT, COLOR_TEXT, FACE_PLAIN, ALIGN_LEFT, 116}, "%s \u2192 %s",
                  view_device(view, flight->from)->name,
                  flight->to != NO_DEVICE ? view_device(view, flight->to)->name : "all");
    letter(canvas, (point_t){box.x + 214, y},
           (pen_t){SMALL_TEXT, flight->loss != NULL ? COLOR_BAD : COLOR_DIM, FACE_MONO, ALIGN_LEFT,
                   box.width - 262},
           text->str);
    if (row->repeats > 1) {
        letter_format(canvas, (point_t){box.x + box.width - 12, y},
                      (pen_t){11, COLOR_FAINT, FACE_PLAIN, ALIGN_RIGHT, 0}, "\u00d7%u",
                      row->repeats);
    }
}

void traffic_draw_list(pane_t *pane, box_t box) {
    const view_t *view = pane->stage->view;
    canvas_box(&pane->canvas, box, CORNER, 0, COLOR_WELL);
    float y = box.y + 17;
    letter(&pane->canvas, (point_t){box.x + 12, y},
           (pen_t){SMALL_TEXT, COLOR_TEXT, FACE_BOLD, ALIGN_LEFT, 0}, "Packets");
    letter_format(&pane->canvas, (point_t){box.x + box.width - 12, y},
                  (pen_t){SMALL_TEXT, COLOR_DIM, FACE_PLAIN, ALIGN_RIGHT, 0},
                  "%lu sent \u00b7 %lu received \u00b7 %lu lost", (unsigned long)view->counts.sent,
                  (unsigned long)view->counts.received, (unsigned long)view->counts.lost);
    uint32_t count = 0;
    while (count < VIEW_ROWS && view->rows[count].repeats > 0) {
        count++;
    }
    for (uint32_t i = 0; i < count; i++) {
        draw_row(pane, &view->rows[i],
                 (box_t){box.x, box.y + 32 + (float)(count - 1 - i) * LINE_HEIGHT, box.width,
                         LINE_HEIGHT});
    }
}
