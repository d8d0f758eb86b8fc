#ifndef SKETCH_ADAFRUIT_MPU6050_H
#define SKETCH_ADAFRUIT_MPU6050_H

#include <Adafruit_Sensor.h>
#include <WireRegisters.h>

#define MPU6050_I2CADDR_DEFAULT 0x68
#define MPU6050_DEVICE_ID 0x68

// clang-format off
enum mpu6050_accel_range_t {
    MPU6050_RANGE_2_G, MPU6050_RANGE_4_G, MPU6050_RANGE_8_G, MPU6050_RANGE_16_G
};
enum mpu6050_gyro_range_t {
    MPU6050_RANGE_250_DEG, MPU6050_RANGE_500_DEG, MPU6050_RANGE_1000_DEG, MPU6050_RANGE_2000_DEG
};
enum mpu6050_bandwidth_t {
    MPU6050_BAND_260_HZ, MPU6050_BAND_184_HZ, MPU6050_BAND_94_HZ, MPU6050_BAND_44_HZ,
    MPU6050_BAND_21_HZ, MPU6050_BAND_10_HZ, MPU6050_BAND_5_HZ
};
enum mpu6050_highpass_t {
    MPU6050_HIGHPASS_DISABLE, MPU6050_HIGHPASS_5_HZ, MPU6050_HIGHPASS_2_5_HZ,
    MPU6050_HIGHPASS_1_25_HZ, MPU6050_HIGHPASS_0_63_HZ, MPU6050_HIGHPASS_HOLD = 7
};
enum mpu6050_cycle_rate_t {
    MPU6050_CYCLE_1_25_HZ, MPU6050_CYCLE_5_HZ, MPU6050_CYCLE_20_HZ, MPU6050_CYCLE_40_HZ
};
// clang-format on

#define SKETCH_MPU_SETTING(name, type, place, mask)                                                \
    void set##name(type value) {                                                                   \
        chip.writeField(place, mask, value);                                                       \
    }                                                                                              \
    type get##name() {                                                                             \
        return (type)chip.readField(place, mask);                                                  \
    }

class Adafruit_MPU6050 {
  public:
    bool begin(uint8_t address = MPU6050_I2CADDR_DEFAULT, TwoWire *wire = &Wire, int32_t id = 0);
    void reset();
    /* In m/s^2, rad/s and degrees Celsius. Any may be null. */
    bool getEvent(sensors_event_t *accel, sensors_event_t *gyro, sensors_event_t *temperature);

    // clang-format off
    SKETCH_MPU_SETTING(AccelerometerRange, mpu6050_accel_range_t, MPU_ACCEL_CONFIG, 0x18)
    SKETCH_MPU_SETTING(GyroRange, mpu6050_gyro_range_t, MPU_GYRO_CONFIG, 0x18)
    SKETCH_MPU_SETTING(FilterBandwidth, mpu6050_bandwidth_t, MPU_CONFIG, 0x07)
    SKETCH_MPU_SETTING(HighPassFilter, mpu6050_highpass_t, MPU_ACCEL_CONFIG, 0x07)
    SKETCH_MPU_SETTING(SampleRateDivisor, uint8_t, MPU_SMPLRT_DIV, 0xFF)
    SKETCH_MPU_SETTING(CycleRate, mpu6050_cycle_rate_t, MPU_PWR_MGMT_2, 0xC0)
    SKETCH_MPU_SETTING(MotionDetectionThreshold, uint8_t, MPU_MOT_THR, 0xFF)
    SKETCH_MPU_SETTING(MotionDetectionDuration, uint8_t, MPU_MOT_DUR, 0xFF)
    SKETCH_MPU_SETTING(MotionInterrupt, bool, MPU_INT_ENABLE, 0x40)
    SKETCH_MPU_SETTING(InterruptPinLatch, bool, MPU_INT_PIN_CFG, 0x20)
    SKETCH_MPU_SETTING(InterruptPinPolarity, bool, MPU_INT_PIN_CFG, 0x80)
    SKETCH_MPU_SETTING(I2CBypass, bool, MPU_INT_PIN_CFG, 0x02)
    // clang-format on
    bool getMotionInterruptStatus() {
        return chip.readField(MPU_INT_STATUS, 0x40) != 0;
    }
    bool enableSleep(bool sleeps) {
        chip.writeField(MPU_PWR_MGMT_1, MPU_SLEEP, sleeps);
        return true;
    }
    bool enableCycle(bool cycles) {
        chip.writeField(MPU_PWR_MGMT_1, 0x20, cycles);
        return true;
    }

    Adafruit_Sensor *getAccelerometerSensor() {
        return sensorOf(0);
    }
    Adafruit_Sensor *getGyroSensor() {
        return sensorOf(1);
    }
    Adafruit_Sensor *getTemperatureSensor() {
        return sensorOf(2);
    }

  private:
    struct Single : Adafruit_Sensor {
        bool getEvent(sensors_event_t *event) override;
        void getSensor(sensor_t *sensor) override;

        Adafruit_MPU6050 *owner;
    };

    Adafruit_Sensor *sensorOf(int which) {
        singles[which].owner = this;
        return &singles[which];
    }

    WireRegisters chip;
    Single singles[3];
    int32_t firstId = 0;
};

#endif
