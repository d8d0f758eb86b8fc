/* What only the ESP32's core has. */
#ifndef SKETCH_ESP32_HAL_H
#define SKETCH_ESP32_HAL_H

#include "esp32-hal-timer.h"
#include "esp_err.h"
#include "esp_log.h"
#include "freertos/FreeRTOS.h"

#ifndef ESP_ARDUINO_VERSION_MAJOR
#define ESP_ARDUINO_VERSION_MAJOR 3
#endif
#define ESP_ARDUINO_VERSION_VAL(major, minor, patch) ((major) << 16 | (minor) << 8 | (patch))
#define ESP_ARDUINO_VERSION ESP_ARDUINO_VERSION_VAL(ESP_ARDUINO_VERSION_MAJOR, 0, 0)
#define ESP_IDF_VERSION_VAL ESP_ARDUINO_VERSION_VAL
#define ESP_IDF_VERSION_MAJOR (ESP_ARDUINO_VERSION_MAJOR + 2)
#define ESP_IDF_VERSION ESP_IDF_VERSION_VAL(ESP_IDF_VERSION_MAJOR, 1, 0)
#define ARDUINO_RUNNING_CORE 1

#define SKETCH_GPIOS(tens)                                                                         \
    GPIO_NUM_##tens##0, GPIO_NUM_##tens##1, GPIO_NUM_##tens##2, GPIO_NUM_##tens##3,                \
        GPIO_NUM_##tens##4, GPIO_NUM_##tens##5, GPIO_NUM_##tens##6, GPIO_NUM_##tens##7,            \
        GPIO_NUM_##tens##8, GPIO_NUM_##tens##9
typedef enum {
    GPIO_NUM_NC = -1,
    SKETCH_GPIOS(),
    SKETCH_GPIOS(1),
    SKETCH_GPIOS(2),
    SKETCH_GPIOS(3)
} gpio_num_t;
typedef enum {
    ADC_0db,
    ADC_2_5db,
    ADC_6db,
    ADC_11db
} adc_attenuation_t;

#ifdef __cplusplus
extern "C" {
#endif

void analogReadResolution(uint8_t bits);
void analogSetAttenuation(adc_attenuation_t attenuation);
uint32_t analogReadMilliVolts(uint8_t pin);

/* By channel, as before version 3 of the core, or by pin. */
uint32_t ledcSetup(uint8_t channel, uint32_t hz, uint8_t bits);
void ledcAttachPin(uint8_t pin, uint8_t channel);
bool ledcAttach(uint8_t pin, uint32_t hz, uint8_t bits);
bool ledcDetach(uint8_t pin);
#define ledcDetachPin ledcDetach
bool ledcWrite(uint8_t channel_or_pin, uint32_t duty);
uint32_t ledcWriteTone(uint8_t channel_or_pin, uint32_t hz);

void enableCore0WDT(void);
void disableCore0WDT(void);

#define configASSERT assert
#define xPortGetFreeHeapSize() ESP.getFreeHeap()
#define esp_get_free_heap_size() ESP.getFreeHeap()

static inline uint32_t getCpuFrequencyMhz(void) {
    return clockCyclesPerMicrosecond();
}

/* Bluetooth is never on. */
static inline bool btStop(void) {
    return true;
}

static inline esp_err_t gpio_set_level(gpio_num_t pin, uint32_t level) {
    digitalWrite((uint8_t)pin, level != 0);
    return ESP_OK;
}

static inline bool psramFound(void) {
    return false;
}

static inline uint32_t esp_random(void) {
    return hal_random();
}

static inline void esp_restart(void) {
    hal_reboot();
}

static inline int64_t esp_timer_get_time(void) {
    return (int64_t)micros64();
}

#ifdef __cplusplus
}
#endif

#endif
