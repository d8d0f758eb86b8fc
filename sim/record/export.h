/* A recording in the forms that other tools read. */
#pragma once

#include "journal.h"

#include "view/view.h"

#include <stdio.h>

#define PACKET_EVENTS (EVENT_BIT(EVENT_SEND) | EVENT_BIT(EVENT_RECEIVE) | EVENT_BIT(EVENT_LOST))

/* Which events, of those that the form has a place for. */
typedef struct {
    journal_t *journal;
    uint64_t from_us, to_us;
    const char *filter; /* may be NULL */
} excerpt_t;

/* Whether each word of the filter is in the event's line or names its link, in either letter case;
 * or after a '-', does not. `line` is room to work in. */
bool filter_matches(const char *filter, const narrator_t *narrator, const event_t *event,
                    GString *line);
/* Hands the listener the excerpt's events in the order of their own times. Those in `unfiltered`
 * come whatever the filter says, and from the start of the run. */
void excerpt_read(const excerpt_t *excerpt, listener_t *listener, event_mask_t unfiltered);
/* Of a packet's event; may be NO_DEVICE. */
uint32_t packet_receiver(const event_t *event);

typedef bool (*exporter_t)(const excerpt_t *excerpt, FILE *file, GError **error);
bool export_pcapng(const excerpt_t *excerpt, FILE *file, GError **error);
bool export_vcd(const excerpt_t *excerpt, FILE *file, GError **error);
bool export_json_lines(const excerpt_t *excerpt, FILE *file, GError **error);
bool export_chart(const excerpt_t *excerpt, FILE *file, GError **error);

/* Lines of Lua, in which `devices` has each device by its name. `inputs` are stamped_input_t, and
 * `end` has their devices. Returns the time of the last. */
uint64_t export_inputs(const GArray *inputs, const view_t *end, uint64_t end_us, GString *out);
/* Lines that expect what the view shows. */
void export_expectations(const view_t *view, GString *out);
