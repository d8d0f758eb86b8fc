#include "servo.h"

#define FARTHEST_DEG 180

servo_t *servo_add(device_t *device, const char *name, uint8_t pin) {
    servo_t *servo = part_add(device, sizeof *servo, PART_SERVO, name, pin);
    servo_turn(servo, FARTHEST_DEG / 2);
    return servo;
}

void servo_turn(servo_t *servo, uint8_t degrees) {
    if (servo->degrees != MIN(degrees, FARTHEST_DEG)) {
        servo->degrees = MIN(degrees, FARTHEST_DEG);
        part_publish(&servo->part, EVENT_OUTPUT, &servo->degrees, sizeof servo->degrees);
    }
}
