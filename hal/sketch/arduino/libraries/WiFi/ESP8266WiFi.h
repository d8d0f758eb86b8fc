#ifndef ESP8266
#error "ESP8266WiFi.h is for an ESP8266"
#endif

#include "sketch_wifi_class.h"
