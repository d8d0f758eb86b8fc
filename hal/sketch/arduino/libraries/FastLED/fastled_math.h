/* FastLED's arithmetic on bytes and words. A fraction counts 256ths. */
#ifndef SKETCH_FASTLED_MATH_H
#define SKETCH_FASTLED_MATH_H

#include <Arduino.h>
#include <sketch_colors.h>

typedef uint8_t fract8;
typedef uint16_t fract16;
typedef uint16_t accum88;

#define GET_MILLIS millis
#define FASTLED_INLINE static inline

// clang-format off
FASTLED_INLINE uint8_t scale8(uint8_t x, fract8 by) { return color_scale(x, by); }
/* It never takes a light all the way out. */
FASTLED_INLINE uint8_t scale8_video(uint8_t x, fract8 by) { return (uint8_t)(((unsigned)x * by >> 8) + (x != 0 && by != 0)); }
FASTLED_INLINE uint16_t scale16(uint16_t x, fract16 by) { return (uint16_t)(x * ((uint32_t)by + 1) >> 16); }
FASTLED_INLINE uint16_t scale16by8(uint16_t x, fract8 by) { return (uint16_t)(x * ((uint32_t)by + 1) >> 8); }
FASTLED_INLINE uint8_t qadd8(uint8_t a, uint8_t b) { return (uint8_t)(a + b > 255 ? 255 : a + b); }
FASTLED_INLINE uint8_t qsub8(uint8_t a, uint8_t b) { return (uint8_t)(a > b ? a - b : 0); }
FASTLED_INLINE uint8_t qmul8(uint8_t a, uint8_t b) { return (uint8_t)((unsigned)a * b > 255 ? 255 : a * b); }
FASTLED_INLINE uint8_t add8(uint8_t a, uint8_t b) { return (uint8_t)(a + b); }
FASTLED_INLINE uint8_t sub8(uint8_t a, uint8_t b) { return (uint8_t)(a - b); }
FASTLED_INLINE uint8_t avg8(uint8_t a, uint8_t b) { return (uint8_t)((a + b) / 2); }
FASTLED_INLINE uint8_t addmod8(uint8_t a, uint8_t b, uint8_t limit) { return (uint8_t)(add8(a, b) % limit); }
FASTLED_INLINE int8_t abs8(int8_t x) { return (int8_t)(x < 0 ? -x : x); }
FASTLED_INLINE uint8_t dim8_raw(uint8_t x) { return scale8(x, x); }
FASTLED_INLINE uint8_t dim8_video(uint8_t x) { return scale8_video(x, x); }
FASTLED_INLINE uint8_t brighten8_video(uint8_t x) { return 255 - dim8_video(255 - x); }
FASTLED_INLINE uint8_t map8(uint8_t x, uint8_t low, uint8_t high) { return add8(low, scale8(x, sub8(high, low))); }
// clang-format on

FASTLED_INLINE uint8_t lerp8by8(uint8_t from, uint8_t to, fract8 share) {
    return to > from ? from + scale8(to - from, share) : from - scale8(from - to, share);
}

FASTLED_INLINE uint8_t blend8(uint8_t from, uint8_t to, fract8 share) {
    return (uint8_t)((from * (256U - share) + to * (share + 1U)) >> 8);
}

/* ---- Waves. A turn is the whole range of the angle's type. */

FASTLED_INLINE uint8_t ease8InOutQuad(uint8_t x) {
    return x < 128 ? 2 * dim8_raw(x) : 255 - 2 * dim8_raw(255 - x);
}

FASTLED_INLINE uint8_t ease8InOutCubic(uint8_t x) {
    return (uint8_t)((uint32_t)x * x * (3 * 255 - 2 * x) / (UINT32_C(255) * 255));
}

// clang-format off
FASTLED_INLINE int16_t sin16(uint16_t angle) { return color_sine(angle); }
FASTLED_INLINE int16_t cos16(uint16_t angle) { return color_sine(angle + 0x4000U); }
FASTLED_INLINE uint8_t sin8(uint8_t angle) { return color_sine8(angle); }
FASTLED_INLINE uint8_t cos8(uint8_t angle) { return color_sine8(angle + 0x40U); }
FASTLED_INLINE uint8_t triwave8(uint8_t angle) { return 2 * (angle < 128 ? angle : 255 - angle); }
FASTLED_INLINE uint8_t quadwave8(uint8_t angle) { return ease8InOutQuad(triwave8(angle)); }
FASTLED_INLINE uint8_t cubicwave8(uint8_t angle) { return ease8InOutCubic(triwave8(angle)); }
// clang-format on

#ifdef __cplusplus
extern "C" {
#endif

/* The same numbers after each boot, unless the seed is changed. */
extern uint16_t rand16seed;
uint16_t fastled_random(void);
/* Smooth noise. A whole step is 65536, and so is the range. */
uint16_t fastled_noise(uint32_t x, uint32_t y, uint32_t z);

#ifdef __cplusplus
}
#endif

