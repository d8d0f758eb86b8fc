/* The faults and variations that a seed stands for. Each seed has its own mix and rates, since a
 * bug that one kind of fault hides shows when that kind is left out. */
#pragma once

#include "hunt.h"

enum {
    MOST_TIMED_FAULTS = 6
};

typedef struct {
    uint64_t key;
    const quarry_t *quarry;
    uint32_t variations;
    uint64_t shift_us; /* by which the test starts late */
    chance_t shares[PACKET_FAULT_KINDS];
    uint64_t longest_us;               /* of a delay */
    uint64_t burst_start_us, burst_us; /* in which all is lost */

} weather_t;

void weather_begin(weather_t *weather, const hunt_t *hunt, const quarry_t *quarry, uint64_t seed);
int64_t weather_vary(const weather_t *weather, variation_t kind, uint32_t which, uint64_t most);
void weather_strike(const weather_t *weather, const transit_t *transit, fate_t *fate);
/* Returns how many it has filled in. */
uint32_t weather_plan_timed(const weather_t *weather, const world_t *world,
                            cause_t causes[MOST_TIMED_FAULTS]);
