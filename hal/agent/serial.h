/* The agent on a board with a serial line. A port gives it a UART and a clock, and calls it from
 * main(). docs/ports.md is the guide. */
#ifndef HAL_AGENT_SERIAL_H
#define HAL_AGENT_SERIAL_H

#include "agent.h"

#define SERIAL_NO_BYTE (-1)
#define SERIAL_TICK_MS 100U

#ifdef __cplusplus
extern "C" {
#endif

/* ---- What a port provides, beside port_millis() and port_micros() */

/* May block until the UART has room. */
void port_put(uint8_t byte);
/* Never blocks. At least 32 bytes must keep while the firmware runs. */
int16_t port_get(void);
/* May sleep until a byte comes, but for no more than `limit_us`. */
void port_idle(uint32_t limit_us);
/* Starts the program anew, with its RAM as after power-on. Does not return. */
void port_restart(void);

/* ---- What a port calls */

/* Whether a world called within that time. If so, go on with agent_run(). */
bool serial_await_call(uint32_t limit_ms);
/* For firmware that runs with no world: restarts the board if one is calling now. */
void serial_watch_for_call(void);
/* From a timer's interrupt, every SERIAL_TICK_MS. True once the firmware has gone 2 s without a HAL
 * call: let the UART work again, and call port_stop(WIRE_CAUSE_HANG). */
bool serial_tick(void);
/* Stops the firmware, tells the world if there is one, and waits for a reset. */
void port_stop(uint8_t cause);

#ifdef __cplusplus
}
#endif

#endif
