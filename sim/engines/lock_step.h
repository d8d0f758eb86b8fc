/* The world's end of the wire: runs a device's turns on an agent, over any stream.
 *
 * The agent's calls go through the same functions as native firmware's, at the same times. Nothing
 * that the agent sends is trusted. */
#pragma once

#include "wire/wire.h"
#include "world/device.h"

typedef struct {
    wire_stream_t stream;
    bool greeted; /* clear it when the agent starts anew */
    bool was_waiting;
    bool is_running_ahead; /* past a batched call that was refused */
    uint64_t start_us;
    GString *refusal; /* the engine's refuse_call() puts its reason here */
    GByteArray *in, *out;
} lock_step_t;

void lock_step_init(lock_step_t *lock_step, wire_stream_t stream);
void lock_step_release(lock_step_t *lock_step);
/* Between device_begin_turn() and device_end_turn(). With TURN_LOST, `trouble` says why, unless the
 * stream merely ended. */
turn_end_t lock_step_run_turn(lock_step_t *lock_step, device_t *device, const char **trouble);
