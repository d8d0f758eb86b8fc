#include "WiFiClient.h"
