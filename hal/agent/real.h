/* The HAL of a board with hardware of its own: each call goes to the board, the world, or both.
 * This is what real.c and the real_ files share. */
#ifndef HAL_AGENT_REAL_H
#define HAL_AGENT_REAL_H

#include "board.h"
#include "serial.h"

extern bool real_is_alone;
/* Alone, after hal_uart_open(): nothing else reads or writes the serial port. */
extern bool real_owns_uart;

/* `ability` is a WIRE_HAS_ bit. Alone, everything is real. */
bool real_has(uint8_t ability);
bool real_has_pin(uint8_t pin);
/* For a call that the board answers. Even firmware that never waits must hear a world. */
void real_keep_in_touch(void);
/* Tells the world, if there is one. */
void real_mirror(uint8_t kind, uint32_t a, uint32_t b, const void *data, uint16_t size);

/* Looks at the real pins that firmware reads. */
void real_sense_pins(void);
/* Whether one of them has changed since this was last asked. */
bool real_take_pin_change(void);

#endif
