/* Where the puck is along one side of the board, from one sonar's echoes. */
#ifndef CHILL_AXIS_H
#define CHILL_AXIS_H

#include <stdbool.h>
#include <stdint.h>

/* All zero at the start. */
typedef struct {
    int16_t tenths_mm; /* 0 until an echo has come */
    bool has_jumped;   /* the latest echo was far from that, and was not believed */
} axis_t;

/* An echo of 0 is a missed one. */
void axis_hear(axis_t *axis, uint32_t echo_us);
/* 0 at 10 mm, 100 at 150 mm, and 50 until an echo has come. */
uint8_t axis_hundredths(const axis_t *axis);

#endif
