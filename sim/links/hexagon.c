#include "hexagon.h"

#include <math.h>

#define ROW_HEIGHT 0.8660254037844386 /* of a pitch */
#define MOST_GAP 0.12                 /* the same */
#define MOST_SKEW_DEG 12

cell_t cell_beside(cell_t cell, int side) {
    static const cell_t STEPS[TILE_FACES] = {{1, 0}, {1, -1}, {0, -1}, {-1, 0}, {-1, 1}, {0, 1}};
    return (cell_t){cell.q + STEPS[side].q, cell.r + STEPS[side].r};
}

place_t cell_place(cell_t cell) {
    return (place_t){TILE_PITCH_M * (cell.q + cell.r / 2.0), TILE_PITCH_M * ROW_HEIGHT * cell.r, 0};
}

cell_t cell_nearest(place_t place) {
    double r = place.y_m / (TILE_PITCH_M * ROW_HEIGHT);
    double q = place.x_m / TILE_PITCH_M - r / 2;
    double s = -q - r;
    /* The three must add up to 0, so the one that was rounded most gives way. */
    double off_q = fabs(round(q) - q);
    double off_r = fabs(round(r) - r);
    double off_s = fabs(round(s) - s);
    if (off_q > off_r && off_q > off_s) {
        return (cell_t){(int32_t)(-round(r) - round(s)), (int32_t)round(r)};
    }
    return (cell_t){(int32_t)round(q), (int32_t)(off_r > off_s ? -round(q) - round(s) : round(r))};
}

cell_t cell_of_spiral(uint32_t number) {
    if (number == 0) {
        return (cell_t){0, 0};
    }
    int32_t ring = (int32_t)((3 + sqrt(12.0 * number - 3)) / 6);
    int32_t along = (int32_t)number - (3 * ring * (ring - 1) + 1);
    /* Each ring starts just past a corner, so that a part of one is compact too. */
    int32_t side = (along + 1) / ring % TILE_FACES;
    cell_t corner = cell_beside((cell_t){0, 0}, side);
    cell_t step = cell_beside((cell_t){0, 0}, (side + 2) % TILE_FACES);
    int32_t steps = (along + 1) % ring;
    return (cell_t){corner.q * ring + step.q * steps, corner.r * ring + step.r * steps};
}

static int face_pointing(place_t from, place_t to) {
    double bearing_deg = atan2(to.y_m - from.y_m, to.x_m - from.x_m) * 180 / G_PI;
    double faces = (from.heading_deg - bearing_deg) / 60;
    if (fabs(faces - round(faces)) * 60 > MOST_SKEW_DEG) {
        return NO_FACE;
    }
    return ((int)round(faces) % TILE_FACES + TILE_FACES) % TILE_FACES;
}

int face_towards(place_t from, place_t to) {
    double pitches = hypot(to.x_m - from.x_m, to.y_m - from.y_m) / TILE_PITCH_M;
    // NOLINTNEXTLINE(readability-suspicious-call-argument): both must face each other
    return fabs(pitches - 1) <= MOST_GAP && face_pointing(to, from) != NO_FACE
               ? face_pointing(from, to)
               : NO_FACE;
}
