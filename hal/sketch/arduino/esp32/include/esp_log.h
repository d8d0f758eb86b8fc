/* As the IDE builds by default, none of these prints. `defines = { CORE_DEBUG_LEVEL = 3 }` shows
 * errors, warnings and information. */
#ifndef SKETCH_ESP_LOG_H
#define SKETCH_ESP_LOG_H

#include <stdio.h>

#ifndef CORE_DEBUG_LEVEL
#define CORE_DEBUG_LEVEL 0
#endif

#define SKETCH_LOG(level, letter, format, ...)                                                     \
    ((level) <= CORE_DEBUG_LEVEL ? (void)printf("[" letter "] " format "\n", ##__VA_ARGS__)        \
                                 : (void)0)
#define log_e(...) SKETCH_LOG(1, "E", __VA_ARGS__)
#define log_w(...) SKETCH_LOG(2, "W", __VA_ARGS__)
#define log_i(...) SKETCH_LOG(3, "I", __VA_ARGS__)
#define log_d(...) SKETCH_LOG(4, "D", __VA_ARGS__)
#define log_v(...) SKETCH_LOG(5, "V", __VA_ARGS__)
#define ESP_LOGE(tag, format, ...) log_e("%s: " format, tag, ##__VA_ARGS__)
#define ESP_LOGW(tag, format, ...) log_w("%s: " format, tag, ##__VA_ARGS__)
#define ESP_LOGI(tag, format, ...) log_i("%s: " format, tag, ##__VA_ARGS__)
#define ESP_LOGD(tag, format, ...) log_d("%s: " format, tag, ##__VA_ARGS__)
#define ESP_LOGV(tag, format, ...) log_v("%s: " format, tag, ##__VA_ARGS__)

#endif
