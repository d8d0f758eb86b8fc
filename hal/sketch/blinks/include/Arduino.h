/* What every Blinks sketch has without asking. */
#ifndef BLINKS_ARDUINO_H
#define BLINKS_ARDUINO_H

#include "ArduinoTypes.h"

#include <limits.h>
#include <math.h>

#include "../../macros.h"

#ifdef __cplusplus
#include "blinklib.h"

extern "C" void sketch_halt();
#endif

#endif
