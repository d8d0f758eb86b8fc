/* How firmware on the chip engine calls the world: it puts the arguments in registers, and writes
 * the call's number from wire.h to an I/O register. */
#ifndef HAL_PORTS_CHIP_TRAP_H
#define HAL_PORTS_CHIP_TRAP_H

#define TRAP_ADDRESS 0x3EU /* GPIOR0 */

/* The lowest register of each. They are where avr-gcc tends to have the arguments already. */
#define TRAP_A 22      /* 32 bits, and the result */
#define TRAP_B 18      /* 32 bits, and the second result */
#define TRAP_SIZE 26   /* 16 bits */
#define TRAP_BUFFER 30 /* what is sent, or else where the answer goes */

#define TRAP_TEXT 0xFFFFU /* as a size: up to the first zero */
#define TRAP_IS_OUT 0x80U /* added to the number if the buffer is for the answer */

#endif
