/* A timing wheel: it takes entries in any order and pours them into a lane, each at a cost that
 * does not grow with their number. Those with one time keep the order in which they came. */
#pragma once

#include "lane.h"

typedef struct wheel wheel_t;

wheel_t *wheel_new(void);
void wheel_free(wheel_t *wheel);
/* Void ones too. */
size_t wheel_count(const wheel_t *wheel);
/* How many entries its memory holds. */
size_t wheel_capacity(const wheel_t *wheel);

/* False if it has been poured past that time, or the time is years away. */
bool wheel_put(wheel_t *wheel, agenda_entry_t entry);
/* None of its entries is earlier; NO_ALARM_US if it has none. */
uint64_t wheel_next_us(const wheel_t *wheel);
/* Moves its first entries to the end of the lane until that has `enough`, but none after
 * `until_us`. Void ones are dropped. */
void wheel_pour(wheel_t *wheel, turn_lane_t *lane, size_t enough, uint64_t until_us);
