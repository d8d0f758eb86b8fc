#define SKETCH_WITHOUT_STD
#include "Adafruit_MMA8451.h"

#define FINEST_G (1.0F / 4096)

bool Adafruit_MMA8451::begin(uint8_t address, TwoWire *wire) {
    if (!chip.begin(wire, address, MMA_WHO_AM_I, MMA_IDENTITY)) {
        return false;
    }
    chip.write(MMA_CTRL_REG2, MMA_RESET);
    setRange(MMA8451_RANGE_4_G);
    chip.write(MMA_PL_CFG, MMA_PL_EN);
    chip.write(MMA_CTRL_REG1, MMA_ACTIVE);
    return true;
}

bool Adafruit_MMA8451::getEvent(sensors_event_t *event) {
    int16_t counts[3];
    bool isRead = chip.readWords(MMA_OUT, counts, 3);
    float unit = FINEST_G * (float)(1 << getRange());
    x = counts[0] /= 4;
    y = counts[1] /= 4;
    z = counts[2] /= 4;
    x_g = (float)x * unit;
    y_g = (float)y * unit;
    z_g = (float)z * unit;
    sketch_fill_event(event, sensorId, SENSOR_TYPE_ACCELEROMETER, counts,
                      unit * SENSORS_GRAVITY_STANDARD);
    return isRead;
}

void Adafruit_MMA8451::getSensor(sensor_t *sensor) {
    sketch_fill_sensor(sensor, "MMA8451", sensorId, SENSOR_TYPE_ACCELEROMETER,
                       8 * SENSORS_GRAVITY_STANDARD, FINEST_G * SENSORS_GRAVITY_STANDARD);
}
