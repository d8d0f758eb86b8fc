/* The world's end of the wire: runs a device's turns on an agent, over any stream.
 *
 * The agent's calls go through the same functions as native firmware's: in lock-step at the same
 * times, and live when they come. Nothing that the agent sends is trusted. */
#pragma once

#include "mirror.h"
#include "wire/wire.h"
#include "world/device.h"

/* Beside the HAL_WAKE_ bits: a live agent has sent something. */
#define WAKE_FOR_AGENT 0x80U

typedef struct {
    wire_stream_t stream;
    bool (*has_more)(void *context); /* to read without waiting; NULL in lock-step */
    uint32_t wait_number;
    uint8_t wake_on; /* of a live wait */
    real_t real;
    bool greeted;    /* clear it when the agent starts anew */
    bool is_watched; /* by a debugger, which should find the world at the same instant */
    bool is_taped;   /* its messages are traced, since they cannot be had again */
    bool was_waiting, is_in_pass, has_gone_on;
    bool is_running_ahead; /* past a batched call that was refused */
    uint64_t start_us;
    GString *refusal; /* the engine's refuse_call() puts its reason here */
    GByteArray *in, *out;
} agent_link_t;

void agent_link_init(agent_link_t *agent, wire_stream_t stream, bool (*has_more)(void *context));
void agent_link_release(agent_link_t *agent);
/* Between device_begin_turn() and device_end_turn(). With TURN_LOST, `trouble` says why, unless the
 * stream merely ended. */
turn_end_t agent_link_run_turn(agent_link_t *agent, device_t *device, const char **trouble);
