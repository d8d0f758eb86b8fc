#ifndef SKETCH_ADAFRUIT_SENSOR_H
#define SKETCH_ADAFRUIT_SENSOR_H

#include <Arduino.h>

#define SENSORS_GRAVITY_EARTH 9.80665F
#define SENSORS_GRAVITY_STANDARD SENSORS_GRAVITY_EARTH
#define SENSORS_PRESSURE_SEALEVELHPA 1013.25F
#define SENSORS_DPS_TO_RADS ((float)DEG_TO_RAD)
#define SENSORS_RADS_TO_DPS ((float)RAD_TO_DEG)
#define SENSORS_GAUSS_TO_MICROTESLA 100

enum sensors_type_t {
    SENSOR_TYPE_ACCELEROMETER = 1,
    SENSOR_TYPE_MAGNETIC_FIELD,
    SENSOR_TYPE_ORIENTATION,
    SENSOR_TYPE_GYROSCOPE,
    SENSOR_TYPE_LIGHT,
    SENSOR_TYPE_PRESSURE,
    SENSOR_TYPE_PROXIMITY = 8,
    SENSOR_TYPE_RELATIVE_HUMIDITY = 12,
    SENSOR_TYPE_AMBIENT_TEMPERATURE,
};

struct sensors_vec_t {
    union {
        float v[3];
        struct {
            float x, y, z;
        };
        struct {
            float roll, pitch, heading;
        };
    };
    int8_t status;
    uint8_t reserved[3];
};

struct sensors_event_t {
    int32_t version, sensor_id, type, reserved0, timestamp;
    union {
        float data[4];
        sensors_vec_t acceleration, magnetic, orientation, gyro;
        float temperature, distance, light, pressure, relative_humidity, current, voltage;
    };
};

struct sensor_t {
    char name[12];
    int32_t version, sensor_id, type;
    float max_value, min_value, resolution;
    int32_t min_delay;
};

class Adafruit_Sensor {
  public:
    virtual bool getEvent(sensors_event_t *event) = 0;
    virtual void getSensor(sensor_t *sensor) = 0;
    virtual void enableAutoRange(bool isOn);
    void printSensorDetails();
};

/* For hexbench's own sensors. Three values times `unit` fill the event. */
void sketch_fill_event(sensors_event_t *event, int32_t id, sensors_type_t type,
                       const int16_t *values, float unit);
void sketch_fill_sensor(sensor_t *sensor, const char *name, int32_t id, sensors_type_t type,
                        float most, float resolution);

#endif
