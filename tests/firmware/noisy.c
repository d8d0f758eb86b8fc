/* Uses all the chance there is, and lets everything that it hears change what it does. */
#include <hal/hal.h>

static uint32_t state;

void setup(void) {
    state = hal_device_id();
}

void loop(void) {
    uint8_t bytes[3] = {0};
    uint32_t from = 0;
    while (hal_radio_receive(bytes, sizeof bytes, &from) > 0) {
        state = state * 31 + bytes[0] + bytes[1] + bytes[2] + from + hal_micros();
    }
    uint32_t chance = hal_random();
    for (uint8_t i = 0; i < 3; i++) {
        bytes[i] = (uint8_t)(state >> 8 * i);
    }
    if (chance % 4 == 0) {
        hal_radio_broadcast(bytes, (uint16_t)(1 + state % sizeof bytes));
    } else if (chance % 4 == 1) {
        hal_radio_send(1 + chance / 4 % 6, bytes, sizeof bytes);
    }
    hal_pixels_show(6, bytes, 1);
    hal_probe("state", (int32_t)(state % 1000));
    hal_sleep_ms(1 + chance / 64 % 40, chance % 3 == 0 ? HAL_WAKE_RADIO : HAL_WAKE_TIME);
}
