/* Events in words. */
#pragma once

#include "world/device.h"
#include "world/faults.h"

/* Appends what a packet means; false if its sender's kind cannot tell. */
typedef struct {
    bool (*append)(void *context, uint32_t origin, const uint8_t *bytes, uint32_t size,
                   GString *out);
    void *context;
} decoder_t;

typedef struct {
    const char *(*name_of)(void *context, uint32_t device); /* with the decoder's context */
    decoder_t decoder;
} narrator_t;

/* What is worth a line in a list of events. */
#define NARRATED_EVENTS                                                                            \
    (EVENT_ALL & ~(EVENT_BIT(EVENT_DEVICE) | EVENT_BIT(EVENT_PART) | EVENT_BIT(EVENT_LOOK) |       \
                   EVENT_BIT(EVENT_FLIGHT) | EVENT_BIT(EVENT_MARK) | EVENT_BIT(EVENT_VARIABLES) |  \
                   EVENT_BIT(EVENT_YIELD) | EVENT_BIT(EVENT_WALL) | EVENT_BIT(EVENT_SCORES) |      \
                   EVENT_BIT(EVENT_WINDOWS) | EVENT_BIT(EVENT_SPRITE) | EVENT_BIT(EVENT_OUTSIDE) | \
                   EVENT_BIT(EVENT_BLOCKED) | EVENT_BIT(EVENT_HAND) | EVENT_BIT(EVENT_AGENT)))

/* "[   1.234] " */
void narrate_time(GString *out, uint64_t time_us);
/* "[   1.234] NAME: text" for a log line or crash, "[   1.234] NAME does this" for the rest.
 * The text is safe to print, and has no line end after it. */
void narrate_event(const narrator_t *narrator, const event_t *event, GString *out);
void narrate_fault(const narrator_t *narrator, const fault_t *fault, GString *out);
/* The decoded packet, or its bytes. */
void narrate_bytes(GString *out, const uint8_t *bytes, uint32_t size);
void narrate_packet(const decoder_t *decoder, const event_t *event, GString *out);
void narrate_part_state(part_kind_t kind, const void *state, uint32_t size, GString *out);
/* Of a display, a screen, a voice or a UART. */
void part_state_append_text(part_kind_t kind, const void *state, uint32_t size, GString *out);
/* For one that came from a file or the network. */
bool part_state_fits(part_kind_t kind, const void *state, uint32_t size);
