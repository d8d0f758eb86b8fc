/* Random numbers and arithmetic, with a tile's results on any processor. */
#include "blinks.h"

#define GATHERING_MS 512U /* a tile takes a bit from each of 32 ticks of its watchdog */
#define SERIAL_NUMBER_BYTES 9U

static uint32_t state = UINT32_C(2463534242);

/* Marsaglia's xorshift. */
uint16_t blinks_random_word(void) {
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    return (uint16_t)state;
}

uint16_t blinks_random(uint16_t limit) {
    /* An AVR's division by zero gives all ones. */
    uint16_t bucket = limit < UINT16_MAX ? (uint16_t)(UINT16_MAX / (limit + 1U)) : UINT16_MAX;
    uint16_t drawn = 0;
    do {
        drawn = blinks_random_word() / bucket;
    } while (drawn > limit);
    return drawn;
}

void blinks_randomize(void) {
    hal_delay_ms(GATHERING_MS);
    do {
        state = hal_random();
    } while (state == 0);
}

uint16_t blinks_map(uint16_t x, uint16_t in_min, uint16_t in_max, uint16_t out_min,
                    uint16_t out_max) {
    if (x < in_min || x > in_max) {
        return x < in_min ? out_min : out_max;
    }
    uint16_t in_span = (uint16_t)(in_max - in_min);
    uint16_t out_span = (uint16_t)(out_max - out_min);
    if (in_span > out_span) {
        in_span++;
        out_span++;
    }
    uint32_t product = (uint32_t)(uint16_t)(x - in_min) * out_span;
    return (uint16_t)((in_span != 0 ? product / in_span : UINT32_MAX) + out_min);
}

/* Four straight lines to a quarter of the wave. */
uint8_t blinks_sine(uint8_t angle) {
    static const uint8_t BASES[] = {0, 49, 90, 117};
    static const uint8_t SLOPES[] = {49, 41, 27, 10};
    bool is_mirrored = (angle & 64) != 0;
    uint8_t position = (uint8_t)((is_mirrored ? ~angle : angle) & 63);
    uint8_t step = (uint8_t)((position & 15) + is_mirrored);
    uint8_t height = (uint8_t)(BASES[position >> 4] + (SLOPES[position >> 4] * step >> 4));
    return (uint8_t)((angle & 128) != 0 ? 128 - height : 128 + height);
}

/* Every byte differs from tile to tile, since sketches pick any one. */
uint8_t blinks_serial_number(uint8_t place) {
    if (place >= SERIAL_NUMBER_BYTES) {
        return 0;
    }
    uint32_t id = hal_device_id();
    return (uint8_t)(id * (38U * place + 101) + (id >> (8 * (place % 3 + 1))) + 83U * place);
}
