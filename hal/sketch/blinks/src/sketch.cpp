/* A sketch's setup() and loop() are C++, and so stand beside the HAL's of the same names. */
#include <blinklib.h>

void blinks_sketch_setup() {
    setup();
}

void blinks_sketch_loop() {
    loop();
}
