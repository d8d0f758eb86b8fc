#ifndef SKETCH_SERVO_H
#define SKETCH_SERVO_H

#include <Arduino.h>

#define MIN_PULSE_WIDTH 544
#define MAX_PULSE_WIDTH 2400
#define DEFAULT_PULSE_WIDTH 1500
#define REFRESH_INTERVAL 20000
#define MAX_SERVOS 12
#define INVALID_SERVO 255

/* The servo is taken to have the range of pulses that attach() names. */
class Servo {
  public:
    uint8_t attach(int pin, int leastUs = MIN_PULSE_WIDTH, int mostUs = MAX_PULSE_WIDTH);
    void detach() {
        servoPin = -1;
    }
    bool attached() const {
        return servoPin >= 0;
    }
    /* Degrees, or microseconds if it is too large for that. */
    void write(int value);
    void writeMicroseconds(int us);
    int read() const;
    int readMicroseconds() const {
        return pulseUs;
    }
#ifdef ESP8266
    uint8_t attach(int pin, int leastUs, int mostUs, int value) {
        uint8_t result = attach(pin, leastUs, mostUs);
        write(value);
        return result;
    }
#endif
#ifdef ESP32
    void setPeriodHertz(int hz) {
        if (hz != 50) {
            SKETCH_NOTE("a servo moves at once here, whatever its setPeriodHertz()");
        }
    }
#endif

  private:
    int servoPin = -1;
    int least = MIN_PULSE_WIDTH, most = MAX_PULSE_WIDTH;
    int pulseUs = 0; /* until it is first attached or written, when it is the middle */
};

#endif
