#include "esp_wifi.h"
