/* What the world needs from whatever runs a device's firmware.
 *
 * Firmware runs in turns. A turn ends when setup() or a pass of loop() returns, when a HAL call
 * waits, or at the first HAL call after device_slice_is_spent(). */
#pragma once

#include "agenda.h"

typedef struct device device_t;

typedef enum {
    TURN_RETURNED, /* from setup() or loop() */
    TURN_WAITS,    /* after device_wait() */
    TURN_SLICE_SPENT,
    TURN_REBOOTS,
    TURN_CRASHED, /* after device_note_crash() */
    TURN_LOST,    /* the same, but the bench is at fault and not the firmware */
} turn_end_t;

typedef struct {
    /* Runs firmware between device_begin_turn() and device_end_turn(). It is the device's alarm
     * itself, since one more indirect call would cost a tenth of a short pass. */
    void (*take_turn)(alarm_t *alarm);
    /* RAM is lost: the next turn, if there is one, starts at setup(). */
    void (*reset)(device_t *device);
    void (*release)(device_t *device);
    /* The HAL call under way was misused, and the firmware must stop. May not return. */
    void (*refuse_call)(device_t *device, const char *reason);
    /* Whether the firmware holds this text, which tells an unpublished probe from a misspelt one.
     */
    bool (*mentions)(const device_t *device, const char *text);
    /* Between turns, for firmware outside this process: whether it needs one, since it is live and
     * has spoken or is lost. NULL for other engines. */
    bool (*wants_turn)(device_t *device);
    /* Between turns: the firmware's memory at an address of its ELF file, or NULL while it has
     * none. NULL for engines outside this process. */
    const void *(*peek)(const device_t *device, uint64_t address, uint32_t size);
} engine_t;
