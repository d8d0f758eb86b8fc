#include "radio_profile.h"

#define MOST_FETCHED 8U

void radio_fetch(const radio_node_t *node, size_t step) {
    uint32_t neighbours = MIN(node->neighbour_count, MOST_FETCHED);
    if (step == 0) {
        memory_fetch(node->neighbours);
    }
    if (step == 0 && node->latest != NULL) {
        memory_fetch(node->latest);
    }
    for (uint32_t i = 0; step == 0 && i < MIN(node->inbox.count, MOST_FETCHED); i += 2) {
        memory_fetch(inbox_at(&node->inbox, i));
    }
    for (uint32_t i = 0; step == 1 && i < MIN(node->inbox.count, MOST_FETCHED); i++) {
        memory_fetch(inbox_at(&node->inbox, i)->packet);
    }
    for (uint32_t i = 0; step == 1 && i < neighbours; i++) {
        memory_fetch(node->neighbours[i]);
    }
    for (uint32_t i = 0; step == 2 && i < neighbours; i++) {
        const inbox_t *inbox = &node->neighbours[i]->inbox;
        memory_fetch(inbox_at(inbox, inbox->count));
    }
}
