#include "acts.h"

#include <assert.h>
#include <hal/hal.h>
#include <stdio.h>

static uint8_t act;
static uint8_t fresh = 5;

static void sleep_until_pin(void) {
    uint32_t start_ms = hal_millis();
    uint8_t woken_by = hal_sleep_ms(200, HAL_WAKE_PIN | HAL_WAKE_RADIO);
    printf("woken by %u after %lu\n", woken_by, (unsigned long)(hal_millis() - start_ms + 5) / 10);
}

static void play(void) {
    hal_tone(9, 1000, 100);
    hal_delay_ms(200);
    hal_tone(9, 500, 0);
    hal_tone(8, 0, 0);
    hal_delay_ms(100);
    for (uint32_t start_ms = hal_millis(); hal_millis() - start_ms < 100;) {
        hal_tone(8, 2000, 0);
    }
    hal_tone(8, 0, 0);
}

static void count_boots(void) {
    uint8_t count = 0;
    hal_storage_read(3, &count, 1);
    printf("stored %u, fresh %u, random %08lx\n", count, fresh++, (unsigned long)hal_random());
    count++;
    hal_storage_write(3, &count, 1);
    if (count == 0) {
        hal_pin_write(13, true);
        hal_tone(9, 4000, 0);
        hal_delay_ms(10);
        hal_log("the last words");
        hal_reboot();
    }
    printf("id %lu, size %u, past the end %d\n", (unsigned long)hal_device_id(), hal_storage_size(),
           hal_storage_write(1023, "ab", 2));
}

static void report_motion(void) {
    hal_imu_t sample;
    bool has = hal_imu_read(&sample);
    printf("imu %d: %d %d %d, %d %d %d\n", has, sample.accel_mg[0], sample.accel_mg[1],
           sample.accel_mg[2], sample.gyro_dps[0], sample.gyro_dps[1], sample.gyro_dps[2]);
}

static void drive_odd_pins(void) {
    const uint8_t rgb[3] = {1, 2, 3};
    unsigned high = 0;
    for (uint8_t pin = 20; pin < HAL_PIN_COUNT; pin++) {
        hal_pin_write(pin, true);
        high += pin != 40 && hal_pin_read(pin);
    }
    hal_pin_write(0, true);
    hal_pixels_show(6, rgb, 1);
    printf("%u high, sent %d\n", high, hal_radio_broadcast(rgb, 3));
}

void setup(void) {
    if (hal_device_id() == HANGING_ID) {
        for (;;) {
        }
    }
    hal_storage_read(ACT_PLACE, &act, 1);
    assert(act != ACT_ASSERT);
    hal_pin_mode(2, HAL_PIN_INPUT_PULLUP);
    hal_log("ready\n");
    if (act == ACT_ADC) {
        printf("adc %u %u %u\n", hal_adc_read(14), hal_adc_read(3), hal_adc_read(30));
    } else if (act == ACT_TONE) {
        play();
    } else if (act == ACT_REBOOT) {
        count_boots();
    } else if (act == ACT_ODD_PINS) {
        drive_odd_pins();
    }
}

void loop(void) {
    if (act == ACT_SLEEP) {
        sleep_until_pin();
    } else if (act == ACT_IMU) {
        report_motion();
        hal_delay_ms(100);
    }
}
