#define SKETCH_WITHOUT_STD
#include "Adafruit_MPU6050.h"

#define RESET_MS 200
#define SETTLING_MS 100
#define GYRO_CLOCK 1
#define FINEST_ACCEL (SENSORS_GRAVITY_STANDARD / 16384)
#define FINEST_GYRO (SENSORS_DPS_TO_RADS / 131)
#define DEGREES_PER_COUNT (1.0F / 340)

bool Adafruit_MPU6050::begin(uint8_t address, TwoWire *wire, int32_t id) {
    firstId = id;
    if (!chip.begin(wire, address, MPU_WHO_AM_I, MPU_IDENTITY)) {
        return false;
    }
    reset();
    setGyroRange(MPU6050_RANGE_500_DEG);
    chip.write(MPU_PWR_MGMT_1, GYRO_CLOCK);
    delay(SETTLING_MS);
    return true;
}

void Adafruit_MPU6050::reset() {
    chip.write(MPU_PWR_MGMT_1, MPU_RESET);
    delay(RESET_MS);
}

bool Adafruit_MPU6050::getEvent(sensors_event_t *accel, sensors_event_t *gyro,
                                sensors_event_t *temperature) {
    int16_t words[7];
    bool isRead = chip.readWords(MPU_ACCEL_OUT, words, 7);
    if (accel != nullptr) {
        sketch_fill_event(accel, firstId, SENSOR_TYPE_ACCELEROMETER, words,
                          FINEST_ACCEL * (float)(1 << getAccelerometerRange()));
    }
    if (gyro != nullptr) {
        sketch_fill_event(gyro, firstId + 1, SENSOR_TYPE_GYROSCOPE, words + 4,
                          FINEST_GYRO * (float)(1 << getGyroRange()));
    }
    if (temperature != nullptr) {
        sketch_fill_event(temperature, firstId + 2, SENSOR_TYPE_AMBIENT_TEMPERATURE, nullptr, 0);
        temperature->temperature = (float)words[3] * DEGREES_PER_COUNT + 36.53F;
    }
    return isRead;
}

bool Adafruit_MPU6050::Single::getEvent(sensors_event_t *event) {
    sensors_event_t *events[3] = {};
    events[this - owner->singles] = event;
    return owner->getEvent(events[0], events[1], events[2]);
}

void Adafruit_MPU6050::Single::getSensor(sensor_t *sensor) {
    int32_t id = owner->firstId;
    if (this == &owner->singles[0]) {
        sketch_fill_sensor(sensor, "MPU6050_A", id, SENSOR_TYPE_ACCELEROMETER,
                           16 * SENSORS_GRAVITY_STANDARD, FINEST_ACCEL);
    } else if (this == &owner->singles[1]) {
        sketch_fill_sensor(sensor, "MPU6050_G", id + 1, SENSOR_TYPE_GYROSCOPE,
                           2000 * SENSORS_DPS_TO_RADS, FINEST_GYRO);
    } else {
        sketch_fill_sensor(sensor, "MPU6050_T", id + 2, SENSOR_TYPE_AMBIENT_TEMPERATURE, 85,
                           DEGREES_PER_COUNT);
        sensor->min_value = -40;
    }
}
