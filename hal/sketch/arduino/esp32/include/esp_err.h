#ifndef SKETCH_ESP_ERR_H
#define SKETCH_ESP_ERR_H

#include <sketch_core.h>

typedef int esp_err_t;

#define ESP_OK 0
#define ESP_FAIL (-1)
#define ESP_ERR_NO_MEM 0x101
#define ESP_ERR_INVALID_ARG 0x102
#define ESP_ERR_INVALID_STATE 0x103
#define ESP_ERR_INVALID_SIZE 0x104
#define ESP_ERR_NOT_FOUND 0x105
#define ESP_ERR_NOT_SUPPORTED 0x106
#define ESP_ERR_TIMEOUT 0x107
#define ESP_ERR_WIFI_BASE 0x3000

#define ESP_ERROR_CHECK(call)                                                                      \
    ((call) == ESP_OK ? (void)0 : SKETCH_FAIL("ESP_ERROR_CHECK failed: " #call))

#ifdef __cplusplus
extern "C" {
#endif

/* An error of WiFi's comes as its number. */
const char *esp_err_to_name(esp_err_t error);

#ifdef __cplusplus
}
#endif

#endif
