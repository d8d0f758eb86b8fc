#include "lane.h"

#include <glib.h>

enum {
    FIRST_CAPACITY = 16
};

void lane_init(turn_lane_t *lane) {
    *lane =
        (turn_lane_t){.entries = g_new(agenda_entry_t, FIRST_CAPACITY), .mask = FIRST_CAPACITY - 1};
}

void lane_clear(turn_lane_t *lane) {
    g_free(lane->entries);
}

/* Void entries are swept out before growing, or long sleeps cut short would pile up. */
G_GNUC_NO_INLINE void lane_make_room(turn_lane_t *lane) {
    size_t capacity = lane->mask + 1;
    agenda_entry_t *entries = g_new(agenda_entry_t, 2 * capacity);
    size_t count = 0;
    for (size_t i = lane->head; i != lane->tail; i++) {
        if (entry_is_live(lane_at(lane, i))) {
            entries[count++] = *lane_at(lane, i);
        }
    }
    g_free(lane->entries);
    *lane = (turn_lane_t){entries, (count > capacity / 2 ? 2 * capacity : capacity) - 1, 0, count};
}
