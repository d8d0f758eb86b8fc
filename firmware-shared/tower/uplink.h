/* A target's connection to the server. Nothing here blocks. */
#ifndef TOWER_UPLINK_H
#define TOWER_UPLINK_H

#include "ledger.h"
#include "protocol.h"

typedef enum {
    UPLINK_NO_WIFI,
    UPLINK_SEEKING,
    UPLINK_ONLINE
} uplink_state_t;

/* Hits from before a reboot count as told, until an answer shows that the server is not plain. */
void uplink_start(tally_t stored);
uplink_state_t uplink_state(void);
/* Connects, passes on what the server says, and reports the ledger as it then is. True if more
 * may wait to be read. */
bool uplink_attend(const ledger_t *ledger, void (*obey)(const protocol_message_t *message),
                   uint32_t now_ms);
/* The next report is made at once, and in full. */
void uplink_repeat(void);

#endif
