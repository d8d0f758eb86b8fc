/* What the files of the core share. */
#ifndef SKETCH_INSIDE_H
#define SKETCH_INSIDE_H

#include <sketch_core.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WAKE_SIGNAL 0x80U /* from another task */
#define LONGEST_BLOCK_MS UINT32_C(1000000)

/* ---- services.c */

bool services_exist(void);
/* One real wait, which a service's event or timer may end early. Returns the event. */
uint8_t services_sleep(uint32_t limit_us, uint8_t wake_on);
bool services_are_due(sketch_context_t context);
void services_run(sketch_context_t context);

/* ---- schedule.c */

/* From 0 up to `count`, by the seed. */
uint8_t schedule_draw(uint8_t count);
void schedule_between_passes(void);
void schedule_feed_watchdog(void);

/* ---- esp32/tasks.c */

bool tasks_exist(void);
/* Returns those of the events that came, or 0. It may return early. */
uint8_t tasks_block(uint32_t limit_us, uint8_t wake_on);
/* True if more than one can run. */
bool tasks_preempt(void);
void tasks_start_wifi(void);

/* ---- pins.c */

void pins_end_setup(void);
void pins_forget_trigger(void);
/* Gives it a button, unless it is an output or has a part. */
void pins_expect_input(uint8_t pin, bool rests_high);
/* If it has a pull-up. */
bool pins_rests_high(uint8_t pin);
/* The pin that has just sent a pulse, or HAL_PIN_COUNT. */
uint8_t pins_trigger(void);
/* False, with a note, if the board has no such pin. */
bool pins_check(uint8_t pin);

/* ---- interrupts.c */

/* The sketch has driven this pin itself. */
void interrupts_note_write(uint8_t pin);

/* ---- tone.c */

void timer2_take_for_pwm(void);

/* ---- sketch.cpp */

void sketch_setup(void);
void sketch_loop(void);

#ifdef __cplusplus
}
#endif

#endif
