/* The HAL, spoken over a stream of bytes to a world elsewhere. C99, no heap.
 *
 * In lock-step the world grants a turn, and the agent counts the turn's time from the
 * board's costs, so the run is the same as on any other engine. Live, it keeps its own clock. */
#ifndef HAL_AGENT_AGENT_H
#define HAL_AGENT_AGENT_H

#include "../wire/wire.h"

#include <hal/hal.h>

/* Whether the port has the calls of board.h, and real.c stands between firmware and agent. */
#if defined(ARDUINO)
#define AGENT_HAS_BOARD 1
#elif !defined(AGENT_HAS_BOARD)
#define AGENT_HAS_BOARD 0
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- What a port provides. serial.c has all but the clock. */

/* Writes may be held back until the next read. */
extern const wire_stream_t PORT_STREAM;
/* For live runs: the board's own clock; and a wait, after sending what was held back, of up to
 * that long for something to read. */
uint32_t port_millis(void);
uint32_t port_micros(void);
bool port_await(uint32_t limit_us);
/* Does not return. `kind` is from WIRE_STOP to WIRE_NULL_POINTER, or 0 if the stream is broken. */
void port_leave(uint8_t kind);

/* ---- What the build provides: the hash of the firmware's sources, its name and its board. */

extern const char HEXBENCH_FIRMWARE[];

/* ---- What a port calls */

/* Greets the world, and runs the firmware for ever. */
void agent_run(void (*setup_firmware)(void), void (*loop_firmware)(void));
/* Tells the world that the firmware has stopped, and waits for port_leave(). Nothing may be left
 * to read. */
void agent_report_crash(uint8_t cause, const char *description);
/* For a watchdog: whether the firmware has made a HAL call since this was last asked. */
bool agent_has_progressed(void);

/* ---- Between the agent and real.c */

#if AGENT_HAS_BOARD
#define AGENT_CALL(name) agent_##name

// NOLINTBEGIN(bugprone-macro-parentheses): the lists bring their own
#define AGENT_DECLARE_VOID(name, parameters, ...) void agent_##name parameters;
#define AGENT_DECLARE_VALUE(type, name, parameters, ...) type agent_##name parameters;
// NOLINTEND(bugprone-macro-parentheses)
HAL_CALLS(AGENT_DECLARE_VOID, AGENT_DECLARE_VALUE, AGENT_DECLARE_VALUE, AGENT_DECLARE_VOID)
uint8_t agent_sleep_ms(uint32_t ms, uint8_t wake_on);
void agent_delay_ms(uint32_t ms);
void agent_delay_us(uint32_t us);
void agent_reboot(void);

typedef struct {
    uint8_t abilities; /* WIRE_HAS_ bits: the board's, and after the greeting those to use */
    uint8_t pins[HAL_PIN_COUNT / 8];
} agent_real_t;

extern agent_real_t agent_real;

void agent_begin_call(void);
void agent_note_progress(void);
void agent_send(uint8_t kind, uint32_t a, uint32_t b, const void *data, uint16_t size);
void agent_wake(uint8_t event);
/* In a live wait. Returns how long the board may idle. */
uint32_t real_attend(uint32_t limit_us);

#else
#define AGENT_CALL(name) hal_##name
#endif

#ifdef __cplusplus
}
#endif

#endif
