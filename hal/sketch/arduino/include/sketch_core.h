/* What the Arduino core offers to the look-alike libraries. C99.
 *
 * A library calls the HAL directly, and nothing else runs inside such a call. Interrupts, callbacks
 * and other tasks run only inside sketch_point() and the waits below. A part that does not appear
 * by being driven is declared with hal_expect_part(). */
#ifndef SKETCH_CORE_H
#define SKETCH_CORE_H

#include <avr/pgmspace.h>
#include <hal/hal.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Letting other code run */

#define SKETCH_FOREVER UINT32_MAX

/* Here the caller may be interrupted, as the seed decides. For the start of each public call. */
void sketch_point(void);
/* As hal_sleep_ms(), and what delay() is made of: everything else runs meanwhile. It may report an
 * event that another has dealt with. With 0 ms it is yield(). */
uint8_t sketch_wait(uint32_t ms, uint8_t wake_on);
/* Keeps the processor, as delayMicroseconds() does. */
void sketch_busy_us(uint32_t us);
/* A point. On an ESP8266 it also yields where that is allowed, as its polling calls do. */
void sketch_offer_yield(void);

/* ---- Callbacks */

typedef enum {
    SKETCH_IN_SKETCH,
    /* At any point while interrupts are on. Nothing interrupts it, and it must not wait. */
    SKETCH_IN_INTERRUPT,
    /* On an ESP32, in the WiFi task, beside loop(). On an ESP8266, in the SDK: only between passes
     * and in waits, and a wait of its own is a crash. */
    SKETCH_IN_RADIO,
} sketch_context_t;

typedef struct sketch_service sketch_service_t;
struct sketch_service {
    /* It runs again for as long as one of its events holds, so it takes what waits, or clears
     * `wake_on`. It never runs inside itself. */
    void (*run)(void);
    uint8_t wake_on; /* HAL_WAKE_ bits, which may change at any time */
    uint8_t context; /* a sketch_context_t, but not the first */
    /* The core's own; they start as zero. */
    bool is_due, is_running, has_timer;
    uint32_t timer_us;
    sketch_service_t *next;
};

/* The service is static. Adding it twice is adding it once. */
void sketch_serve(sketch_service_t *service);
/* Also adds it. It runs once after this time, of at most 30 minutes; an earlier request is dropped.
 */
void sketch_serve_after(sketch_service_t *service, uint32_t us);
void sketch_unserve(sketch_service_t *service);
/* The WiFi task counts as SKETCH_IN_SKETCH, since it may wait. */
sketch_context_t sketch_context(void);

/* ---- The Uno's Timer2, which tone() and analogWrite() on pins 3 and 11 take too */

#define SKETCH_TIMER_FOR_LIBRARY 0U
#define SKETCH_TIMER_FOR_TONE 1U
#define SKETCH_TIMER_FOR_PWM 2U

/* `lose` is called, once, when another takes it. On other boards nobody ever does. A tone that is
 * playing ends. */
void sketch_take_timer2(void (*lose)(uint8_t taken_for));

/* ---- The device's one serial port */

/* Leaves it to the caller. From now on Serial hears nothing, and what it writes goes to `take`. */
void sketch_serial_divert(void (*take)(uint8_t byte));

/* ---- Saying what is wrong. Each takes a literal, which stays out of an Uno's RAM. */

/* Stops the device as crashed: for what would crash a board, or is not simulated and matters. */
#define SKETCH_FAIL(text) sketch_fail_P(PSTR(text))
/* Logs "(TEXT)" the first time after each boot: for what has no effect here. */
#define SKETCH_NOTE(text)                                                                          \
    do {                                                                                           \
        static bool is_noted;                                                                      \
        sketch_note_P(PSTR("(" text ")"), &is_noted);                                              \
    } while (0)
/* After a declaration: to call it does not compile. */
#define SKETCH_LACKS(what) __attribute__((error("hexbench lacks " what)))

__attribute__((noreturn)) void sketch_fail_P(const char *text);
void sketch_note_P(const char *text, bool *is_noted);

#ifdef __cplusplus
}
#endif

#endif
