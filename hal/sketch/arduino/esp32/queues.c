/* Queues. A semaphore is one whose items have no bytes. */
#include "tasks.h"

#include <Arduino.h>

typedef struct sketch_queue {
    uint32_t length, item_bytes;
    uint32_t first, count;
    bool is_mutex;
    task_t *holder;
    uint32_t depth; /* of a recursive hold */
    uint8_t items[];
} queue_t;

QueueHandle_t xQueueCreate(UBaseType_t length, UBaseType_t item_bytes) {
    queue_t *queue = length > 0 ? calloc(1, sizeof *queue + (size_t)length * item_bytes) : NULL;
    if (queue != NULL) {
        queue->length = length;
        queue->item_bytes = item_bytes;
    }
    return queue;
}

static queue_t *checked(queue_t *queue) {
    if (queue == NULL) {
        SKETCH_FAIL("FreeRTOS was given a queue or semaphore that has not been made");
    }
    return queue;
}

void vQueueDelete(QueueHandle_t queue) {
    free(checked(queue));
}

static bool has_room(const void *queue) {
    return ((const queue_t *)queue)->count < ((const queue_t *)queue)->length;
}

static bool has_item(const void *queue) {
    return ((const queue_t *)queue)->count > 0;
}

static uint8_t *slot(queue_t *queue, uint32_t place) {
    return queue->items + (size_t)((queue->first + place) % queue->length) * queue->item_bytes;
}

static void copy_item(const queue_t *queue, void *to, const void *from) {
    if (to != NULL && from != NULL) {
        memcpy(to, from, queue->item_bytes);
    } else if (queue->item_bytes > 0) {
        SKETCH_FAIL("a queue was given a null pointer for its item");
    }
}

static BaseType_t put(queue_t *queue, const void *item, bool goes_first) {
    if (goes_first) {
        queue->first = (queue->first + queue->length - 1) % queue->length;
    }
    copy_item(queue, slot(queue, goes_first ? 0 : queue->count), item);
    queue->count++;
    tasks_signal();
    return pdPASS;
}

BaseType_t xQueueSend(QueueHandle_t queue, const void *item, TickType_t ticks) {
    return tasks_await(has_room, checked(queue), ticks) && put(queue, item, false);
}

BaseType_t xQueueSendToFront(QueueHandle_t queue, const void *item, TickType_t ticks) {
    return tasks_await(has_room, checked(queue), ticks) && put(queue, item, true);
}

BaseType_t xQueueOverwrite(QueueHandle_t queue, const void *item) {
    checked(queue)->count = 0;
    return put(queue, item, false);
}

BaseType_t xQueuePeek(QueueHandle_t queue, void *item, TickType_t ticks) {
    bool has_come = tasks_await(has_item, checked(queue), ticks);
    if (has_come) {
        copy_item(queue, item, slot(queue, 0));
    }
    return has_come;
}

BaseType_t xQueueReceive(QueueHandle_t queue, void *item, TickType_t ticks) {
    if (!xQueuePeek(queue, item, ticks)) {
        return pdFAIL;
    }
    bool was_full = !has_room(queue);
    queue->first = (queue->first + 1) % queue->length;
    queue->count--;
    queue->holder = tasks_current();
    if (was_full && queue->item_bytes > 0) {
        tasks_signal();
    }
    return pdPASS;
}

BaseType_t xQueueReset(QueueHandle_t queue) {
    checked(queue)->count = 0;
    tasks_signal();
    return pdPASS;
}

UBaseType_t uxQueueMessagesWaiting(QueueHandle_t queue) {
    sketch_busy_us(1);
    return checked(queue)->count;
}

UBaseType_t uxQueueSpacesAvailable(QueueHandle_t queue) {
    return checked(queue)->length - uxQueueMessagesWaiting(queue);
}

/* ---- Semaphores */

SemaphoreHandle_t xSemaphoreCreateCounting(UBaseType_t most, UBaseType_t count) {
    queue_t *queue = count <= most ? xQueueCreate(most, 0) : NULL;
    if (queue != NULL) {
        queue->count = count;
    }
    return queue;
}

SemaphoreHandle_t xSemaphoreCreateMutex(void) {
    queue_t *queue = xSemaphoreCreateCounting(1, 1);
    if (queue != NULL) {
        queue->is_mutex = true;
    }
    return queue;
}

/* The holder may have been deleted. */
static void lend_priority(const task_t *holder) {
    for (task_t *task = tasks_first(); task != NULL; task = task->next) {
        if (task == holder) {
            task->lent_priority = max(task->lent_priority, tasks_current()->priority);
        }
    }
}

BaseType_t xSemaphoreTake(SemaphoreHandle_t semaphore, TickType_t ticks) {
    if (checked(semaphore)->is_mutex && semaphore->count == 0 && ticks > 0) {
        lend_priority(semaphore->holder);
    }
    return xQueueReceive(semaphore, NULL, ticks);
}

BaseType_t xSemaphoreGive(SemaphoreHandle_t semaphore) {
    if (checked(semaphore)->is_mutex && semaphore->count == 0) {
        if (semaphore->holder != tasks_current()) {
            SKETCH_FAIL("a mutex was given by a task that does not hold it");
        }
        semaphore->holder->lent_priority = 0;
    }
    return has_room(semaphore) && put(semaphore, NULL, false);
}

static bool is_mine(queue_t *mutex) {
    return checked(mutex)->count == 0 && mutex->holder == tasks_current();
}

BaseType_t xSemaphoreTakeRecursive(SemaphoreHandle_t mutex, TickType_t ticks) {
    bool is_held = is_mine(mutex) || xSemaphoreTake(mutex, ticks);
    mutex->depth += is_held;
    return is_held;
}

BaseType_t xSemaphoreGiveRecursive(SemaphoreHandle_t mutex) {
    return is_mine(mutex) && (--mutex->depth > 0 || xSemaphoreGive(mutex));
}
