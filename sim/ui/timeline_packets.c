/* The table of packets, its filter, and the packet that is chosen. */
#include "timeline.h"
#include "widgets.h"

#include "record/export.h"

#include <string.h>

#define SEARCH_US 5000 /* of each frame */
#define FILTER_HEIGHT 26.0F
#define ROW_HEIGHT 17.0F
#define DETAILS_HEIGHT 66.0F

enum {
    MOST_ROWS = 4000000, /* then the older half goes */
    EVENTS_A_LOOK = 512,
    BYTES_SHOWN = 20,
};

static const packet_row_t *row_at(const timeline_t *timeline, guint number) {
    return &g_array_index(timeline->rows, packet_row_t, number);
}

void packets_search_anew(timeline_t *timeline) {
    g_array_set_size(timeline->rows, 0);
    timeline->searched = (bookmark_t){0};
    timeline->holds_rows = false;
}

guint packets_row_after(const timeline_t *timeline, uint64_t time_us) {
    guint low = 0;
    for (guint high = timeline->rows->len; low < high;) {
        guint middle = (low + high) / 2;
        if (row_at(timeline, middle)->world_us <= time_us) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool read_at(const stage_t *stage, bookmark_t bookmark, event_t *event) {
    journal_t *journal = history_journal(stage->host->history);
    return bookmark.chunk >= journal_first_chunk(journal) &&
           journal_next(journal, &bookmark, event);
}

bool packets_read_chosen(const stage_t *stage, event_t *event) {
    return stage->chosen.number != 0 && read_at(stage, stage->chosen.bookmark, event);
}

/* False if there is more to search. */
static bool search_on(timeline_t *timeline, journal_t *journal) {
    narrator_t narrator = journal_narrator(journal);
    g_autoptr(GString) line = g_string_new(NULL);
    gint64 deadline_us = g_get_monotonic_time() + SEARCH_US;
    event_t event;
    bookmark_t before = timeline->searched;
    for (guint seen = 1; journal_next(journal, &timeline->searched, &event);
         seen++, before = timeline->searched) {
        bool is_wanted = (EVENT_BIT(event.kind) & PACKET_EVENTS) != 0;
        if (is_wanted && timeline->filter->len > 0) {
            is_wanted = filter_matches(timeline->filter->str, &narrator, &event, line);
        }
        if (is_wanted) {
            g_array_append_val(timeline->rows,
                               ((packet_row_t){before, timeline->searched.world_us}));
        }
        if (timeline->rows->len > MOST_ROWS) {
            g_array_remove_range(timeline->rows, 0, MOST_ROWS / 2);
        }
        if (seen % EVENTS_A_LOOK == 0 && g_get_monotonic_time() > deadline_us) {
            return false;
        }
    }
    return true;
}

static void draw_filter(pane_t *pane, box_t box, bool is_complete) {
    const timeline_t *timeline = pane->timeline;
    canvas_t *canvas = &pane->canvas;
    widget_spot(pane, box, (spot_t){.act = ACT_FILTER});
    canvas_box(canvas, box, 6, 0, COLOR_PANEL);
    canvas_box(canvas, box, 6, 1, timeline->is_typing ? COLOR_ACCENT : COLOR_EDGE);
    point_t at = {box.x + 10, box_centre(box).y};
    bool is_empty = timeline->filter->len == 0;
    float width = letter(canvas, at,
                         (pen_t){SMALL_TEXT, is_empty ? COLOR_FAINT : COLOR_TEXT, FACE_PLAIN,
                                 ALIGN_LEFT, box.width - 130},
                         is_empty ? "Filter, as in: misses -range" : timeline->filter->str);
    if (timeline->is_typing) {
        canvas_square(canvas, (box_t){at.x + (is_empty ? -2 : width + 1), at.y - 7, 1.2F, 14},
                      COLOR_TEXT);
    }
    letter_format(canvas, (point_t){box.x + box.width - 10, at.y},
                  (pen_t){SMALL_TEXT, COLOR_DIM, FACE_PLAIN, ALIGN_RIGHT, 0}, "%u rows%s",
                  timeline->rows->len, is_complete ? "" : " so far");
}

static void draw_row(pane_t *pane, const packet_row_t *row, box_t box) {
    const stage_t *stage = pane->stage;
    canvas_t *canvas = &pane->canvas;
    event_t event;
    if (!read_at(stage, row->bookmark, &event)) {
        return;
    }
    narrator_t narrator = journal_narrator(history_journal(stage->host->history));
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GString) meaning = g_string_new(NULL);
    narrate_event(&narrator, &event, line);
    narrate_packet(&narrator.decoder, &event, meaning);
    g_string_truncate(line, line->len - meaning->len - (event.size > 0 ? strlen(": ") : 0));
    bool is_hovered =
        widget_spot(pane, box, (spot_t){.act = ACT_PACKET, .number = 1, .packet = row->bookmark});
    bool is_same_packet = stage->chosen.number != 0 && stage->chosen.number == event.number &&
                          stage->chosen.origin == event.origin;
    if (is_same_packet || is_hovered) {
        bool is_chosen = is_same_packet &&
                         memcmp(&row->bookmark, &stage->chosen.bookmark, sizeof row->bookmark) == 0;
        canvas_square(canvas, box,
                      is_chosen ? blend(COLOR_RAISED, COLOR_ACCENT, 0.35F) : COLOR_RAISED);
    }
    float y = box_centre(box).y;
    float opacity = row->world_us > stage->now_us ? 0.6F : 1;
    widget_time(pane, (point_t){box.x + 60, y},
                (pen_t){10.5F, COLOR_DIM, FACE_MONO, ALIGN_RIGHT, 0}, event.time_us);
    float used =
        letter(canvas, (point_t){box.x + 68, y},
               (pen_t){11.5F, faded(event.kind == EVENT_LOST ? COLOR_BAD : COLOR_TEXT, opacity),
                       FACE_PLAIN, ALIGN_LEFT, 270},
               strstr(line->str, "] ") + 2);
    float x = 68 + MAX(used + 8, 160);
    letter(canvas, (point_t){box.x + x, y},
           (pen_t){10.5F, faded(COLOR_DIM, opacity), FACE_MONO, ALIGN_LEFT, box.width - x - 6},
           meaning->str);
}

static void draw_rows(pane_t *pane, box_t box) {
    timeline_t *timeline = pane->timeline;
    canvas_box(&pane->canvas, box, 6, 0, COLOR_WELL);
    guint shown = MIN((guint)MAX((box.height - 6) / ROW_HEIGHT, 0), timeline->rows->len);
    guint later = packets_row_after(timeline, pane->stage->now_us);
    if (!timeline->holds_rows) {
        timeline->first_row = later - MIN(later, (shown + 1) * 2 / 3);
    }
    timeline->first_row = MIN(timeline->first_row, timeline->rows->len - shown);
    for (guint i = 0; i < shown; i++) {
        box_t place = {box.x, box.y + 3 + ROW_HEIGHT * (float)i, box.width, ROW_HEIGHT};
        draw_row(pane, row_at(timeline, timeline->first_row + i), place);
        if (timeline->first_row + i == later) {
            canvas_square(&pane->canvas, (box_t){box.x, place.y, box.width, 1}, COLOR_WARNING);
        }
    }
}

static void draw_details(pane_t *pane, const event_t *event, box_t box) {
    narrator_t narrator = journal_narrator(history_journal(pane->stage->host->history));
    const char *names[2] = {"outside", event->kind == EVENT_SEND ? "all" : "outside"};
    const uint32_t ends[] = {event->origin, packet_receiver(event)};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        names[i] =
            ends[i] != NO_DEVICE ? narrator.name_of(narrator.decoder.context, ends[i]) : names[i];
    }
    bool is_lost = event->kind == EVENT_LOST;
    canvas_box(&pane->canvas, box, 6, 0, COLOR_PANEL);
    point_t at = {box.x + 10, box.y + 14};
    letter_format(&pane->canvas, at,
                  (pen_t){SMALL_TEXT, is_lost ? COLOR_BAD : COLOR_TEXT, FACE_BOLD, ALIGN_LEFT,
                          box.width - (is_lost ? 110.0F : 20.0F)},
                  "%s \u2192 %s, #%u by %s%s%s", names[0], names[1], event->number,
                  LINK_NAMES[event->link], is_lost ? ": " : "", is_lost ? event->name : "");
    g_autoptr(GString) text = g_string_new(NULL);
    narrate_packet(&narrator.decoder, event, text);
    pen_t pen = {11, COLOR_TEXT, FACE_MONO, ALIGN_LEFT, box.width - 20};
    letter(&pane->canvas, (point_t){at.x, at.y + 20}, pen, text->str);
    g_string_printf(text, "%u bytes:", event->size);
    for (uint32_t i = 0; i < MIN(event->size, BYTES_SHOWN); i++) {
        g_string_append_printf(text, " %02x", ((const uint8_t *)event->data)[i]);
    }
    pen.color = COLOR_DIM;
    letter(&pane->canvas, (point_t){at.x, at.y + 38}, pen, text->str);
    if (is_lost) {
        widget_button(pane, (box_t){box.x + box.width - 90, box.y + 3, 86, 21}, "Deliver it",
                      (spot_t){.act = ACT_DELIVER}, true);
    }
}

void packets_draw(pane_t *pane) {
    stage_t *stage = pane->stage;
    box_t box = pane->timeline->table;
    bool is_complete = search_on(pane->timeline, history_journal(stage->host->history));
    stage->wants_frame |= !is_complete;
    draw_filter(pane, (box_t){box.x, box.y, box.width, FILTER_HEIGHT}, is_complete);
    box_t rows = {box.x, box.y + FILTER_HEIGHT + 4, box.width, box.height - FILTER_HEIGHT - 4};
    event_t chosen;
    if (packets_read_chosen(stage, &chosen)) {
        rows.height -= DETAILS_HEIGHT + 4;
        draw_details(pane, &chosen,
                     (box_t){box.x, rows.y + rows.height + 4, box.width, DETAILS_HEIGHT});
    }
    draw_rows(pane, rows);
}
