#include "IRremote.h"
