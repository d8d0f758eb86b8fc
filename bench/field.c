/* The field workload: take what arrived, adopt a newer value, light six pixels, and broadcast the
 * value on every second pass. The first device changes it every 5 s. */
#include <hal/hal.h>

#define PIXEL_COUNT 6U
#define PASSES_A_CHANGE 500U

static uint32_t passes;
static uint8_t value;
static bool is_source;

void setup(void) {
    is_source = hal_device_id() == 1;
}

void loop(void) {
    uint8_t heard = 0;
    while (hal_radio_receive(&heard, 1, NULL) != 0) {
        if ((int8_t)(heard - value) > 0) {
            value = heard;
        }
    }
    passes++;
    if (is_source && passes % PASSES_A_CHANGE == 0) {
        value++;
    }
    uint8_t rgb[PIXEL_COUNT * 3];
    for (size_t i = 0; i < sizeof rgb; i++) {
        rgb[i] = value;
    }
    hal_pixels_show(6, rgb, PIXEL_COUNT);
    if (passes % 2 == 0) {
        hal_radio_broadcast(&value, 1);
    }
}
