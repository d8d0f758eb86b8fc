#include "shared_adc.h"

#include "tcp_inside.h"

#include <string.h>

#define REUSED_US 5000U
/* Estimates. Makers report that a read each 1 or 2 ms breaks the WiFi, and one each 10 ms does not.
 */
#define HASTY_US 3000U
#define ENDURED_US 500000U
#define OUTAGE_US 2000000U

uint16_t shared_adc_read(device_t *device, uint16_t fresh) {
    if (device->station == NULL || !device->station->uses_wifi ||
        strcmp(device->board->name, "esp8266") != 0) {
        return fresh;
    }
    adc_use_t *adc = &device->station->adc;
    uint64_t now_us = device->now_us;
    if (now_us >= adc->read_us + HASTY_US) {
        adc->hasty_since_us = now_us;
    } else if (now_us >= adc->hasty_since_us + ENDURED_US) {
        g_autofree char *text =
            g_strdup_printf("%s loses its WiFi, since it reads the ADC too often", device->name);
        if (now_us >= device->offline_until_us) {
            TRACE(&device->world->trace, EVENT_NOTE, .time_us = now_us, .device = NO_DEVICE,
                  .data = text, .size = (uint32_t)strlen(text));
        }
        device_lose_wifi(device, OUTAGE_US);
        adc->hasty_since_us = now_us;
    }
    adc->read_us = now_us;
    if (now_us >= adc->stale_us) {
        adc->stale_us = now_us + REUSED_US;
        adc->value = fresh;
    }
    return adc->value;
}
