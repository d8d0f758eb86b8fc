/* How the wand is held, from its accelerometer. */
#ifndef POSE_H
#define POSE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    POSE_NONE,
    POSE_LEVEL,
    POSE_LEFT,
    POSE_RIGHT,
    POSE_UP,
    POSE_HALF_UP,
    POSE_DOWN,
    POSE_HALF_DOWN,
    POSE_COUNT
};

#define POSE_HOLD_MS 150U

/* All zero at the start. */
typedef struct {
    uint8_t held;    /* the latest that counted */
    uint8_t nearest; /* what the samples point to */
    uint32_t nearest_since_ms;
} pose_reader_t;

/* True when a new pose has been held for long enough; it is then in `held`. */
bool pose_read(pose_reader_t *reader, const int16_t accel_mg[3], uint32_t now_ms);

#endif
