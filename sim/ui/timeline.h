/* The timeline's pane: a lane for each device, and a table of the packets. */
#pragma once

#include "pane.h"

#define LANE_NAME_WIDTH 84.0F

typedef struct {
    bookmark_t bookmark;
    uint64_t world_us;
} packet_row_t;

typedef struct timeline {
    uint32_t takes;
    /* What the lanes show. */
    double left_us, span_us;
    uint64_t cursor_us; /* as last drawn; they follow when it moves */
    uint32_t first_lane, selected;
    box_t lanes, table;
    /* The packets that pass the filter, as far as they have been looked for. */
    GString *filter;
    bool is_typing;
    GArray *rows;
    bookmark_t searched;
    guint first_row;
    bool holds_rows; /* in place, rather than round the cursor */
} timeline_t;

/* ---- timeline_pane.c */

timeline_t *timeline_new(void);
void timeline_free(timeline_t *timeline);
void timeline_draw(pane_t *pane);

static inline float timeline_x(const timeline_t *timeline, uint64_t time_us) {
    double share = ((double)time_us - timeline->left_us) / timeline->span_us;
    return timeline->lanes.x + timeline->lanes.width * (float)CLAMP(share, -10, 10);
}

/* ---- timeline_lanes.c */

void lanes_draw(pane_t *pane);

/* ---- timeline_packets.c */

void packets_draw(pane_t *pane);
void packets_search_anew(timeline_t *timeline);
/* The first that is later than that. */
guint packets_row_after(const timeline_t *timeline, uint64_t time_us);
/* False if there is none. Its data is valid until the journal is next read. */
bool packets_read_chosen(const stage_t *stage, event_t *event);

/* ---- timeline_hands.c */

void timeline_act(pane_t *pane, spot_t spot);
void timeline_scroll(pane_t *pane, float steps);
/* Each returns whether the timeline has dealt with it. */
bool timeline_key(pane_t *pane, const char *key);
bool timeline_type(pane_t *pane, const char *text);
