/* What the mouse and the keys do in the timeline. */
#include "timeline.h"

#include <math.h>
#include <string.h>

#define SHORTEST_SPAN_US 200.0
#define ZOOM_A_STEP 1.4

enum {
    LONGEST_FILTER = 120
};

static double mouse_share(const pane_t *pane) {
    box_t box = pane->timeline->lanes;
    return (double)CLAMP((pane_mouse_point(pane).x - box.x) / box.width, 0, 1);
}

static void stop_at(pane_t *pane, uint64_t time_us) {
    pane->stage->paused = true;
    stage_seek(pane->stage, time_us);
}

static void pan(pane_t *pane, double left_us) {
    timeline_t *timeline = pane->timeline;
    timeline->left_us =
        MAX(MIN(left_us, (double)pane->stage->present_us - timeline->span_us / 4), 0);
}

/* The instant at that share of the width stays where it is. */
static void zoom(pane_t *pane, double factor, double share) {
    timeline_t *timeline = pane->timeline;
    double still_us = timeline->left_us + share * timeline->span_us;
    timeline->span_us = CLAMP(timeline->span_us * factor, SHORTEST_SPAN_US,
                              MAX(2 * (double)pane->stage->present_us, 6e7));
    pan(pane, still_us - share * timeline->span_us);
}

static void choose(pane_t *pane, bookmark_t bookmark) {
    stage_t *stage = pane->stage;
    bookmark_t after = bookmark;
    event_t event;
    if (journal_next(history_journal(stage->host->history), &after, &event)) {
        stage->chosen = (packet_mark_t){bookmark, event.origin, event.number};
        uint32_t device =
            event.kind == EVENT_LOST && event.peer != NO_DEVICE ? event.peer : event.device;
        stage->selected = device < stage->view->devices->len ? device : stage->selected;
        stop_at(pane, MAX(event.time_us, after.world_us));
    }
}

static void choose_neighbour(pane_t *pane, bool is_later) {
    timeline_t *timeline = pane->timeline;
    const packet_row_t *rows = (const packet_row_t *)(void *)timeline->rows->data;
    const bookmark_t *chosen = &pane->stage->chosen.bookmark;
    guint next = packets_row_after(timeline, pane->stage->now_us);
    if (pane->stage->chosen.number != 0) {
        /* Many have the same time. */
        while (next > 0 && (rows[next - 1].bookmark.chunk > chosen->chunk ||
                            (rows[next - 1].bookmark.chunk == chosen->chunk &&
                             rows[next - 1].bookmark.offset + !is_later > chosen->offset))) {
            next--;
        }
    }
    next -= !is_later;
    if (next < timeline->rows->len) {
        timeline->holds_rows = false;
        choose(pane, rows[next].bookmark);
    }
}

static void deliver(const stage_t *stage) {
    const ui_host_t *host = stage->host;
    resumption_t resumption = {.time_us = stage->present_us, .keeps_later_inputs = true};
    event_t loss;
    resumption.spares =
        packets_read_chosen(stage, &loss) && input_sparing(&loss, &resumption.spared);
    if (resumption.spares) {
        host->resume(host->context, &resumption);
    } else {
        host->tell(host->context, "It cannot be delivered:\n" ONLY_CHANCE_IS_SPARED ".");
    }
}

