/* The ESP8266's one ADC, which its WiFi needs too. */
#pragma once

#include "world/device.h"

/* What firmware gets of a fresh reading: with WiFi in use, an older one may stand for it, and
 * reading too often takes the WiFi down. */
uint16_t shared_adc_read(device_t *device, uint16_t fresh);
