/* The duel workload: take what arrived, and broadcast 16 bytes on every 50th pass. */
#include <hal/hal.h>

#define PASSES_A_PACKET 50U

static uint8_t state[16];
static uint8_t passes;

void setup(void) {
    state[0] = (uint8_t)hal_device_id();
}

void loop(void) {
    uint8_t heard[sizeof state];
    while (hal_radio_receive(heard, sizeof heard, NULL) != 0) {
        state[1] = (uint8_t)(state[1] + heard[0]);
    }
    if (++passes == PASSES_A_PACKET) {
        passes = 0;
        hal_radio_broadcast(state, sizeof state);
    }
}
