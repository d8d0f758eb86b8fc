/* What the windows need of a journal: the view at any instant, and an overview of each lane. */
#pragma once

#include "journal.h"

#include "view/view.h"

typedef struct history history_t;

typedef struct {
    color_t light; /* of its first lights */
    uint8_t power;
    uint64_t blocked_until_us;
} lane_state_t;

typedef struct {
    lane_state_t start;
    uint32_t packets, losses, lines;
} lane_summary_t;

/* A stretch of the journal, of some thousand events. */
typedef struct {
    bookmark_t bookmark;
    uint64_t start_us, events_before;
    GArray *lanes; /* of lane_summary_t, by device; later ones are missing */
} slice_t;

history_t *history_new(journal_t *journal);
void history_free(history_t *history);
journal_t *history_journal(const history_t *history);

/* Takes in what the journal has gained. The view stays at one address. */
const view_t *history_present(history_t *history);
/* The earliest that is not forgotten. */
uint64_t history_start_us(const history_t *history);
/* Valid until the next call. */
const view_t *history_view_at(history_t *history, uint64_t time_us);

/* At least one. */
const GArray *history_slices(const history_t *history);
/* The last that starts no later than that, or the first. */
guint history_slice_at(const history_t *history, uint64_t time_us);
/* Whether the event has changed it. */
bool lane_state_follow(lane_state_t *state, const event_t *event);
