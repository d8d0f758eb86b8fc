/* What both users of libsimavr need beside it. */
#pragma once

#include <glib.h>
#include <sim_avr.h>
#include <stdlib.h>
#include <string.h>

/* simavr checks no address in flash. Even on a chip without ELPM it carries one out, with r0 as the
 * third byte of the address. Pages that nothing touches cost no memory. */
static inline void simavr_widen_flash(avr_t *avr) {
    uint8_t *narrow = avr->flash;
    /* The word after the last is simavr's mark for running off the end. */
    avr->flash = memcpy(g_malloc0((size_t)1 << 24), narrow, avr->flashend + 3U);
    free(narrow);
}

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
