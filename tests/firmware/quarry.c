/* For hunts. The first device broadcasts 1, 2, 3, ... every 10 ms. The others count what they hear,
 * and do MISHAP when they notice a gap. */
#include <hal/hal.h>

#ifndef PACKETS
#define PACKETS 3
#endif
#ifndef MISHAP
#define MISHAP hal_probe("gap", 1)
#endif

static uint8_t latest, heard;

/* As a wild write can, this ends the process that it runs in. */
static inline void end_process(void) {
    __asm__ volatile("syscall" : : "a"(231), "D"(7));
}

void setup(void) {
    hal_probe("gap", 0);
    hal_probe("heard", 0);
    hal_delay_ms(1100); /* until all are switched on */
}

void loop(void) {
    uint8_t number = 0;
    if (hal_device_id() == 1 && latest < PACKETS) {
        latest++;
        hal_radio_broadcast(&latest, 1);
    }
    while (hal_radio_receive(&number, 1, NULL) != 0) {
        if (number != latest + 1) {
            MISHAP;
        }
        latest = number;
        hal_probe("heard", ++heard);
    }
    hal_delay_ms(10);
}
