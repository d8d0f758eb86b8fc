#ifndef ESP32
#error "WiFi.h is for an ESP32; an ESP8266 has ESP8266WiFi.h"
#endif

#include "sketch_wifi_class.h"
