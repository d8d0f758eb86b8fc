/* What both users of libsimavr need beside it. */
#pragma once

#include <sim_avr.h>
#include <stdlib.h>

/* avr_terminate() leaves the core itself, and its pool of signals. */
static inline void simavr_free(avr_t *avr) {
    avr_terminate(avr);
    for (int i = 0; i < avr->irq_pool.count; i++) {
        avr_irq_t *signal = avr->irq_pool.irq[i];
        if (signal != NULL) {
            /* Each member of an allocated array has this flag, and would be freed by itself. */
            signal->flags &= (uint8_t)~IRQ_FLAG_ALLOC;
            avr_free_irq(signal, 1);
        }
    }
    free((void *)avr->irq_pool.irq);
    free(avr);
}