void timeline_act(pane_t *pane, spot_t spot) {
    stage_t *stage = pane->stage;
    const ui_host_t *host = stage->host;
    timeline_t *timeline = pane->timeline;
    timeline->is_typing = spot.act == ACT_FILTER;
    switch (spot.act) {
    case ACT_SCRUB:
        timeline->holds_rows = false;
        stage->chosen.number = 0;
        stop_at(pane, (uint64_t)(spot.number == 1
                                     ? mouse_share(pane) * (double)stage->present_us
                                     : timeline->left_us + mouse_share(pane) * timeline->span_us));
        break;
    case ACT_PACKET:
        timeline->holds_rows = spot.number == 1;
        choose(pane, spot.packet);
        break;
    case ACT_SELECT:
        stage->selected = spot.device < stage->view->devices->len ? spot.device : stage->selected;
        break;
    case ACT_FIT:
        timeline->left_us = 0;
        timeline->span_us = MAX((double)stage->present_us * 1.12, SHORTEST_SPAN_US);
        break;
    case ACT_NOW:
        stage->chosen.number = 0;
        stage_seek(stage, UINT64_MAX);
        break;
    case ACT_RESUME:
        if (stage->is_past &&
            host->resume(host->context, &(resumption_t){.time_us = stage->now_us,
                                                        .keeps_later_inputs = spot.number == 1})) {
            stage->paused = stage->is_resuming = true;
        }
        break;
    case ACT_DELIVER:
        deliver(stage);
        break;
    case ACT_SAVE_TEST:
        host->save_test(host->context, stage->now_us);
        stage_look(stage);
        break;
    default:
        break;
    }
}

void timeline_scroll(pane_t *pane, float steps) {
    timeline_t *timeline = pane->timeline;
    float x = pane_mouse_point(pane).x;
    if (x >= timeline->table.x) {
        timeline->first_row = (guint)MAX((double)timeline->first_row - round(3 * (double)steps), 0);
        timeline->holds_rows = true;
    } else if (x < timeline->lanes.x) {
        timeline->first_lane = (uint32_t)MAX((float)timeline->first_lane - roundf(steps), 0);
    } else {
        zoom(pane, pow(ZOOM_A_STEP, (double)-steps), mouse_share(pane));
    }
}

static void edit_filter(timeline_t *timeline, const char *key) {
    GString *filter = timeline->filter;
    if (strcmp(key, "Backspace") == 0 && filter->len > 0) {
        g_string_truncate(filter,
                          (gsize)(g_utf8_prev_char(filter->str + filter->len) - filter->str));
        packets_search_anew(timeline);
    } else if (strcmp(key, "Escape") == 0) {
        g_string_truncate(filter, 0);
        packets_search_anew(timeline);
    }
    timeline->is_typing = strcmp(key, "Escape") != 0 && strcmp(key, "Return") != 0;
}

bool timeline_key(pane_t *pane, const char *key) {
    timeline_t *timeline = pane->timeline;
    double cursor_share =
        CLAMP(((double)pane->stage->now_us - timeline->left_us) / timeline->span_us, 0, 1);
    if (strcmp(key, "Up") == 0 || strcmp(key, "Down") == 0) {
        choose_neighbour(pane, *key == 'D');
    } else if (timeline->is_typing) {
        edit_filter(timeline, key);
    } else if (strcmp(key, "W") == 0 || strcmp(key, "S") == 0) {
        zoom(pane, *key == 'S' ? ZOOM_A_STEP : 1 / ZOOM_A_STEP, cursor_share);
    } else if (strcmp(key, "A") == 0 || strcmp(key, "D") == 0) {
        pan(pane, timeline->left_us + timeline->span_us * (*key == 'D' ? 0.2 : -0.2));
    } else if (strcmp(key, "Home") == 0) {
        stop_at(pane, 0);
    } else if (strcmp(key, "End") == 0) {
        timeline_act(pane, (spot_t){.act = ACT_NOW});
    } else if (strcmp(key, "F") == 0 || strcmp(key, "Return") == 0) {
        timeline_act(pane, (spot_t){.act = *key == 'F' ? ACT_FIT : ACT_RESUME});
    } else {
        return false;
    }
    return true;
}

bool timeline_type(pane_t *pane, const char *text) {
    timeline_t *timeline = pane->timeline;
    if (timeline->is_typing && timeline->filter->len < LONGEST_FILTER) {
        g_string_append(timeline->filter, text);
        packets_search_anew(timeline);
    }
    timeline->is_typing |= *text == '/';
    return timeline->is_typing;
}
