#include "axis.h"

/* In tenths of a millimetre. */
#define NEAREST 100
#define FARTHEST 1500
#define JITTER 30
#define JUMP 400

/* A sonar that hears nothing gives up after 38 ms. */
#define LONGEST_ECHO_US UINT32_C(25000)

static int16_t distance_of(uint32_t echo_us) {
    uint32_t tenths_mm = (echo_us * 1715 + 500) / 1000;
    return (int16_t)(tenths_mm < NEAREST ? NEAREST : tenths_mm > FARTHEST ? FARTHEST : tenths_mm);
}

void axis_hear(axis_t *axis, uint32_t echo_us) {
    if (echo_us == 0 || echo_us > LONGEST_ECHO_US) {
        return;
    }
    int16_t heard = distance_of(echo_us);
    int change = heard - axis->tenths_mm;
    int size = change < 0 ? -change : change;
    /* A stray echo comes alone, so a jump counts the second time. */
    axis->has_jumped = size > JUMP && axis->tenths_mm != 0 && !axis->has_jumped;
    if (size < JITTER) {
        axis->tenths_mm = (int16_t)(axis->tenths_mm + change / 3);
    } else if (!axis->has_jumped) {
        axis->tenths_mm = heard;
    }
}

uint8_t axis_hundredths(const axis_t *axis) {
    const int step = (FARTHEST - NEAREST) / 100;
    return (uint8_t)(axis->tenths_mm == 0 ? 50 : (axis->tenths_mm - NEAREST + step / 2) / step);
}
