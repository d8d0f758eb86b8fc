#include <Arduino.h>
#include <sketch_alarms.h>

#define TIMERS 4U
#define US_PER_S 1e6

struct sketch_timer {
    sketch_alarm_t alarm;
    void (*handler)(void);
    uint64_t count, since_us; /* what it read, and when */
    uint64_t limit, reload;
    uint32_t hz; /* 0 while it is free */
    bool is_running, is_armed, repeats;
};

static hw_timer_t timers[TIMERS];

static uint64_t us_of(const hw_timer_t *timer, uint64_t counts) {
    return (uint64_t)((double)counts * US_PER_S / timer->hz + 0.5);
}

static hw_timer_t *checked(hw_timer_t *timer) {
    if (timer == NULL || timer->hz == 0) {
        SKETCH_FAIL("a timer was used before timerBegin()");
    }
    return timer;
}

static void plan(hw_timer_t *timer) {
    sketch_alarm_cancel(&timer->alarm);
    if (timer->is_running && timer->is_armed) {
        timer->alarm.due_us =
            timer->since_us + us_of(timer, timer->limit - min(timer->count, timer->limit));
        timer->alarm.period_us =
            timer->repeats ? max(us_of(timer, timer->limit - min(timer->reload, timer->limit)), 1U)
                           : 0;
        sketch_alarm_set(&timer->alarm);
    }
}

static void ring(void *argument) {
    hw_timer_t *timer = argument;
    timer->is_armed = timer->repeats;
    if (timer->repeats) {
        timer->count = timer->reload;
        timer->since_us = timer->alarm.due_us - timer->alarm.period_us;
    }
    if (timer->handler != NULL) {
        timer->handler();
    }
}

hw_timer_t *timerBegin(uint32_t hz) {
    for (hw_timer_t *timer = timers; hz > 0 && timer < timers + TIMERS; timer++) {
        if (timer->hz == 0) {
            *timer = (hw_timer_t){
                .alarm = {.ring = ring, .argument = timer, .context = SKETCH_IN_INTERRUPT},
                .hz = hz};
            timerStart(timer);
            return timer;
        }
    }
    return NULL;
}

void timerEnd(hw_timer_t *timer) {
    timerStop(timer);
    timer->hz = 0;
}

void timerAttachInterrupt(hw_timer_t *timer, void (*handler)(void)) {
    checked(timer)->handler = handler;
}

void timerDetachInterrupt(hw_timer_t *timer) {
    checked(timer)->handler = NULL;
}

uint64_t timerRead(hw_timer_t *timer) {
    uint64_t now_us = micros64();
    uint64_t passed_us = checked(timer)->is_running ? now_us - timer->since_us : 0;
    return timer->count + (uint64_t)((double)passed_us * timer->hz / US_PER_S);
}

void timerWrite(hw_timer_t *timer, uint64_t count) {
    checked(timer)->since_us = micros64();
    timer->count = count;
    plan(timer);
}

static void set_running(hw_timer_t *timer, bool is_running) {
    uint64_t count = timerRead(timer);
    timer->is_running = is_running;
    timerWrite(timer, count);
}

void timerStart(hw_timer_t *timer) {
    set_running(timer, true);
}

void timerStop(hw_timer_t *timer) {
    set_running(timer, false);
}

void timerAlarmWrite(hw_timer_t *timer, uint64_t count, bool repeats) {
    checked(timer)->limit = count;
    timer->repeats = repeats;
    plan(timer);
}

void timerAlarmEnable(hw_timer_t *timer) {
    checked(timer)->is_armed = true;
    plan(timer);
}

void timerAlarmDisable(hw_timer_t *timer) {
    checked(timer)->is_armed = false;
    plan(timer);
}

void timerAlarm(hw_timer_t *timer, uint64_t count, bool repeats, uint64_t reload) {
    checked(timer)->reload = reload;
    timer->is_armed = true;
    timerAlarmWrite(timer, count, repeats);
}
