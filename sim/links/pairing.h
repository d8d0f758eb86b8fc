/* A link between boards that the world does not carry. It hears what each board sent and received,
 * pairs the two, and traces the outcome. */
#pragma once

#include "radio.h"

typedef struct pairing pairing_t;

/* A send or a receive, as a board reported it. */
typedef struct {
    const device_t *device;
    const device_t *other; /* the addressee or the sender; NULL if it is not known */
    int64_t time_us;
    const void *bytes;
    uint16_t size;
    uint32_t code; /* for the trace */
} report_t;

/* The world owns it, and has one for each link. It adds to `counts`. */
pairing_t *pairing_add(world_t *world, link_id_t id, radio_counts_t *counts);
/* NULL if that link is simulated. */
pairing_t *pairing_of(const world_t *world, link_id_t id);

/* The world's time at a reading of the board's clock, which has just been reported. */
int64_t pairing_time(const pairing_t *pairing, const device_t *device, uint32_t clock_us);
/* It should reach `report->other`, and any other running device that `reaches`, if given, picks. */
void pairing_note_send(pairing_t *pairing, const report_t *report,
                       bool (*reaches)(const device_t *device));
void pairing_note_receive(pairing_t *pairing, const report_t *report);
G_GNUC_PRINTF(2, 3) void pairing_remark(const pairing_t *pairing, const char *format, ...);

/* Whether a packet has lately got from one to the other. */
bool pairing_connects(const pairing_t *pairing, const device_t *from, const device_t *to);
/* Traces a note for each sender and receiver on each real link, with its loss and latency. */
void pairing_sum_up(const world_t *world);
