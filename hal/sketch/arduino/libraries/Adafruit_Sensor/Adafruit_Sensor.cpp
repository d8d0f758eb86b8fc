#define SKETCH_WITHOUT_STD
#include "Adafruit_Sensor.h"

void Adafruit_Sensor::enableAutoRange(bool isOn) {
    if (isOn) {
        SKETCH_NOTE("this sensor does not choose its own range");
    }
}

void Adafruit_Sensor::printSensorDetails() {
    sensor_t sensor;
    getSensor(&sensor);
    Serial.print(sensor.name);
    Serial.print(F(": from "));
    Serial.print(sensor.min_value);
    Serial.print(F(" to "));
    Serial.print(sensor.max_value);
    Serial.print(F(", in steps of "));
    Serial.println(sensor.resolution, 5);
}

void sketch_fill_event(sensors_event_t *event, int32_t id, sensors_type_t type,
                       const int16_t *values, float unit) {
    memset(event, 0, sizeof *event);
    event->version = 1;
    event->sensor_id = id;
    event->type = type;
    event->timestamp = (int32_t)millis();
    for (int axis = 0; values != nullptr && axis < 3; axis++) {
        event->data[axis] = (float)values[axis] * unit;
    }
}

void sketch_fill_sensor(sensor_t *sensor, const char *name, int32_t id, sensors_type_t type,
                        float most, float resolution) {
    *sensor = {{}, 1, id, type, most, -most, resolution, 0};
    strncpy(sensor->name, name, sizeof sensor->name - 1);
}
