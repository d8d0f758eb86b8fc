#include "pose.h"

/* Where gravity reads in each pose, as a vector of length 100. */
static const int8_t DIRECTIONS[POSE_COUNT][3] = {
    {0, 0, 0},   {0, 0, 100}, {0, -100, 0}, {0, 100, 0},
    {100, 0, 0}, {71, 0, 71}, {-100, 0, 0}, {-71, 0, 71},
};

/* Scores are 100,000 times the cosine of the angle to a pose. The present pose keeps a lead of
 * about 6 degrees, so that noise on a border does not flicker. */
#define LEAD INT32_C(8000)
#define LEAST_SCORE INT32_C(60000)

static uint8_t nearest_pose(const int16_t accel_mg[3], uint8_t present) {
    uint8_t best = POSE_NONE;
    int32_t best_score = LEAST_SCORE;
    for (uint8_t pose = POSE_LEVEL; pose < (uint8_t)POSE_COUNT; pose++) {
        int32_t score = pose == present ? LEAD : 0;
        for (uint8_t axis = 0; axis < 3; axis++) {
            score += (int32_t)accel_mg[axis] * DIRECTIONS[pose][axis];
        }
        if (score > best_score) {
            best = pose;
            best_score = score;
        }
    }
    return best;
}

bool pose_read(pose_reader_t *reader, const int16_t accel_mg[3], uint32_t now_ms) {
    uint8_t nearest = nearest_pose(accel_mg, reader->nearest);
    if (nearest != reader->nearest) {
        reader->nearest = nearest;
        reader->nearest_since_ms = now_ms;
    }
    if (nearest == POSE_NONE || nearest == reader->held ||
        now_ms - reader->nearest_since_ms < POSE_HOLD_MS) {
        return false;
    }
    reader->held = nearest;
    return true;
}
