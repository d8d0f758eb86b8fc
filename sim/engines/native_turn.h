/* The turn under way, shared by the parts of the native engine. */
#pragma once

#include "seat.h"

typedef struct {
    device_t *device; /* NULL between turns */
    const char *stack_limit;
} native_turn_t;

/* The HAL has no argument for the device, so this is global. */
extern native_turn_t native_turn;

/* Starts to catch faults and endless loops. */
void native_watch(void);
/* From the firmware's stack: ends the turn with TURN_CRASHED. */
_Noreturn void native_crash(const char *reason);
/* After a turn ended with TURN_CRASHED: gives the device the reason and the source lines. */
void native_report_crash(device_t *device);
/* Fetches into the processor's cache what the next turns need. Only those with this function are
 * known to be of native devices. */
void native_look_ahead(const turn_lane_t *lane, size_t devices, ring_t ring);
