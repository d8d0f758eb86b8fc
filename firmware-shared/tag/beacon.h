/* What bases and packs share: a message that is repeated, and a button that chooses which. */
#ifndef TAG_BEACON_H
#define TAG_BEACON_H

#include "kit.h"

typedef struct {
    const char *probe; /* shows the choice */
    uint8_t choices;
    tag_message_t (*message)(uint8_t choice);
    kit_color_t (*color)(uint8_t choice);
} beacon_t;

void beacon_setup(const beacon_t *beacon);
void beacon_loop(const beacon_t *beacon);

#endif
