/* Makes every HAL call in a random order, and publishes a hash of all that they return. */
#include <hal/hal.h>

#ifndef BUFFER_BYTES
#define BUFFER_BYTES 3000
#endif

static uint8_t bytes[BUFFER_BYTES];
static uint32_t hash;

static void mix(uint32_t value) {
    hash = hash * 31 + value;
}

static void use_pins(uint32_t choice, uint8_t pin) {
    if (choice % 4 == 0) {
        hal_pin_mode(pin, (uint8_t)(choice / 4 % 3));
    } else if (choice % 4 == 1) {
        hal_pin_write(pin, (choice & 4) != 0);
    }
    mix(hal_pin_read(pin));
    mix(hal_pin_read(2));
}

static void use_radio(uint32_t choice) {
    uint32_t from = 77;
    for (uint32_t left = choice % 20; left > 0 && choice % 3 == 0; left--) {
        mix(hal_radio_broadcast(bytes, (uint16_t)(choice / 32 % 270)));
    }
    mix(choice % 3 == 1 && hal_radio_send(choice / 4 % 4, bytes, 9));
    mix(hal_radio_receive(bytes, (uint16_t)(choice / 8 % 12), &from));
    mix(from + bytes[0] + bytes[10] + hal_radio_status());
}

static void use_outputs(uint32_t choice) {
    hal_imu_t imu;
    bytes[choice % sizeof bytes] = (uint8_t)choice;
    hal_tone(9, (uint16_t)choice, (uint16_t)(choice >> 28));
    hal_pixels_show(6, bytes, (uint16_t)(choice % 50 == 0 ? BUFFER_BYTES / 3 : choice % 9));
    hal_log(choice % 2 != 0 ? "odd\n" : "");
    mix(hal_imu_read(&imu));
    mix((uint32_t)imu.accel_mg[2] + hal_adc_read(1));
}

void setup(void) {
    hal_storage_read(0, &hash, sizeof hash);
}

void loop(void) {
    uint32_t choice = hal_random();
    uint32_t start_us = hal_micros();
    switch (hal_random() % 8) {
    case 0:
        use_pins(choice, (uint8_t)(30 + choice / 16 % 4));
        break;
    case 1:
    case 2:
        use_radio(choice);
        break;
    case 3:
        use_outputs(choice);
        break;
    case 4:
        mix(hal_storage_write((uint16_t)(choice % 2 * hal_storage_size()), &hash, sizeof hash));
        mix(hal_storage_read((uint16_t)(choice % 5000), bytes, 3));
        mix(bytes[1] + hal_device_id());
        break;
    case 5:
        while (hal_micros() - start_us < choice % 1500) {
            mix(hal_millis());
            mix(hal_pin_read(2));
        }
        break;
    case 6:
        mix(hal_sleep_ms(choice % 40, (uint8_t)(choice / 64 % 4)));
        break;
    default:
        hal_delay_us(choice % 900);
        if (choice % 300 == 0) {
            hal_reboot();
        }
    }
    mix(hal_micros());
    hal_probe("hash", (int32_t)hash);
}
