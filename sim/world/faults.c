/* The fate of single packets. */
#include "faults.h"

#include <string.h>

const char *const FAULT_NAMES[FAULT_KIND_COUNT + 1] = {
    "drop", "delay",  "duplicate", "reorder", "corrupt", "partition",
    "heal", "reboot", "stall",     "outage",  NULL,
};

const char *const LINK_NAMES[LINK_ANY + 1] = {"radio", "faces", "infrared", "tcp", "uart", NULL};

typedef struct {
    passage_t passage;
    fate_t fate;
    uint8_t link;
    bool is_used;
} listed_t;

static void free_list(void *list) {
    if (list != NULL) {
        g_ptr_array_unref(list);
    }
}

faults_t *faults_new(world_t *world) {
    faults_t *faults = world_alloc(world, sizeof *faults);
    faults->world = world;
    faults->rules_for_all = g_ptr_array_new();
    faults->rules_by_sender = g_ptr_array_new_with_free_func(free_list);
    faults->rules_by_receiver = g_ptr_array_new_with_free_func(free_list);
    faults->counted = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    faults->partitions = g_ptr_array_new();
    faults->partitions_by_member = g_ptr_array_new_with_free_func(free_list);
    faults->spared = g_array_new(FALSE, FALSE, sizeof(passage_t));
    return faults;
}

void faults_release(faults_t *faults) {
    g_ptr_array_unref(faults->rules_for_all);
    g_ptr_array_unref(faults->rules_by_sender);
    g_ptr_array_unref(faults->rules_by_receiver);
    g_hash_table_unref(faults->counted);
    g_ptr_array_unref(faults->partitions);
    g_ptr_array_unref(faults->partitions_by_member);
    g_array_unref(faults->spared);
    g_clear_pointer(&faults->listed, g_hash_table_unref);
}

static uint64_t draw_for_passage(uint64_t key, const passage_t *passage) {
    key = draw(key, (uint64_t)passage->from << 32 | passage->packet);
    return draw(key, (uint64_t)passage->to << 32 | (uint32_t)passage->attempt << 1 | passage->ack);
}

/* ---- Lists */

static guint hash_passage(const void *passage) {
    return (guint)draw_for_passage(0, passage);
}

static gboolean same_passage(const void *a, const void *b) {
    return memcmp(a, b, sizeof(passage_t)) == 0;
}

void faults_turn_chance_off(faults_t *faults) {
    if (faults->listed == NULL) {
        faults->listed = g_hash_table_new(hash_passage, same_passage);
    }
    faults->decides = true;
}

void faults_list(faults_t *faults, fault_kind_t kind, passage_t passage, uint64_t amount) {
    uint8_t link = passage.link;
    /* A sender counts its packets over all links, so the number is enough. */
    passage.link = LINK_ANY;
    listed_t *listed = g_hash_table_lookup(faults->listed, &passage);
    if (listed == NULL) {
        listed = world_alloc(faults->world, sizeof *listed);
        listed->passage = passage;
        listed->link = link;
        g_hash_table_add(faults->listed, listed);
    }
    listed->fate.amount[kind] = 0;
    fate_add(&listed->fate, kind, amount);
    listed->fate.injected = listed->fate.happens;
}

static fate_t listed_fate(const faults_t *faults, passage_t passage) {
    passage.link = LINK_ANY;
    listed_t *listed = g_hash_table_lookup(faults->listed, &passage);
    if (listed == NULL && passage.attempt != 0) {
        passage.attempt = 0;
        listed = g_hash_table_lookup(faults->listed, &passage);
    }
    if (listed == NULL) {
        return (fate_t){0};
    }
    listed->is_used = true;
    return listed->fate;
}

void faults_find_unused(const faults_t *faults, void (*tell)(void *context, const fault_t *fault),
                        void *context) {
    GHashTableIter all;
    g_hash_table_iter_init(&all, faults->listed);
    for (void *entry = NULL; g_hash_table_iter_next(&all, &entry, NULL);) {
        const listed_t *listed = entry;
        for (fault_kind_t kind = FAULT_DROP;
             !listed->is_used && kind < (fault_kind_t)PACKET_FAULT_KINDS; kind++) {
            fault_t fault = {
                .kind = kind, .passage = listed->passage, .amount = listed->fate.amount[kind]};
            fault.passage.link = listed->link != LINK_ANY ? listed->link : LINK_RADIO;
            if (fate_has(&listed->fate, kind)) {
                tell(context, &fault);
            }
        }
    }
}

/* ---- Rules */

GPtrArray *faults_list_of_device(GPtrArray *lists, uint32_t index) {
    g_ptr_array_set_size(lists, (gint)MAX(lists->len, index + 1));
    if (lists->pdata[index] == NULL) {
        lists->pdata[index] = g_ptr_array_new();
    }
    return lists->pdata[index];
}

static GPtrArray *list_for(faults_t *faults, const passage_t *wanted) {
    if (wanted->from != NO_DEVICE) {
        return faults_list_of_device(faults->rules_by_sender, wanted->from);
    }
    return wanted->to != NO_DEVICE ? faults_list_of_device(faults->rules_by_receiver, wanted->to)
                                   : faults->rules_for_all;
}

fault_rule_t *faults_add_rule(faults_t *faults, const fault_rule_t *rule) {
    fault_rule_t *copy = world_alloc(faults->world, sizeof *copy);
    *copy = *rule;
    copy->number = faults->rules_added++;
    copy->key = draw_key(faults->world->seed, DRAW_FAULT_RULE, copy->number);
    g_ptr_array_add(list_for(faults, &rule->passage), copy);
    faults->decides = true;
    return copy;
}

