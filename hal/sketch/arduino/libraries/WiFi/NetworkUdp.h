#include "WiFiUdp.h"
