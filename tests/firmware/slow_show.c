/* A pass that is long enough to be cut, with a probe on each side of the cut. It reboots at 1 s. */
#include <hal/hal.h>

static uint8_t rgb[40 * 3];

void setup(void) {
    hal_probe("error", 0);
}

void loop(void) {
    hal_probe("before", ++rgb[0]);
    hal_pixels_show(6, rgb, 40);
    hal_pixels_show(6, rgb, 40);
    hal_probe("after", rgb[0]);
    if (hal_millis() >= 1000) {
        hal_probe("error", 1);
        hal_reboot();
    }
}
