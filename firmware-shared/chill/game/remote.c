#include "remote.h"

#include "../command.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BOOT_MS = 2000, /* opening the port resets an Uno, whose bootloader is best left alone */
    LEAST_GAP_MS = 48,
    RETRY_MS = 400, /* times the commands that are unanswered */
    MOST_UNANSWERED = 5,
    DRAIN_MS = 200, /* longer than the slowest controller's 112 ms between answers */
    SWEEP_MS = 300,
    LOWEST_HZ = 200,
    HIGHEST_HZ = 1500,
    LONGEST_JUMP = 20 /* hundredths, on to an edge */
};

enum {
    SWEEP_OVER,
    SWEEP_OWED,
    SWEEP_SOUNDING
};

static bool has_come(uint32_t time_ms, uint32_t now_ms) {
    return now_ms - time_ms < UINT32_MAX / 2;
}

void remote_begin(remote_t *remote, uint32_t now_ms) {
    *remote = (remote_t){.puck = {50, 50}, .sent_ms = now_ms - BOOT_MS, .due_ms = now_ms + BOOT_MS};
}

/* ---- Hearing */

static bool line_is(const remote_t *remote, const char *text) {
    return remote->length == strlen(text) && memcmp(remote->line, text, remote->length) == 0;
}

/* Only the exact form counts: what is left of a damaged line is often a number too. */
static bool read_position(const remote_t *remote, int position[2]) {
    static const char FORM[] = "9.99,9.99";
    if (remote->length != sizeof FORM - 1) {
        return false;
    }
    for (size_t i = 0; i < sizeof FORM - 1; i++) {
        char letter = remote->line[i];
        if (FORM[i] == '9' && letter >= '0' && letter <= '9') {
            position[i / 5] = position[i / 5] * 10 + (letter - '0');
        } else if (letter != FORM[i]) {
            return false;
        }
    }
    return position[0] <= 100 && position[1] <= 100;
}

/* Other makers' controllers report an edge for a missed echo, so a jump there must come twice. */
static void take_position(remote_t *remote, const int position[2]) {
    for (int axis = 0; axis < 2; axis++) {
        remote->doubts_edge[axis] = !remote->doubts_edge[axis] && position[axis] % 100 == 0 &&
                                    abs(position[axis] - remote->puck[axis]) > LONGEST_JUMP;
        if (!remote->doubts_edge[axis]) {
            remote->puck[axis] = (uint8_t)position[axis];
        }
    }
}

static void count_answer(remote_t *remote, uint32_t now_ms) {
    remote->is_unsure = remote->is_unsure || remote->unanswered != 1;
    remote->unanswered = 0;
    remote->due_ms = now_ms + (remote->is_unsure ? DRAIN_MS : 0);
}

static void end_line(remote_t *remote, uint32_t now_ms) {
    int position[2] = {0, 0};
    if (read_position(remote, position)) {
        take_position(remote, position);
        count_answer(remote, now_ms);
        remote->owes_death = remote->owes_death && !remote->sent_death;
        remote->state = REMOTE_STEERING;
        remote->heard_ms = now_ms;
    } else if (line_is(remote, COMMAND_GREETING)) {
        /* It is no answer. A command that was sent just now may yet get one. */
        remote->due_ms = now_ms - remote->sent_ms < RETRY_MS ? remote->sent_ms + RETRY_MS : now_ms;
        remote->state = REMOTE_GREETING;
        remote->heard_ms = now_ms;
    } else {
        /* Noise can split a command in two, and each half is answered. */
        remote->junk++;
        remote->is_unsure = true;
        if (line_is(remote, COMMAND_REFUSAL)) {
            count_answer(remote, now_ms);
        }
    }
}

void remote_hear(remote_t *remote, char letter, uint32_t now_ms) {
    if (letter != '\n' && letter != '\r') {
        if (remote->length < sizeof remote->line) {
            remote->line[remote->length++] = letter;
        }
    } else if (remote->length > 0) {
        end_line(remote, now_ms);
        remote->length = 0;
    }
}

/* ---- Speaking */

void remote_tell_of_death(remote_t *remote) {
    remote->owes_death = true;
    remote->sent_death = false;
    remote->sweep = SWEEP_OVER;
}

void remote_tell_of_coin(remote_t *remote) {
    remote->sweep = SWEEP_OWED;
}

/* However slow the controller is, it gets the lowest note and the highest. */
static int next_note(remote_t *remote, uint32_t now_ms) {
    if (remote->sweep == SWEEP_OWED) {
        remote->sweep = SWEEP_SOUNDING;
        remote->sweep_start_ms = now_ms;
    }
    uint32_t passed_ms = now_ms - remote->sweep_start_ms;
    if (passed_ms > SWEEP_MS - LEAST_GAP_MS / 2) {
        remote->sweep = SWEEP_OVER;
        return HIGHEST_HZ;
    }
    return LOWEST_HZ + (HIGHEST_HZ - LOWEST_HZ) * (int)passed_ms / SWEEP_MS;
}

uint8_t remote_speak(remote_t *remote, uint32_t now_ms, char command[REMOTE_COMMAND_BYTES]) {
    if (remote->state != REMOTE_SILENT && now_ms - remote->heard_ms >= REMOTE_SILENT_AFTER_MS) {
        remote->state = REMOTE_SILENT;
        remote->owes_death = false;
        remote->sweep = SWEEP_OVER;
    }
    if (!has_come(remote->due_ms, now_ms) || now_ms - remote->sent_ms < LEAST_GAP_MS) {
        return 0;
    }
    remote->is_unsure = remote->unanswered > 0;
    remote->unanswered = (uint8_t)(remote->unanswered + (remote->unanswered < MOST_UNANSWERED));
    remote->sent_ms = now_ms;
    remote->due_ms = now_ms + (uint32_t)RETRY_MS * remote->unanswered;
    remote->sent_death = remote->owes_death;
    if (!remote->owes_death && remote->sweep != SWEEP_OVER) {
        return (uint8_t)snprintf(command, REMOTE_COMMAND_BYTES, "%d,%d\n", COMMAND_TONE,
                                 next_note(remote, now_ms));
    }
    return (uint8_t)snprintf(command, REMOTE_COMMAND_BYTES, "%d\n",
                             remote->owes_death ? COMMAND_DIED : COMMAND_FINE);
}
