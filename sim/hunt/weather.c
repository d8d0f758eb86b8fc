#include "weather.h"

#include "base/duration.h"

#define LONGEST_DELAY_US US_PER_S
#define LONGEST_BURST_US (5 * US_PER_S)
#define LONGEST_OUTAGE_US (30 * US_PER_S)
#define LATEST_START_US US_PER_S
#define LATEST_WAIT_US (20 * US_PER_MS)
#define LATE_SHARE 20U /* a wait grows by at most one part in this many */
#define SURE_DELAY_US (10 * US_PER_MS)

/* What a draw is for. */
enum {
    FOR_MIX,
    FOR_SHARE,
    FOR_LONGEST,
    FOR_BURST,
    FOR_PACKET,
    FOR_VARIATION,
    FOR_TIMED,
    FOR_VERSION,
};

static uint64_t bits_for(const weather_t *weather, uint32_t purpose, uint64_t number) {
    return draw(draw(weather->key, purpose), number);
}

/* Each doubling is as likely as the next. Without libm, so that all machines agree. */
static uint64_t any_scale(uint64_t bits, uint64_t least, uint64_t most) {
    least = CLAMP(least, 1, MAX(most, 1));
    uint64_t low = least << draw_between(bits, 0, g_bit_storage(MAX(most, 1) / least) - 1);
    return draw_between(draw(bits, 0), low, MAX(MIN(2 * low, most), low));
}

static bool one_in(uint64_t bits, uint32_t count) {
    return draw_happens(bits, CHANCE_CERTAIN / count);
}

void weather_begin(weather_t *weather, const hunt_t *hunt, const quarry_t *quarry, uint64_t seed) {
    *weather = (weather_t){.key = draw_key(seed, DRAW_HUNT, quarry->number), .quarry = quarry};
    uint64_t mix = bits_for(weather, FOR_MIX, 0);
    weather->variations = (uint32_t)hunt->variations & (uint32_t)(mix >> 32);
    /* From about one fault in a run to every second packet. */
    chance_t rarest = CHANCE_CERTAIN / MAX(quarry->packets->len, 4);
    for (uint32_t kind = 0; kind < PACKET_FAULT_KINDS; kind++) {
        uint64_t bits = bits_for(weather, FOR_SHARE, kind);
        weather->shares[kind] = one_in(bits, 3) ? 0 : any_scale(bits, rarest, CHANCE_CERTAIN / 2);
    }
    weather->longest_us =
        any_scale(bits_for(weather, FOR_LONGEST, 0), 8 * US_PER_MS, LONGEST_DELAY_US);
    if (one_in(mix, 4)) {
        weather->burst_start_us = draw_between(bits_for(weather, FOR_BURST, 0), 0, quarry->calm_us);
        weather->burst_us =
            any_scale(bits_for(weather, FOR_BURST, 1), 20 * US_PER_MS, LONGEST_BURST_US);
    }
}

int64_t weather_vary(const weather_t *weather, variation_t kind, uint32_t which, uint64_t most) {
    if ((weather->variations >> kind & 1) == 0) {
        return 0;
    }
    if (kind == VARY_VERSION) {
        return (int64_t)draw_between(bits_for(weather, FOR_VERSION, 0), 1, most);
    }
    uint64_t bits = bits_for(weather, FOR_VARIATION, (uint64_t)which * VARY_VERSION + kind);
    switch (kind) {
    case VARY_DRIFT:
        return (int64_t)draw_between(bits, 0, 2 * most) - (int64_t)most;
    case VARY_WRAP:
        return (int64_t)draw_between(bits, 1, weather->quarry->length_us + 1);
    case VARY_BOOT:
        return one_in(bits, 3) ? 0 : (int64_t)any_scale(bits, US_PER_MS, LATEST_START_US);
    default:
        return (int64_t)draw_between(
            bits, 0, which == 0 ? LATEST_START_US : MIN(most / LATE_SHARE, LATEST_WAIT_US));
    }
}

/* A packet that is held back is to come before the calm. */
static uint64_t amount_of(const weather_t *weather, fault_kind_t kind, const transit_t *transit,
                          uint64_t bits) {
    uint64_t calm_us = weather->quarry->calm_us + weather->shift_us;
    uint64_t room_us = MAX(calm_us - MIN(calm_us, transit->time_us), SURE_DELAY_US);
    if (kind == FAULT_CORRUPT) {
        return draw_between(bits, 0, MAX(transit->size * UINT64_C(8), 1) - 1);
    }
    return kind == FAULT_DROP ? 0 : draw_between(bits, 1, MIN(weather->longest_us, room_us));
}

void weather_strike(const weather_t *weather, const transit_t *transit, fate_t *fate) {
    const passage_t *passage = &transit->passage;
    uint64_t key =
        draw(bits_for(weather, FOR_PACKET, (uint64_t)passage->from << 32 | passage->packet),
             (uint64_t)passage->to << 32 | (uint32_t)passage->attempt << 1 | passage->ack);
    bool is_in_burst =
        transit->time_us - weather->shift_us - weather->burst_start_us < weather->burst_us;
    for (fault_kind_t kind = FAULT_DROP; kind < (fault_kind_t)PACKET_FAULT_KINDS; kind++) {
        uint64_t bits = draw(key, kind);
        if ((weather->quarry->faults[passage->link] & FAULT_BIT(kind)) != 0 &&
            (draw_happens(bits, weather->shares[kind]) || (kind == FAULT_DROP && is_in_burst))) {
            fate_add(fate, kind, amount_of(weather, kind, transit, bits));
            fate->injected |= (uint8_t)FAULT_BIT(kind);
        }
    }
}

uint32_t weather_plan_timed(const weather_t *weather, const world_t *world,
                            cause_t causes[MOST_TIMED_FAULTS]) {
    static const fault_kind_t KINDS[] = {FAULT_PARTITION, FAULT_REBOOT, FAULT_STALL, FAULT_OUTAGE};
    const quarry_t *quarry = weather->quarry;
    uint32_t allowed = 0;
    for (int link = 0; link < LINK_ANY; link++) {
        allowed |= quarry->faults[link];
    }
    uint32_t devices = world->devices->len;
    uint32_t count = 0;
    for (uint32_t i = 0; i < 2 * G_N_ELEMENTS(KINDS) && count < MOST_TIMED_FAULTS; i++) {
        uint64_t key = bits_for(weather, FOR_TIMED, i);
        fault_kind_t kind = KINDS[i % G_N_ELEMENTS(KINDS)];
        if ((allowed & FAULT_BIT(kind)) == 0 || !one_in(key, 3) ||
            devices < 1U + (kind == FAULT_PARTITION)) {
            continue;
        }
        uint64_t at_us = draw_between(draw(key, 0), 0, quarry->calm_us);
        uint32_t device = (uint32_t)draw_between(draw(key, 1), 0, devices - 1);
        uint32_t other =
            (device + (uint32_t)draw_between(draw(key, 2), 1, MAX(devices - 1, 1))) % devices;
        uint64_t lasting_us = MIN(any_scale(draw(key, 3), 10 * US_PER_MS, LONGEST_OUTAGE_US),
                                  quarry->calm_us - at_us + 1);
        causes[count++] = (cause_t){.sort = CAUSE_FAULT,
                                    .kind = kind,
                                    .passage = {.from = device, .to = other},
                                    .amount = kind == FAULT_REBOOT ? 0 : (int64_t)lasting_us,
                                    .at_us = at_us + weather->shift_us};
    }
    return count;
}