#ifdef __cplusplus
// clang-format off
inline uint16_t random16() { return fastled_random(); }
inline uint16_t random16(uint16_t limit) { return (uint16_t)((uint32_t)random16() * limit >> 16); }
inline uint16_t random16(uint16_t low, uint16_t limit) { return low + random16(limit - low); }
inline uint8_t random8() { return (uint8_t)(random16() * 0x101U >> 8); }
inline uint8_t random8(uint8_t limit) { return (uint8_t)((unsigned)random8() * limit >> 8); }
inline uint8_t random8(uint8_t low, uint8_t limit) { return low + random8(limit - low); }
inline void random16_set_seed(uint16_t seed) { rand16seed = seed; }
inline uint16_t random16_get_seed() { return rand16seed; }
inline void random16_add_entropy(uint16_t entropy) { rand16seed += entropy; }
inline uint16_t inoise16(uint32_t x, uint32_t y = 0, uint32_t z = 0) { return fastled_noise(x, y, z); }
// clang-format on

inline uint8_t inoise8(uint16_t x, uint16_t y = 0, uint16_t z = 0) {
    return (uint8_t)(fastled_noise((uint32_t)x << 8, (uint32_t)y << 8, (uint32_t)z << 8) >> 8);
}

/* ---- Beats. A pace of 256 or more counts 256ths of a beat a minute. */

inline uint16_t beat88(accum88 pace, uint32_t start = 0) {
    const uint32_t TURN_PER_MS = 280; /* 2^24 / 60000 */
    return (uint16_t)(((uint32_t)millis() - start) * pace * TURN_PER_MS >> 16);
}

inline uint16_t beat16(accum88 pace, uint32_t start = 0) {
    return beat88(pace < 256 ? (accum88)(pace << 8) : pace, start);
}

inline uint8_t beat8(accum88 pace, uint32_t start = 0) {
    return (uint8_t)(beat16(pace, start) >> 8);
}

inline uint16_t beatsin88(accum88 pace, uint16_t low = 0, uint16_t high = 65535, uint32_t start = 0,
                          uint16_t phase = 0) {
    return low + scale16((uint16_t)sin16(beat88(pace, start) + phase) ^ 0x8000U, high - low);
}

inline uint16_t beatsin16(accum88 pace, uint16_t low = 0, uint16_t high = 65535, uint32_t start = 0,
                          uint16_t phase = 0) {
    return beatsin88(pace < 256 ? (accum88)(pace << 8) : pace, low, high, start, phase);
}

inline uint8_t beatsin8(accum88 pace, uint8_t low = 0, uint8_t high = 255, uint32_t start = 0,
                        uint8_t phase = 0) {
    return map8(sin8(beat8(pace, start) + phase), low, high);
}

/* It is ready a period after it last was, so late looks add up. */
template <uint32_t UNIT_MS> class CEveryN {
  public:
    CEveryN(uint32_t units = 1) : period(units), last(now()) {
    }
    void setPeriod(uint32_t units) {
        period = units;
    }
    uint32_t getPeriod() const {
        return period;
    }
    uint32_t getElapsed() const {
        return now() - last;
    }
    void reset() {
        last = now();
    }
    void trigger() {
        last = now() - period;
    }
    bool ready() {
        bool isReady = getElapsed() >= period;
        last = isReady ? now() : last;
        return isReady;
    }
    operator bool() {
        return ready();
    }

  private:
    static uint32_t now() {
        return (uint32_t)millis() / UNIT_MS;
    }

    uint32_t period, last;
};

typedef CEveryN<1> CEveryNMillis;
typedef CEveryN<1000> CEveryNSeconds;
typedef CEveryN<60000> CEveryNMinutes;
typedef CEveryN<3600000> CEveryNHours;

#define FASTLED_JOIN(a, b) a##b
#define FASTLED_NAME(number) FASTLED_JOIN(every, number)
// clang-format off
#define FASTLED_EVERY(type, name, period) static type name(period); if (name)
// clang-format on
#define EVERY_N_MILLIS_I(name, period) FASTLED_EVERY(CEveryNMillis, name, period)
#define EVERY_N_SECONDS_I(name, period) FASTLED_EVERY(CEveryNSeconds, name, period)
#define EVERY_N_MILLIS(period) EVERY_N_MILLIS_I(FASTLED_NAME(__COUNTER__), period)
#define EVERY_N_SECONDS(period) EVERY_N_SECONDS_I(FASTLED_NAME(__COUNTER__), period)
#define EVERY_N_MINUTES(period) FASTLED_EVERY(CEveryNMinutes, FASTLED_NAME(__COUNTER__), period)
#define EVERY_N_HOURS(period) FASTLED_EVERY(CEveryNHours, FASTLED_NAME(__COUNTER__), period)
#define EVERY_N_MILLISECONDS EVERY_N_MILLIS
#define EVERY_N_MILLISECONDS_I EVERY_N_MILLIS_I
#endif

#endif
