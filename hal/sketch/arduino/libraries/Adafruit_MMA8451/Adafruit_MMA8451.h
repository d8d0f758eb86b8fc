#ifndef SKETCH_ADAFRUIT_MMA8451_H
#define SKETCH_ADAFRUIT_MMA8451_H

#include <Adafruit_Sensor.h>
#include <WireRegisters.h>

#define MMA8451_DEFAULT_ADDRESS 0x1D

// clang-format off
/* Portrait up and down, landscape right and left; each front and back. */
enum {
    MMA8451_PL_PUF, MMA8451_PL_PUB, MMA8451_PL_PDF, MMA8451_PL_PDB,
    MMA8451_PL_LRF, MMA8451_PL_LRB, MMA8451_PL_LLF, MMA8451_PL_LLB
};
enum mma8451_range_t { MMA8451_RANGE_2_G, MMA8451_RANGE_4_G, MMA8451_RANGE_8_G };
enum mma8451_dataRate_t {
    MMA8451_DATARATE_800_HZ, MMA8451_DATARATE_400_HZ, MMA8451_DATARATE_200_HZ,
    MMA8451_DATARATE_100_HZ, MMA8451_DATARATE_50_HZ, MMA8451_DATARATE_12_5_HZ,
    MMA8451_DATARATE_6_25HZ, MMA8451_DATARATE_1_56_HZ
};
// clang-format on

class Adafruit_MMA8451 : public Adafruit_Sensor {
  public:
    Adafruit_MMA8451(int32_t id = -1) : sensorId(id) {
    }

    bool begin(uint8_t address = MMA8451_DEFAULT_ADDRESS, TwoWire *wire = &Wire);
    void read() {
        sensors_event_t unused;
        getEvent(&unused);
    }
    bool getEvent(sensors_event_t *event) override;
    void getSensor(sensor_t *sensor) override;
    uint8_t getOrientation() {
        return chip.readField(MMA_PL_STATUS, 0x07);
    }
    void setRange(mma8451_range_t range) {
        chip.writeField(MMA_XYZ_DATA_CFG, 0x03, range);
    }
    mma8451_range_t getRange() {
        return (mma8451_range_t)chip.readField(MMA_XYZ_DATA_CFG, 0x03);
    }
    void setDataRate(mma8451_dataRate_t rate) {
        chip.writeField(MMA_CTRL_REG1, 0x38, rate);
    }
    mma8451_dataRate_t getDataRate() {
        return (mma8451_dataRate_t)chip.readField(MMA_CTRL_REG1, 0x38);
    }
    void writeRegister8(uint8_t place, uint8_t value) {
        chip.write(place, value);
    }
    uint8_t readRegister8(uint8_t place) {
        return chip.read(place);
    }

    int16_t x = 0, y = 0, z = 0;
    float x_g = 0, y_g = 0, z_g = 0;

  private:
    WireRegisters chip;
    int32_t sensorId;
};

#endif
