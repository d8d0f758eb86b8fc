/* The task watchdog. It watches core 0's idle task, and the tasks that ask for it. */
#include "tasks.h"

#include <Arduino.h>
#include <esp_task_wdt.h>

#define LOOK_US 100000U

static uint32_t limit_ms = 5000;
static bool panics = true;
static bool watches_idle = true;
static bool watches_tasks;
static bool is_starved;
static uint32_t starved_ms; /* since when */

static void bark(const char *format, const task_t *task) {
    char reason[160];
    (void)snprintf(reason, sizeof reason, format, task->name, limit_ms);
    if (panics) {
        sketch_fail_P(reason);
    }
    hal_log(reason);
}

uint32_t watchdog_limit_us(uint32_t limit_us) {
    return watches_tasks && limit_us > LOOK_US ? LOOK_US : limit_us;
}

void watchdog_check(const task_t *on_core_0) {
    bool was_starved = is_starved;
    is_starved = watches_idle && on_core_0 != NULL && on_core_0->priority > tskIDLE_PRIORITY;
    uint32_t now_ms = is_starved || watches_tasks ? hal_millis() : 0;
    if (!was_starved) {
        starved_ms = now_ms;
    } else if (is_starved && now_ms - starved_ms >= limit_ms) {
        starved_ms = now_ms;
        bark("Task watchdog got triggered: '%s' has kept core 0 from its idle task for %u ms",
             on_core_0);
    }
    for (task_t *task = tasks_first(); watches_tasks && task != NULL; task = task->next) {
        if (task->is_watched && !task->is_deleted && now_ms - task->fed_ms >= limit_ms) {
            task->fed_ms = now_ms;
            bark("Task watchdog got triggered: '%s' has not reset it for %u ms", task);
        }
    }
}

esp_err_t esp_task_wdt_reconfigure(const esp_task_wdt_config_t *config) {
    limit_ms = config->timeout_ms;
    panics = config->trigger_panic;
    watches_idle = (config->idle_core_mask & 1) != 0;
    return ESP_OK;
}

esp_err_t esp_task_wdt_deinit(void) {
    watches_idle = watches_tasks = false;
    return ESP_OK;
}

esp_err_t esp_task_wdt_add(TaskHandle_t task) {
    task = task != NULL ? task : tasks_current();
    task->is_watched = watches_tasks = true;
    task->fed_ms = hal_millis();
    tasks_signal();
    return ESP_OK;
}

esp_err_t esp_task_wdt_delete(TaskHandle_t task) {
    (task != NULL ? task : tasks_current())->is_watched = false;
    return ESP_OK;
}

esp_err_t esp_task_wdt_reset(void) {
    tasks_current()->fed_ms = millis();
    return tasks_current()->is_watched ? ESP_OK : ESP_ERR_NOT_FOUND;
}

void enableCore0WDT(void) {
    watches_idle = true;
}

void disableCore0WDT(void) {
    watches_idle = false;
}
