#include "history.h"

#include <string.h>

enum {
    KEYFRAME_EVENTS = 50000,
    EVENTS_A_DEVICE = 100, /* a copy of a crowd's view costs as much as folding that many */
    MOST_KEYFRAMES = 256,  /* then every second one goes */
    SLICE_EVENTS = 1024,
    SLICE_EVENTS_A_DEVICE = 32,
    MOST_SLICES = 4096, /* then neighbours are joined */
};

typedef struct {
    view_t *view;
    bookmark_t bookmark;
    uint64_t time_us; /* of its last event */
} frame_t;

struct history {
    journal_t *journal;
    frame_t present, past;
    GArray *keyframes, *slices, *states;
    uint64_t events, keyframe_due, keyframe_events, slice_due, slice_events;
};

static void clear_frame(void *frame) {
    g_clear_pointer(&((frame_t *)frame)->view, view_free);
}

static void clear_slice(void *slice) {
    g_clear_pointer(&((slice_t *)slice)->lanes, g_array_unref);
}

static frame_t copy_of(const frame_t *frame) {
    return (frame_t){view_copy(frame->view), frame->bookmark, frame->time_us};
}

static slice_t *slice_at(const history_t *history, guint number) {
    return &g_array_index(history->slices, slice_t, number);
}

static void add_keyframe(history_t *history) {
    GArray *keyframes = history->keyframes;
    if (keyframes->len == MOST_KEYFRAMES) {
        for (guint i = 1; i < keyframes->len; i++) {
            g_array_remove_index(keyframes, i);
        }
        history->keyframe_events *= 2;
    }
    frame_t keyframe = copy_of(&history->present);
    g_array_append_val(keyframes, keyframe);
    history->keyframe_due =
        history->events +
        history->keyframe_events * MAX(1, history->states->len * EVENTS_A_DEVICE / KEYFRAME_EVENTS);
}

static void join_slices(history_t *history) {
    for (guint i = 0; i + 1 < history->slices->len; i++) {
        GArray *lanes = slice_at(history, i)->lanes;
        const GArray *later = slice_at(history, i + 1)->lanes;
        g_array_set_size(lanes, later->len);
        for (guint device = 0; device < later->len; device++) {
            lane_summary_t *sum = &g_array_index(lanes, lane_summary_t, device);
            const lane_summary_t *more = &g_array_index(later, lane_summary_t, device);
            *sum = (lane_summary_t){sum->start, sum->packets + more->packets,
                                    sum->losses + more->losses, sum->lines + more->lines};
        }
        g_array_remove_index(history->slices, i + 1);
    }
    history->slice_events *= 2;
}

static void add_slice(history_t *history) {
    if (history->slices->len == MOST_SLICES) {
        join_slices(history);
    }
    slice_t slice = {history->present.bookmark, history->present.time_us, history->events,
                     g_array_new(FALSE, TRUE, sizeof(lane_summary_t))};
    g_array_set_size(slice.lanes, history->states->len);
    for (guint i = 0; i < history->states->len; i++) {
        g_array_index(slice.lanes, lane_summary_t, i).start =
            g_array_index(history->states, lane_state_t, i);
    }
    g_array_append_val(history->slices, slice);
    history->slice_due =
        history->events +
        history->slice_events * MAX(1, history->states->len * SLICE_EVENTS_A_DEVICE / SLICE_EVENTS);
}

history_t *history_new(journal_t *journal) {
    history_t *history = g_new(history_t, 1);
    *history = (history_t){.journal = journal,
                           .present.view = view_new(),
                           .keyframes = g_array_new(FALSE, FALSE, sizeof(frame_t)),
                           .slices = g_array_new(FALSE, FALSE, sizeof(slice_t)),
                           .states = g_array_new(FALSE, TRUE, sizeof(lane_state_t)),
                           .keyframe_events = KEYFRAME_EVENTS,
                           .slice_events = SLICE_EVENTS};
    g_array_set_clear_func(history->keyframes, clear_frame);
    g_array_set_clear_func(history->slices, clear_slice);
    add_keyframe(history);
    add_slice(history);
    return history;
}

void history_free(history_t *history) {
    clear_frame(&history->present);
    clear_frame(&history->past);
    g_array_unref(history->keyframes);
    g_array_unref(history->slices);
    g_array_unref(history->states);
    g_free(history);
}

journal_t *history_journal(const history_t *history) {
    return history->journal;
}

/* ---- Lanes */

static color_t brightest_of(const uint8_t *rgb, uint32_t count) {
    color_t light = {0, 0, 0, 255};
    for (; count > 0; count--, rgb += 3) {
        light = rgb[0] + rgb[1] + rgb[2] > light.r + light.g + light.b
                    ? (color_t){rgb[0], rgb[1], rgb[2], 255}
                    : light;
    }
    return light;
}

