#include "export.h"

#include "base/duration.h"
#include "world/trace_order.h"

#include <string.h>

/* No event is stamped earlier than this before the world's time. */
#define LATEST_NEWS_US (10 * US_PER_S)

static bool has_words(const char *filter, const char *line) {
    char word[64];
    for (const char *at = filter + strspn(filter, " "); *at != '\0'; at += strspn(at, " ")) {
        size_t length = strcspn(at, " ");
        bool is_unwanted = *at == '-' && length > 1;
        g_strlcpy(word, at + is_unwanted, MIN(sizeof word, length - is_unwanted + 1));
        if ((strcasestr(line, word) != NULL) == is_unwanted) {
            return false;
        }
        at += length;
    }
    return true;
}

bool filter_matches(const char *filter, const narrator_t *narrator, const event_t *event,
                    GString *line) {
    narrate_event(narrator, event, g_string_truncate(line, 0));
    if (event->kind == EVENT_SEND || event->kind == EVENT_RECEIVE || event->kind == EVENT_LOST) {
        g_string_append(g_string_append_c(line, ' '), LINK_NAMES[event->link]);
    }
    return has_words(filter, line->str);
}

uint32_t packet_receiver(const event_t *event) {
    return event->kind == EVENT_RECEIVE ? event->device : event->peer;
}

static bool is_wanted(const excerpt_t *excerpt, const event_t *event, GString *line) {
    if (event->time_us < excerpt->from_us || excerpt->filter == NULL) {
        return event->time_us >= excerpt->from_us;
    }
    narrator_t narrator = journal_narrator(excerpt->journal);
    return filter_matches(excerpt->filter, &narrator, event, line);
}

void excerpt_read(const excerpt_t *excerpt, listener_t *listener, event_mask_t unfiltered) {
    /* Only its clock and its trace are used. */
    world_t stand_in = {0};
    trace_order_t *order = trace_order_new(&stand_in, listener);
    g_autoptr(GString) line = g_string_new(NULL);
    bookmark_t bookmark = {0};
    for (event_t event;
         journal_next(excerpt->journal, &bookmark, &event) &&
         bookmark.world_us - MIN(bookmark.world_us, LATEST_NEWS_US) <= excerpt->to_us;) {
        stand_in.now_us = bookmark.world_us - MIN(bookmark.world_us, DEVICE_LONGEST_WORK_US);
        if (trace_wants(&stand_in.trace, event.kind) && event.time_us <= excerpt->to_us &&
            ((unfiltered & EVENT_BIT(event.kind)) != 0 || is_wanted(excerpt, &event, line))) {
            trace_send(&stand_in.trace, &event);
        }
    }
    trace_order_release(order, UINT64_MAX);
    trace_order_free(order);
}
