#ifndef SKETCH_ESP32SERVO_H
#define SKETCH_ESP32SERVO_H

#ifndef ESP32
#error "ESP32Servo.h is for an ESP32"
#endif

#include <Servo.h>

#define DEFAULT_uS_LOW MIN_PULSE_WIDTH
#define DEFAULT_uS_HIGH MAX_PULSE_WIDTH

class ESP32PWM {
  public:
    /* Timers never run short here, so each is a servo's to use already. */
    static void allocateTimer(int timer) {
        if (timer < 0 || timer > 3) {
            SKETCH_NOTE("an ESP32 has the PWM timers 0 to 3");
        }
    }
};

#endif
