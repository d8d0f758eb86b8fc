/* The HAL, spoken over a stream of bytes to a world elsewhere. C99, no heap.
 *
 * In lock-step the world grants a turn, and the agent counts the turn's time from the
 * board's costs, so the run is the same as on any other engine. Live, it keeps its own clock. */
#ifndef HAL_AGENT_AGENT_H
#define HAL_AGENT_AGENT_H

#include "../wire/wire.h"

/* ---- What a port provides */

/* Writes may be held back until the next read. */
extern const wire_stream_t PORT_STREAM;
/* For live runs: the board's own clock; and a wait, after sending what was held back, of up to
 * that long for something to read. */
uint32_t port_millis(void);
uint32_t port_micros(void);
bool port_await(uint32_t limit_us);
/* Does not return. `kind` is WIRE_STOP, WIRE_RESET or WIRE_QUIT, or 0 if the stream is broken. */
void port_leave(uint8_t kind);

/* ---- What a port calls */

/* Greets the world, and runs the firmware for ever. */
void agent_run(void (*setup_firmware)(void), void (*loop_firmware)(void));
/* Tells the world that the firmware has stopped, and waits for port_leave(). Nothing may be left
 * to read. */
void agent_report_crash(const char *description);
/* Changes with every HAL call, for a watchdog. */
uint32_t agent_progress(void);

#endif
