/* Firmware whose turns come in no order: take what arrived, broadcast eight bytes on every fourth
 * pass, and wait for 1 to 19 ms. */
#include <hal/hal.h>

static uint8_t state[8];
static uint8_t passes;

void setup(void) {
    state[0] = (uint8_t)hal_device_id();
}

void loop(void) {
    uint8_t heard[sizeof state];
    while (hal_radio_receive(heard, sizeof heard, NULL) != 0) {
        state[1] = (uint8_t)(state[1] + heard[0]);
    }
    if (++passes % 4 == 0) {
        hal_radio_broadcast(state, sizeof state);
    }
    hal_delay_us(1000 + hal_random() % 18000);
}
