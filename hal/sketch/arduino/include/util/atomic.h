#ifndef SKETCH_UTIL_ATOMIC_H
#define SKETCH_UTIL_ATOMIC_H

#include <avr/interrupt.h>

#define ATOMIC_RESTORESTATE sketch_status
#define ATOMIC_FORCEON SKETCH_INTERRUPTS_ON

static inline void sketch_restore_status(const uint8_t *status) {
    sketch_status = *status;
}

#define ATOMIC_BLOCK(after)                                                                        \
    for (uint8_t sketch_after __attribute__((cleanup(sketch_restore_status))) = (after),           \
                              sketch_once = (cli(), 1);                                            \
         sketch_once; sketch_once = 0)

#endif
