#ifndef SKETCH_ESP_TASK_WDT_H
#define SKETCH_ESP_TASK_WDT_H

#include <Arduino.h>

typedef struct {
    uint32_t timeout_ms;
    uint32_t idle_core_mask;
    bool trigger_panic;
} esp_task_wdt_config_t;

#ifdef __cplusplus
extern "C" {
#endif

esp_err_t esp_task_wdt_reconfigure(const esp_task_wdt_config_t *config);
esp_err_t esp_task_wdt_deinit(void);
esp_err_t esp_task_wdt_add(TaskHandle_t task);
esp_err_t esp_task_wdt_delete(TaskHandle_t task);
esp_err_t esp_task_wdt_reset(void);

#ifdef __cplusplus
}

inline esp_err_t esp_task_wdt_init(const esp_task_wdt_config_t *config) {
    return esp_task_wdt_reconfigure(config);
}

/* As before version 3 of the core. */
inline esp_err_t esp_task_wdt_init(uint32_t seconds, bool panics) {
    const esp_task_wdt_config_t config = {seconds * 1000, 1, panics};
    return esp_task_wdt_init(&config);
}
#endif

#endif
