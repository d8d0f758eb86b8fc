#include "sketch_display.h"

static const void *present_owner;

bool display_claim(const void *owner, uint8_t kind, uint8_t width, uint8_t height) {
    if (present_owner != NULL && present_owner != owner) {
        SKETCH_NOTE("a device has one display here, so the sketch's second is not shown");
        return false;
    }
    if (!hal_expect_part(kind, 0, width, height)) {
        SKETCH_NOTE(
            "the device's display is of another kind than the sketch's, which is not shown");
        return false;
    }
    present_owner = owner;
    return true;
}

void display_release(const void *owner) {
    present_owner = present_owner == owner ? NULL : present_owner;
}
