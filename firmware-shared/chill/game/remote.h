/* The game's end of the serial line. It sends a command only when the last has been answered, or
 * has long gone unanswered, so a slow controller never has a queue to work off. */
#ifndef CHILL_REMOTE_H
#define CHILL_REMOTE_H

#include <stdbool.h>
#include <stdint.h>

#define REMOTE_COMMAND_BYTES 8U
#define REMOTE_SILENT_AFTER_MS 1000U

typedef enum {
    REMOTE_SILENT,
    REMOTE_GREETING,
    REMOTE_STEERING
} remote_state_t;

typedef struct {
    remote_state_t state;
    uint8_t puck[2]; /* x and y, in hundredths */
    uint32_t junk;   /* lines that were refusals, or made no sense */

    char line[10];
    uint8_t length;
    bool doubts_edge[2];
    uint8_t unanswered;
    bool is_unsure; /* how many answers are to come, so it waits until they stop */
    uint32_t heard_ms, sent_ms, due_ms;
    bool owes_death, sent_death;
    uint8_t sweep; /* how far the coin's tone has got */
    uint32_t sweep_start_ms;
} remote_t;

/* When the port has just been opened. */
void remote_begin(remote_t *remote, uint32_t now_ms);
void remote_hear(remote_t *remote, char letter, uint32_t now_ms);
/* Call it often. Returns the size of the command to send now, or 0. */
uint8_t remote_speak(remote_t *remote, uint32_t now_ms, char command[REMOTE_COMMAND_BYTES]);

void remote_tell_of_death(remote_t *remote);
void remote_tell_of_coin(remote_t *remote);

#endif
