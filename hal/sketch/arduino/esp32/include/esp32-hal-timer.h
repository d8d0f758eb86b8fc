/* The four hardware timers, which count up. */
#ifndef SKETCH_ESP32_HAL_TIMER_H
#define SKETCH_ESP32_HAL_TIMER_H

#include <sketch_core.h>

typedef struct sketch_timer hw_timer_t;

#ifdef __cplusplus
extern "C" {
#endif

/* NULL if all are in use. */
hw_timer_t *timerBegin(uint32_t hz);
void timerEnd(hw_timer_t *timer);
void timerAttachInterrupt(hw_timer_t *timer, void (*handler)(void));
void timerDetachInterrupt(hw_timer_t *timer);
void timerAlarm(hw_timer_t *timer, uint64_t count, bool repeats, uint64_t reload);
void timerStart(hw_timer_t *timer);
void timerStop(hw_timer_t *timer);
uint64_t timerRead(hw_timer_t *timer);
void timerWrite(hw_timer_t *timer, uint64_t count);
#define timerRestart(timer) timerWrite(timer, 0)

/* As before version 3 of the core. */
void timerAlarmWrite(hw_timer_t *timer, uint64_t count, bool repeats);
void timerAlarmEnable(hw_timer_t *timer);
void timerAlarmDisable(hw_timer_t *timer);

#ifdef __cplusplus
}

inline hw_timer_t *timerBegin(uint8_t, uint16_t divider, bool countsUp) {
    if (!countsUp || divider == 0) {
        SKETCH_FAIL("hexbench lacks timers that count down, or have no divider");
    }
    return timerBegin(80000000U / divider);
}

inline void timerAttachInterrupt(hw_timer_t *timer, void (*handler)(void), bool) {
    timerAttachInterrupt(timer, handler);
}
#endif

#endif