static bool is_in_burst(const fault_rule_t *rule, uint64_t time_us) {
    uint64_t period = (time_us - rule->start_us) / rule->burst_every_us;
    uint64_t offset_us = (time_us - rule->start_us) % rule->burst_every_us;
    uint64_t start_us =
        draw_between(draw(~rule->key, period), 0, rule->burst_every_us - rule->burst_us);
    return offset_us >= start_us && offset_us < start_us + rule->burst_us;
}

static bool covers(const fault_rule_t *rule, const transit_t *transit) {
    const passage_t *wanted = &rule->passage;
    const passage_t *passage = &transit->passage;
    return transit->time_us >= rule->start_us && transit->time_us < rule->end_us &&
           (wanted->from == NO_DEVICE || wanted->from == passage->from) &&
           (wanted->to == NO_DEVICE || wanted->to == passage->to) &&
           (wanted->packet == 0 || wanted->packet == passage->packet) &&
           (wanted->attempt == 0 || wanted->attempt == MAX(passage->attempt, 1)) &&
           wanted->ack == passage->ack &&
           (wanted->link == LINK_ANY || wanted->link == passage->link) &&
           (rule->burst_every_us == 0 || is_in_burst(rule, transit->time_us));
}

static void apply_rule(faults_t *faults, fault_rule_t *rule, const transit_t *transit,
                       fate_t *fate) {
    /* A count is of packets, however many receivers and attempts each has. */
    uint64_t hit = draw(rule->key, (uint64_t)transit->passage.from << 32 | transit->passage.packet);
    bool counted = rule->count == UNCOUNTED || g_hash_table_contains(faults->counted, &hit);
    if ((rule->count == 0 && !counted) || !covers(rule, transit)) {
        return;
    }
    uint64_t bits = draw_for_passage(rule->key, &transit->passage);
    if (!draw_happens(bits, rule->share) ||
        (rule->chooses != NULL && !rule->chooses(rule, transit))) {
        return;
    }
    if (!counted) {
        rule->count--;
        g_hash_table_add(faults->counted, g_memdup2(&hit, sizeof hit));
    }
    fate_add(fate, rule->kind, draw_between(bits, rule->least, rule->most));
    fate->injected |= (uint8_t)(1U << rule->kind);
}

typedef struct {
    GPtrArray *list; /* may be NULL */
    guint next;
} rule_walk_t;

static rule_walk_t walk_of(const GPtrArray *lists, uint32_t index) {
    return (rule_walk_t){index < lists->len ? lists->pdata[index] : NULL, 0};
}

/* Drops those that have ended. NULL at the end. */
static fault_rule_t *rule_ahead(const rule_walk_t *walk, uint64_t now_us) {
    while (walk->list != NULL && walk->next < walk->list->len) {
        fault_rule_t *rule = walk->list->pdata[walk->next];
        if (rule->end_us > now_us) {
            return rule;
        }
        g_ptr_array_remove_index(walk->list, walk->next);
    }
    return NULL;
}

static void apply_rules(faults_t *faults, const transit_t *transit, fate_t *fate) {
    rule_walk_t walks[] = {{faults->rules_for_all, 0},
                           walk_of(faults->rules_by_sender, transit->passage.from),
                           walk_of(faults->rules_by_receiver, transit->passage.to)};
    for (;;) {
        fault_rule_t *oldest = NULL;
        rule_walk_t *its_walk = NULL;
        for (size_t i = 0; i < G_N_ELEMENTS(walks); i++) {
            fault_rule_t *rule = rule_ahead(&walks[i], faults->world->now_us);
            if (rule != NULL && (oldest == NULL || rule->number < oldest->number)) {
                oldest = rule;
                its_walk = &walks[i];
            }
        }
        if (oldest == NULL) {
            return;
        }
        its_walk->next++;
        apply_rule(faults, oldest, transit, fate);
    }
}

void faults_spare(faults_t *faults, passage_t passage) {
    g_array_append_val(faults->spared, passage);
    faults->decides = true;
}

static bool is_spared(const faults_t *faults, const passage_t *passage) {
    for (guint i = 0; i < faults->spared->len; i++) {
        const passage_t *spared = &g_array_index(faults->spared, passage_t, i);
        if (spared->from == passage->from && spared->packet == passage->packet &&
            spared->to == passage->to) {
            return true;
        }
    }
    return false;
}

void faults_decide(faults_t *faults, const transit_t *transit, fate_t *fate) {
    if (faults->listed != NULL) {
        *fate = listed_fate(faults, transit->passage);
    }
    if (faults->meddle != NULL) {
        faults->meddle(faults->meddler, transit, fate);
    }
    if (faults->rules_added > 0 && (faults->listed == NULL || faults->keeps_rules)) {
        apply_rules(faults, transit, fate);
    }
    if (is_spared(faults, &transit->passage)) {
        fate->happens &= (uint8_t) ~(1U << FAULT_DROP | 1U << FAULT_CORRUPT);
    }
    if (fate_has(fate, FAULT_DROP)) {
        fate->happens = 1U << FAULT_DROP;
    }
    fate->amount[FAULT_CORRUPT] %= transit->size * UINT64_C(8);
    if (!trace_wants(&faults->world->trace, EVENT_FAULT)) {
        return;
    }
    for (fault_kind_t kind = FAULT_DROP; kind < (fault_kind_t)PACKET_FAULT_KINDS; kind++) {
        if (fate_has(fate, kind)) {
            fault_t fault = {
                .kind = kind,
                .passage = transit->passage,
                .amount = fate->amount[kind],
                .at_us = transit->time_us,
                .injected = (fate->injected & (1U << kind)) != 0,
            };
            TRACE(&faults->world->trace, EVENT_FAULT, .time_us = transit->time_us,
                  .device = transit->passage.from, .data = &fault, .size = sizeof fault);
        }
    }
}
