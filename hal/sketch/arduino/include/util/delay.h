/* avr-libc's count cycles, which take no time here. */
#ifndef SKETCH_UTIL_DELAY_H
#define SKETCH_UTIL_DELAY_H

#include <sketch_core.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*)
#define _delay_us(us) sketch_busy_us((uint32_t)(us))
#define _delay_ms(ms) sketch_busy_us((uint32_t)((ms)*1000.0))
// NOLINTEND(bugprone-reserved-identifier,cert-dcl*)

#endif
