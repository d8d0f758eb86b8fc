/* The scheduler behind FreeRTOS's calls. */
#ifndef SKETCH_TASKS_H
#define SKETCH_TASKS_H

#include "../core/inside.h"
#include "stacks.h"

#include <freertos/FreeRTOS.h>

#define TASK_NAME_BYTES 16U

typedef struct sketch_task task_t;
struct sketch_task {
    task_t *next;
    task_stack_t stack;
    TaskFunction_t function;
    void *argument;
    char name[TASK_NAME_BYTES];
    uint32_t stack_bytes;
    uint32_t priority, lent_priority; /* the second from a task that waits for its mutex */
    int core;                         /* or tskNO_AFFINITY */
    int last_core;
    uint32_t turn; /* of those with one priority, the lowest goes first */
    bool is_waiting, is_suspended, is_deleted;
    uint8_t wake_on, news;
    uint32_t due_us;
    uint32_t notified;
    bool has_notification;
    bool is_watched;
    uint32_t fed_ms;
};

task_t *tasks_first(void);
task_t *tasks_current(void);
/* NULL if there is no memory. It does not run before the next switch. */
task_t *tasks_add(TaskFunction_t function, const char *name, uint32_t stack_bytes, void *argument,
                  uint32_t priority, int core);
/* Something has changed that tasks may be waiting for, or that decides which of them runs. */
void tasks_signal(void);
/* Waits until `is_met` says so. False if the time has run out. */
bool tasks_await(bool (*is_met)(const void *), const void *subject, TickType_t ticks);

/* ---- watchdog.c */

/* The same, or less if the watchdog must look sooner. */
uint32_t watchdog_limit_us(uint32_t limit_us);
void watchdog_check(const task_t *on_core_0);

#endif
