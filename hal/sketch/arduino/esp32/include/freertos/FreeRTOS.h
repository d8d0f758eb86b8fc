/* Tasks, queues and semaphores. A tick is a millisecond. */
#ifndef SKETCH_FREERTOS_FREERTOS_H
#define SKETCH_FREERTOS_FREERTOS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef int BaseType_t;
typedef unsigned UBaseType_t;
typedef uint32_t TickType_t, portTickType;
typedef void (*TaskFunction_t)(void *);
typedef struct sketch_task *TaskHandle_t, *xTaskHandle;
typedef struct sketch_queue *QueueHandle_t, *xQueueHandle, *SemaphoreHandle_t, *xSemaphoreHandle;
typedef enum {
    eNoAction,
    eSetBits,
    eIncrement,
    eSetValueWithOverwrite,
    eSetValueWithoutOverwrite
} eNotifyAction;
typedef struct {
    uint32_t depth;
    uint8_t status;
} portMUX_TYPE;

#define pdFALSE 0
#define pdTRUE 1
#define pdFAIL 0
#define pdPASS 1
#define errQUEUE_FULL 0
#define errCOULD_NOT_ALLOCATE_REQUIRED_MEMORY (-1)
#define portBASE_TYPE int
#define portMAX_DELAY UINT32_MAX
#define portTICK_PERIOD_MS 1U
#define portTICK_RATE_MS 1U
#define portNUM_PROCESSORS 2
#define configTICK_RATE_HZ 1000
#define configMAX_PRIORITIES 25
#define configMINIMAL_STACK_SIZE 768
#define pdMS_TO_TICKS(ms) ((TickType_t)(ms))
#define pdTICKS_TO_MS(ticks) ((uint32_t)(ticks))
#define tskIDLE_PRIORITY 0U
#define tskNO_AFFINITY INT32_MAX
#define PRO_CPU_NUM 0
#define APP_CPU_NUM 1
#define portMUX_INITIALIZER_UNLOCKED                                                               \
    { 0, 0 }

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Tasks */

BaseType_t xTaskCreatePinnedToCore(TaskFunction_t function, const char *name, uint32_t stack_bytes,
                                   void *argument, UBaseType_t priority, TaskHandle_t *made,
                                   BaseType_t core);
#define xTaskCreate(...) xTaskCreatePinnedToCore(__VA_ARGS__, tskNO_AFFINITY)
#define xTaskCreateUniversal xTaskCreatePinnedToCore
void vTaskDelete(TaskHandle_t task);
void vTaskSuspend(TaskHandle_t task);
void vTaskResume(TaskHandle_t task);
void vTaskDelay(TickType_t ticks);
BaseType_t xTaskDelayUntil(TickType_t *last, TickType_t period);
#define vTaskDelayUntil xTaskDelayUntil
#define taskYIELD() vTaskDelay(0)
/* The switch comes when the interrupt ends, asked for or not. */
#define portYIELD_FROM_ISR(...) ((void)0)
TickType_t xTaskGetTickCount(void);
#define xTaskGetTickCountFromISR xTaskGetTickCount
TaskHandle_t xTaskGetCurrentTaskHandle(void);
char *pcTaskGetName(TaskHandle_t task);
UBaseType_t uxTaskPriorityGet(TaskHandle_t task);
void vTaskPrioritySet(TaskHandle_t task, UBaseType_t priority);
UBaseType_t uxTaskGetStackHighWaterMark(TaskHandle_t task);
BaseType_t xPortGetCoreID(void);

BaseType_t xTaskNotify(TaskHandle_t task, uint32_t value, eNotifyAction action);
BaseType_t xTaskNotifyWait(uint32_t clear_before, uint32_t clear_after, uint32_t *value,
                           TickType_t ticks);
uint32_t ulTaskNotifyTake(BaseType_t clears, TickType_t ticks);
#define xTaskNotifyGive(task) xTaskNotify(task, 0, eIncrement)

void portENTER_CRITICAL(portMUX_TYPE *lock);
void portEXIT_CRITICAL(portMUX_TYPE *lock);
#define portENTER_CRITICAL_ISR portENTER_CRITICAL
#define portEXIT_CRITICAL_ISR portEXIT_CRITICAL
#define taskENTER_CRITICAL portENTER_CRITICAL
#define taskEXIT_CRITICAL portEXIT_CRITICAL
#define taskENTER_CRITICAL_ISR portENTER_CRITICAL
#define taskEXIT_CRITICAL_ISR portEXIT_CRITICAL

/* ---- Queues */

QueueHandle_t xQueueCreate(UBaseType_t length, UBaseType_t item_bytes);
void vQueueDelete(QueueHandle_t queue);
BaseType_t xQueueSend(QueueHandle_t queue, const void *item, TickType_t ticks);
#define xQueueSendToBack xQueueSend
BaseType_t xQueueSendToFront(QueueHandle_t queue, const void *item, TickType_t ticks);
BaseType_t xQueueOverwrite(QueueHandle_t queue, const void *item);
BaseType_t xQueueReceive(QueueHandle_t queue, void *item, TickType_t ticks);
BaseType_t xQueuePeek(QueueHandle_t queue, void *item, TickType_t ticks);
BaseType_t xQueueReset(QueueHandle_t queue);
UBaseType_t uxQueueMessagesWaiting(QueueHandle_t queue);
UBaseType_t uxQueueSpacesAvailable(QueueHandle_t queue);

/* ---- Semaphores */

SemaphoreHandle_t xSemaphoreCreateCounting(UBaseType_t most, UBaseType_t count);
#define xSemaphoreCreateBinary() xSemaphoreCreateCounting(1, 0)
SemaphoreHandle_t xSemaphoreCreateMutex(void);
#define xSemaphoreCreateRecursiveMutex xSemaphoreCreateMutex
BaseType_t xSemaphoreTake(SemaphoreHandle_t semaphore, TickType_t ticks);
BaseType_t xSemaphoreGive(SemaphoreHandle_t semaphore);
BaseType_t xSemaphoreTakeRecursive(SemaphoreHandle_t mutex, TickType_t ticks);
BaseType_t xSemaphoreGiveRecursive(SemaphoreHandle_t mutex);
#define vSemaphoreDelete vQueueDelete
#define uxSemaphoreGetCount uxQueueMessagesWaiting

/* ---- From an interrupt */

static inline BaseType_t sketch_from_isr(BaseType_t result, BaseType_t *has_woken) {
    if (has_woken != NULL && result == pdPASS) {
        *has_woken = pdTRUE;
    }
    return result;
}

#define xQueueSendFromISR(queue, item, woken) sketch_from_isr(xQueueSend(queue, item, 0), woken)
#define xQueueSendToBackFromISR xQueueSendFromISR
#define xQueueOverwriteFromISR(queue, item, woken)                                                 \
    sketch_from_isr(xQueueOverwrite(queue, item), woken)
#define xQueueReceiveFromISR(queue, item, woken)                                                   \
    sketch_from_isr(xQueueReceive(queue, item, 0), woken)
#define xSemaphoreGiveFromISR(semaphore, woken) sketch_from_isr(xSemaphoreGive(semaphore), woken)
#define xSemaphoreTakeFromISR(semaphore, woken) sketch_from_isr(xSemaphoreTake(semaphore, 0), woken)
#define vTaskNotifyGiveFromISR(task, woken) sketch_from_isr(xTaskNotifyGive(task), woken)
#define xTaskNotifyFromISR(task, value, action, woken)                                             \
    sketch_from_isr(xTaskNotify(task, value, action), woken)

#ifdef __cplusplus
}
#endif

#endif
