/* Everything that goes wrong on purpose, and the record of it.
 *
 * A packet's fate comes from the link's own chance and the scenario's rules. Each departure from
 * the ideal is traced as a fault_t. Given a list of those instead, chance and rules are off, and
 * exactly the listed faults happen. */
#pragma once

#include "world.h"

typedef enum {
    /* On one packet, on its way to one receiver. */
    FAULT_DROP,
    FAULT_DELAY,     /* by `amount` us beyond the link's least latency */
    FAULT_DUPLICATE, /* the copy comes `amount` us later */
    FAULT_REORDER,   /* held until the sender's next packet has come, for `amount` us at most */
    FAULT_CORRUPT,   /* bit number `amount` is flipped */
    /* At a time. */
    FAULT_PARTITION,
    FAULT_HEAL, /* ends the partition with the same members, or without members all */
    FAULT_REBOOT,
    FAULT_STALL,  /* for `amount` us */
    FAULT_OUTAGE, /* of its WiFi, for `amount` us */
    FAULT_KIND_COUNT,
} fault_kind_t;

enum {
    PACKET_FAULT_KINDS = FAULT_PARTITION
};

extern const char *const FAULT_NAMES[FAULT_KIND_COUNT + 1];

extern const char *const LINK_NAMES[LINK_ANY + 1];

/* The name of one packet's way to one receiver. */
typedef struct {
    uint32_t from; /* the device that first sent it */
    uint32_t to;
    uint32_t packet;  /* the sender's count, from 1, through reboots */
    uint16_t attempt; /* from 1 on a link where it can pass more than once, else 0 */
    uint8_t ack;      /* 1: not the packet but the answer to it */
    uint8_t link;     /* link_id_t */
} passage_t;

typedef struct {
    fault_kind_t kind;
    passage_t passage; /* a reboot or stall names its device as `from` */
    uint64_t amount;
    uint64_t at_us;
    bool injected; /* false if the link itself did it */
    bool one_way;
    /* A partition cuts the first `from_count` members off from the rest. */
    uint32_t from_count, member_count;
    uint32_t members[];
} fault_t;

typedef struct {
    uint8_t happens;  /* a bit for each fault_kind_t */
    uint8_t injected; /* which of them came from the scenario */
    uint64_t amount[PACKET_FAULT_KINDS];
} fate_t;

static inline bool fate_has(const fate_t *fate, fault_kind_t kind) {
    return (fate->happens & (1U << kind)) != 0;
}

static inline void fate_add(fate_t *fate, fault_kind_t kind, uint64_t amount) {
    fate->happens |= (uint8_t)(1U << kind);
    fate->amount[kind] = amount + (kind == FAULT_DELAY ? fate->amount[kind] : 0);
}

typedef struct {
    passage_t passage;
    uint64_t time_us;
    const uint8_t *bytes;
    uint16_t size;
} transit_t;

#define UNCOUNTED INT64_MAX

typedef struct fault_rule fault_rule_t;
struct fault_rule {
    fault_kind_t kind;
    passage_t passage; /* NO_DEVICE and 0 match any */
    chance_t share;
    uint64_t least, most; /* of the amount; a bit number is taken modulo the packet's bits */
    uint64_t start_us, end_us;
    uint64_t count; /* how many more packets it may hit, or UNCOUNTED */
    /* If burst_every_us is not 0, the rule holds only for burst_us, somewhere in each period. */
    uint64_t burst_every_us, burst_us;
    bool (*chooses)(const fault_rule_t *rule, const transit_t *transit); /* may be NULL */
    void *context;
    int handle; /* for `chooses` */

    uint64_t key;
    uint64_t number; /* rules apply in the order in which they were added */
};

struct faults {
    bool decides; /* false while faults_decide() would change nothing */
    world_t *world;
    /* Each rule is in one list, so that a packet meets only those that could cover it. */
    GPtrArray *rules_for_all;
    GPtrArray *rules_by_sender, *rules_by_receiver; /* of lists or NULL, by the device's index */
    uint64_t rules_added;
    GHashTable *counted; /* the packets that rules with a count have hit */
    GHashTable *listed;  /* passage_t to its fate; NULL while chance is on */
    GPtrArray *partitions;
    GPtrArray *partitions_by_member; /* of lists or NULL, by the device's index */
    GArray *spared;                  /* of passage_t */
    bool keeps_rules;                /* beside the list, which then stands for chance alone */
    /* Sees, and may add to, what chance or the list has decided. May be NULL. */
    void (*meddle)(void *context, const transit_t *transit, fate_t *fate);
    void *meddler;
};

faults_t *faults_new(world_t *world);
void faults_release(faults_t *faults);

/* Returns the world's copy; lowering its end_us stops it. */
fault_rule_t *faults_add_rule(faults_t *faults, const fault_rule_t *rule);
/* That packet is neither dropped nor damaged on its way to that receiver. */
void faults_spare(faults_t *faults, passage_t passage);
/* From here on only listed faults happen to packets. */
void faults_turn_chance_off(faults_t *faults);
void faults_list(faults_t *faults, fault_kind_t kind, passage_t passage, uint64_t amount);

/* Calls `tell` with each listed fault whose packet has not passed. */
void faults_find_unused(const faults_t *faults, void (*tell)(void *context, const fault_t *fault),
                        void *context);
/* `fate` comes in as the link's own chance has it, and goes out final and traced. */
void faults_decide(faults_t *faults, const transit_t *transit, fate_t *fate);
/* The device's list among `lists`, made if it has none. */
GPtrArray *faults_list_of_device(GPtrArray *lists, uint32_t index);

/* ---- Faults at a time (fault_timers.c) */

/* Memory for a fault, owned by the world. */
fault_t *faults_make(faults_t *faults, fault_kind_t kind, uint32_t member_count);
fault_t *faults_make_heal(faults_t *faults, const fault_t *partition);
/* A fault strikes before any device acts at its time. If that is past, at_us is moved on. */
void faults_schedule(faults_t *faults, fault_t *fault);
/* Calls off a fault that has not struck yet; false if it has. */
bool faults_cancel(fault_t *fault);

static inline uint32_t fault_size(const fault_t *fault) {
    return (uint32_t)(sizeof *fault + fault->member_count * sizeof fault->members[0]);
}

bool partition_separates(const fault_t *partition, uint32_t from, uint32_t to);
/* By any partition that is in force. */
bool faults_separate(const faults_t *faults, uint32_t from, uint32_t to);
/* Over an array of the fault_t that are in force. */
bool partitions_separate(const GPtrArray *partitions, uint32_t from, uint32_t to);
void partitions_heal(GPtrArray *partitions, const fault_t *heal);
