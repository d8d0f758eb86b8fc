/* The processor has no interrupts here. The core keeps their flag, and runs the handlers. */
#ifndef SKETCH_AVR_INTERRUPT_H
#define SKETCH_AVR_INTERRUPT_H

#include <avr/io.h>
#include <stdint.h>

#define SKETCH_INTERRUPTS_ON 0x80U

#ifdef __cplusplus
extern "C" {
#endif

extern volatile uint8_t sketch_status;
void sketch_interrupts_on(void);
void sketch_interrupts_off(void);

#ifdef __cplusplus
}
#endif

#define sei() sketch_interrupts_on()
#define cli() sketch_interrupts_off()

#ifdef ARDUINO_ARCH_AVR
#undef SREG
#define SREG sketch_status
#define ISR(vector, ...)                                                                           \
    _Pragma("GCC error \"hexbench lacks the chip's timers and vectors, and so ISR()\"") void       \
        vector##_()
#endif

#endif
