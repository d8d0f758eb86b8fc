/* The calls into a tile's BIOS. Its blocks of memory are not here. */
#ifndef BLINKS_SHARED_FUNCTIONS_H
#define BLINKS_SHARED_FUNCTIONS_H

#include <stdint.h>

/* Sketches declare this one themselves, by the name that it has in the BIOS. */
#define BLINKBIOS_SLEEP_NOW_VECTOR boot_vector12
#define BLINKBIOS_ABEND_VECTOR blinks_abend
#define BLINKBIOS_POSTPONE_SLEEP_VECTOR blinks_postpone_sleep
#define BLINKBIOS_DISPLAY_PIXEL_BUFFER_VECTOR blinks_display
#define BLINKBIOS_BOOTLOADER_SEED_VECTOR blinks_share
#define BLINKBIOS_IRDATA_SEND_PACKET_VECTOR blinks_send_packet

#ifdef __cplusplus
extern "C" {
#endif

void boot_vector12(void);
__attribute__((noreturn)) void blinks_abend(uint8_t code);
void blinks_postpone_sleep(void);
void blinks_display(void);
__attribute__((noreturn)) void blinks_share(void);
uint8_t blinks_send_packet(uint8_t face, const uint8_t *data, uint8_t len);

#ifdef __cplusplus
}
#endif

#endif
