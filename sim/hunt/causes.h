/* What a hunt does to a run, and lists of that. */
#pragma once

#include "view/input.h"
#include "world/faults.h"

typedef struct {
    enum {
        CAUSE_FAULT,
        CAUSE_VARIATION,
        CAUSE_INPUT
    } sort;
    uint32_t kind;       /* a fault_kind_t or variation_t */
    passage_t passage;   /* a partition's two devices too; `from` is a variation's `which` */
    int64_t amount;      /* for a partition, how long it lasts */
    uint64_t at_us;      /* for a packet, only as it was logged */
    uint32_t size;       /* of the packet */
    const char *meaning; /* the same, if it was asked for */
    input_t input;
} cause_t;

static inline bool cause_hits_packet(const cause_t *cause) {
    return cause->sort == CAUSE_FAULT && cause->kind < PACKET_FAULT_KINDS;
}

static inline cause_t *cause_at(const GArray *causes, guint number) {
    return &g_array_index(causes, cause_t, number);
}

GArray *causes_new(void);
/* By time; those of one instant keep their order. */
void causes_sort(GArray *causes);
