/* Shows what each part gives it, and drives each output. */
#include <hal/hal.h>

void setup(void) {
    uint8_t boots = 0;
    hal_storage_read(10, &boots, 1);
    boots++;
    hal_storage_write(10, &boots, 1);
    hal_probe("boots", boots);
    hal_probe("fits", hal_storage_write((uint16_t)(hal_storage_size() - 1), "ab", 2));
    hal_probe("id", (int32_t)hal_device_id());
    hal_probe("random", (int32_t)hal_random());
    hal_pin_mode(20, HAL_PIN_INPUT_PULLUP);
    hal_probe("floating", 2 * hal_pin_read(20) + hal_pin_read(21));
}

void loop(void) {
    static bool was_pressed;
    static int32_t presses;
    bool pressed = !hal_pin_read(2);
    uint16_t knob = hal_adc_read(1);
    if (pressed && !was_pressed) {
        const uint8_t rgb[] = {255, 0, 0, 1, 2, 3};
        hal_pixels_show(6, rgb, 2);
        hal_tone(9, 440, 200);
        presses++;
    }
    if (knob == HAL_ADC_MAX && pressed) {
        hal_reboot();
    }
    was_pressed = pressed;
    hal_pin_write(13, pressed);
    hal_probe("presses", presses);
    hal_probe("knob", knob);
    hal_imu_t imu;
    hal_probe("has_imu", hal_imu_read(&imu));
    hal_probe("ax", imu.accel_mg[0]);
    hal_probe("ay", imu.accel_mg[1]);
    hal_probe("az", imu.accel_mg[2]);
    hal_probe("gx", imu.gyro_dps[0]);
    hal_probe("gy", imu.gyro_dps[1]);
}
