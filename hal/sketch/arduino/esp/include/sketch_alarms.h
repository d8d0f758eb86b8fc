/* Behind Ticker and the ESP32's timers. */
#ifndef SKETCH_ALARMS_H
#define SKETCH_ALARMS_H

#include <sketch_core.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sketch_alarm sketch_alarm_t;
struct sketch_alarm {
    void (*ring)(void *argument);
    void *argument;
    uint64_t due_us;    /* by micros64() */
    uint64_t period_us; /* 0 rings once */
    uint8_t context;    /* as for a service */
    bool is_set;
    sketch_alarm_t *next;
};

/* Also after a change to one that is set. Periods that pass while it cannot ring are skipped. */
void sketch_alarm_set(sketch_alarm_t *alarm);
void sketch_alarm_cancel(sketch_alarm_t *alarm);

#ifdef __cplusplus
}
#endif

#endif
