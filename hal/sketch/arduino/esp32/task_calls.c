/* FreeRTOS's calls on tasks. */
#include "tasks.h"

#include <Arduino.h>

static task_t *checked(task_t *task) {
    const task_t *known = tasks_first();
    while (known != NULL && (known != task || task->is_deleted)) {
        known = known->next;
    }
    if (known == NULL) {
        SKETCH_FAIL("FreeRTOS was given a task that was deleted, or never made");
    }
    return task;
}

static task_t *or_current(task_t *task) {
    return task != NULL ? checked(task) : tasks_current();
}

BaseType_t xTaskCreatePinnedToCore(TaskFunction_t function, const char *name, uint32_t stack_bytes,
                                   void *argument, UBaseType_t priority, TaskHandle_t *made,
                                   BaseType_t core) {
    if (core != tskNO_AFFINITY && core != 0 && core != 1) {
        SKETCH_FAIL("a task is pinned to a core that an ESP32 does not have");
    }
    task_t *task = tasks_add(function, name, stack_bytes, argument,
                             min(priority, configMAX_PRIORITIES - 1U), core);
    if (task == NULL) {
        return errCOULD_NOT_ALLOCATE_REQUIRED_MEMORY;
    }
    if (made != NULL) {
        *made = task;
    }
    tasks_signal();
    return pdPASS;
}

void vTaskDelete(TaskHandle_t task) {
    or_current(task)->is_deleted = true;
    tasks_signal();
}

void vTaskSuspend(TaskHandle_t task) {
    or_current(task)->is_suspended = true;
    tasks_signal();
}

void vTaskResume(TaskHandle_t task) {
    checked(task)->is_suspended = false;
    tasks_signal();
}

void vTaskDelay(TickType_t ticks) {
    sketch_wait(ticks, 0);
}

BaseType_t xTaskDelayUntil(TickType_t *last, TickType_t period) {
    *last += period;
    int32_t left = (int32_t)(*last - hal_millis());
    sketch_wait(left > 0 ? (uint32_t)left : 0, 0);
    return left > 0;
}

TickType_t xTaskGetTickCount(void) {
    return millis();
}

TaskHandle_t xTaskGetCurrentTaskHandle(void) {
    return tasks_current();
}

char *pcTaskGetName(TaskHandle_t task) {
    return or_current(task)->name;
}

UBaseType_t uxTaskPriorityGet(TaskHandle_t task) {
    return or_current(task)->priority;
}

void vTaskPrioritySet(TaskHandle_t task, UBaseType_t priority) {
    or_current(task)->priority = min(priority, configMAX_PRIORITIES - 1U);
    tasks_signal();
}

UBaseType_t uxTaskGetStackHighWaterMark(TaskHandle_t task) {
    SKETCH_NOTE("stacks are not the board's, so the high-water mark is always the whole stack");
    return or_current(task)->stack_bytes;
}

BaseType_t xPortGetCoreID(void) {
    return tasks_current()->last_core;
}

/* ---- Notifications */

BaseType_t xTaskNotify(TaskHandle_t task, uint32_t value, eNotifyAction action) {
    if (checked(task)->has_notification && action == eSetValueWithoutOverwrite) {
        return pdFAIL;
    }
    task->has_notification = true;
    task->notified = action == eNoAction    ? task->notified
                     : action == eSetBits   ? task->notified | value
                     : action == eIncrement ? task->notified + 1
                                            : value;
    tasks_signal();
    return pdPASS;
}

static bool has_notification(const void *task) {
    return ((const task_t *)task)->has_notification;
}

BaseType_t xTaskNotifyWait(uint32_t clear_before, uint32_t clear_after, uint32_t *value,
                           TickType_t ticks) {
    task_t *task = tasks_current();
    task->notified &= task->has_notification ? UINT32_MAX : ~clear_before;
    bool has_come = tasks_await(has_notification, task, ticks);
    if (value != NULL) {
        *value = task->notified;
    }
    task->notified &= has_come ? ~clear_after : UINT32_MAX;
    task->has_notification = false;
    return has_come;
}

static bool has_count(const void *task) {
    return ((const task_t *)task)->notified > 0;
}

uint32_t ulTaskNotifyTake(BaseType_t clears, TickType_t ticks) {
    task_t *task = tasks_current();
    tasks_await(has_count, task, ticks);
    uint32_t count = task->notified;
    task->notified = clears || count == 0 ? 0 : count - 1;
    task->has_notification = false;
    return count;
}

/* ---- Critical sections. With interrupts off nothing else runs, on either core. */

void portENTER_CRITICAL(portMUX_TYPE *lock) {
    uint8_t status = sketch_status;
    cli();
    if (lock->depth++ == 0) {
        lock->status = status;
    }
}

void portEXIT_CRITICAL(portMUX_TYPE *lock) {
    if (lock->depth == 0) {
        SKETCH_FAIL("portEXIT_CRITICAL() without portENTER_CRITICAL()");
    }
    if (--lock->depth == 0 && lock->status != 0) {
        sei();
    }
}