static color_t light_of(const event_t *event) {
    uint8_t rgb[TILE_FACES][3] = {{0}};
    hal_tile_look_t look;
    if (event->code == PART_PIXELS) {
        return brightest_of(event->data, event->size / 3);
    }
    if (event->code == PART_LED) {
        return *(const uint8_t *)event->data != 0 ? (color_t){255, 80, 48, 255}
                                                  : (color_t){0, 0, 0, 255};
    }
    memcpy(&look, event->data, sizeof look);
    for (int face = 0; face < TILE_FACES; face++) {
        tile_color_to_rgb(look.colors[face], rgb[face]);
    }
    return brightest_of(&rgb[0][0], TILE_FACES);
}

bool lane_state_follow(lane_state_t *state, const event_t *event) {
    if (event->kind == EVENT_OUTPUT &&
        (event->code == PART_PIXELS || event->code == PART_LED || event->code == PART_FACES)) {
        state->light = light_of(event);
    } else if (event->kind == EVENT_POWER) {
        state->power = (uint8_t)event->code;
        state->blocked_until_us = 0;
    } else if (event->kind == EVENT_BLOCKED) {
        state->blocked_until_us = event->time_us + (uint64_t)event->value;
    } else if (event->kind == EVENT_FAULT && ((const fault_t *)event->data)->kind == FAULT_STALL) {
        state->blocked_until_us =
            MAX(state->blocked_until_us, event->time_us + ((const fault_t *)event->data)->amount);
    } else {
        return false;
    }
    return true;
}

static void sum_up(history_t *history, const event_t *event) {
    GArray *lanes = slice_at(history, history->slices->len - 1)->lanes;
    uint32_t device =
        event->kind == EVENT_LOST && event->peer != NO_DEVICE ? event->peer : event->device;
    if (event->kind == EVENT_DEVICE) {
        g_array_set_size(history->states, device + 1);
        g_array_set_size(lanes, device + 1);
    } else if (device != NO_DEVICE) {
        lane_summary_t *lane = &g_array_index(lanes, lane_summary_t, device);
        lane_state_follow(&g_array_index(history->states, lane_state_t, device), event);
        lane->packets += event->kind == EVENT_SEND;
        lane->losses += event->kind == EVENT_LOST;
        lane->lines += event->kind == EVENT_LOG || event->kind == EVENT_CRASH;
    }
}

const GArray *history_slices(const history_t *history) {
    return history->slices;
}

guint history_slice_at(const history_t *history, uint64_t time_us) {
    guint low = 0;
    for (guint high = history->slices->len; low + 1 < high;) {
        guint middle = (low + high) / 2;
        *(slice_at(history, middle)->start_us <= time_us ? &low : &high) = middle;
    }
    return low;
}

/* ---- Views */

static void forget_with_journal(history_t *history) {
    uint32_t first = journal_first_chunk(history->journal);
    while (history->keyframes->len > 0 &&
           g_array_index(history->keyframes, frame_t, 0).bookmark.chunk < first) {
        g_array_remove_index(history->keyframes, 0);
    }
    while (history->slices->len > 1 && slice_at(history, 0)->bookmark.chunk < first) {
        g_array_remove_index(history->slices, 0);
    }
    if (history->keyframes->len == 0) {
        add_keyframe(history);
    }
    if (history->past.bookmark.chunk < first) {
        clear_frame(&history->past);
    }
}

const view_t *history_present(history_t *history) {
    frame_t *present = &history->present;
    for (event_t event; journal_next(history->journal, &present->bookmark, &event);) {
        present->time_us = present->bookmark.world_us;
        present->view->listener.hear(&present->view->listener, &event);
        sum_up(history, &event);
        if (++history->events >= history->keyframe_due) {
            add_keyframe(history);
        }
        if (history->events >= history->slice_due) {
            add_slice(history);
        }
    }
    forget_with_journal(history);
    return present->view;
}

uint64_t history_start_us(const history_t *history) {
    return g_array_index(history->keyframes, frame_t, 0).time_us;
}

const view_t *history_view_at(history_t *history, uint64_t time_us) {
    frame_t *past = &history->past;
    const frame_t *keyframe = &g_array_index(history->keyframes, frame_t, 0);
    time_us = MAX(time_us, keyframe->time_us);
    for (guint i = 1; i < history->keyframes->len && keyframe[1].time_us <= time_us; i++) {
        keyframe++;
    }
    if (past->view == NULL || past->time_us > time_us || past->time_us < keyframe->time_us) {
        clear_frame(past);
        *past = copy_of(keyframe);
    }
    event_t event;
    for (bookmark_t next = past->bookmark;
         journal_next(history->journal, &next, &event) && next.world_us <= time_us;) {
        past->bookmark = next;
        past->time_us = next.world_us;
        past->view->listener.hear(&past->view->listener, &event);
    }
    return past->view;
}
