#define SKETCH_WITHOUT_STD
#include "Servo.h"

#define FARTHEST_DEG 180

uint8_t Servo::attach(int pin, int leastUs, int mostUs) {
    if (pin < 0 || pin >= (int)SKETCH_PIN_COUNT || leastUs >= mostUs) {
        SKETCH_NOTE("Servo.attach() needs a pin of this board, and its shorter pulse first");
        return INVALID_SERVO;
    }
    servoPin = pin;
    least = leastUs;
    most = mostUs;
    writeMicroseconds(pulseUs != 0 ? pulseUs : (least + most) / 2);
    return 1;
}

void Servo::write(int value) {
    int32_t degrees = constrain(value, 0, FARTHEST_DEG);
    bool isAngle = value < MIN_PULSE_WIDTH && (value <= FARTHEST_DEG || value < least);
    writeMicroseconds(isAngle ? (int)(least + degrees * (most - least) / FARTHEST_DEG) : value);
}

void Servo::writeMicroseconds(int us) {
    sketch_point();
    pulseUs = constrain(us, least, most);
    if (attached()) {
        hal_servo_write((uint8_t)servoPin, (uint8_t)read());
    } else {
        SKETCH_NOTE("a Servo does not move until it is attached");
    }
}

int Servo::read() const {
    int32_t range = most - least;
    return pulseUs == 0 ? FARTHEST_DEG / 2
                        : (int)(((int32_t)(pulseUs - least) * FARTHEST_DEG + range / 2) / range);
}
