#include <Arduino.h>
#include <sketch_alarms.h>

#define LONGEST_US 1000000000U

static sketch_alarm_t *alarms;
static sketch_service_t services[2];

static sketch_alarm_t *earliest(uint8_t context) {
    sketch_alarm_t *first = NULL;
    for (sketch_alarm_t *alarm = alarms; alarm != NULL; alarm = alarm->next) {
        if (alarm->context == context && (first == NULL || alarm->due_us < first->due_us)) {
            first = alarm;
        }
    }
    return first;
}

static void ring_earliest(uint8_t context);

static void ring_in_interrupt(void) {
    ring_earliest(SKETCH_IN_INTERRUPT);
}

static void ring_in_radio(void) {
    ring_earliest(SKETCH_IN_RADIO);
}

static void plan(uint8_t context, uint64_t now_us) {
    const sketch_alarm_t *first = earliest(context);
    sketch_service_t *service = &services[context == SKETCH_IN_RADIO];
    service->context = context;
    service->run = context == SKETCH_IN_RADIO ? ring_in_radio : ring_in_interrupt;
    if (first != NULL) {
        uint64_t left_us = first->due_us - min(first->due_us, now_us);
        sketch_serve_after(service, (uint32_t)min(left_us, LONGEST_US));
    }
}

static void ring_earliest(uint8_t context) {
    uint64_t now_us = micros64();
    sketch_alarm_t *alarm = earliest(context);
    bool is_due = alarm != NULL && alarm->due_us <= now_us;
    if (is_due && alarm->period_us == 0) {
        sketch_alarm_cancel(alarm);
    } else if (is_due) {
        alarm->due_us += ((now_us - alarm->due_us) / alarm->period_us + 1) * alarm->period_us;
    }
    plan(context, now_us);
    if (is_due) {
        alarm->ring(alarm->argument);
    }
}

void sketch_alarm_set(sketch_alarm_t *alarm) {
    if (!alarm->is_set) {
        alarm->is_set = true;
        alarm->next = alarms;
        alarms = alarm;
    }
    plan(alarm->context, micros64());
}

void sketch_alarm_cancel(sketch_alarm_t *alarm) {
    for (sketch_alarm_t **place = &alarms; *place != NULL; place = &(*place)->next) {
        if (*place == alarm) {
            *place = alarm->next;
            break;
        }
    }
    alarm->is_set = false;
}
