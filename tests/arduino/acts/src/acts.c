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

static void use_what_is_not_there(void) {
    uint8_t byte = 0;
    hal_say("hello");
    hal_screen_load(1, &byte, 0);
    hal_screen_draw(&(hal_shape_t){0});
    hal_screen_show();
    printf("key %u, file %ld %u, wifi %d, socket %u\n", hal_key_read(), (long)hal_file_open("a"),
           hal_file_read(0, &byte, 1), hal_wifi_is_up(), hal_tcp_connect("host", 1, 100));
}

/* It is busy for a while after the first byte, and then says how many have kept. */
static void count_bytes(void) {
    char text[80];
    uint8_t woken_by = hal_sleep_ms(5000, HAL_WAKE_UART);
    hal_delay_ms(150);
    hal_log("not on the firmware's port");
    uint16_t size = hal_uart_read(text, sizeof text);
    size = (uint16_t)sprintf(text, "%u: %u to %c", woken_by, size, size > 0 ? text[size - 1] : '-');
    hal_uart_write(text, size);
}

/* It leaves a frame with the receiver for 50 ms, and drops it if the other receiver is busy. */
static void report_frame(void) {
    uint16_t lengths_us[8];
    printf("woken by %u", hal_sleep_ms(5000, HAL_WAKE_IR));
    hal_delay_ms(50);
    if (hal_ir_is_busy(8)) {
        hal_ir_listen(4);
    }
    for (uint8_t i = 0, count = hal_ir_receive(4, lengths_us, 8); i < count; i++) {
        printf(" %u", (lengths_us[i] + 500) / 1000);
    }
    printf("\n");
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
    } else if (act == ACT_UART) {
        hal_uart_open(9600);
    } else if (act == ACT_PULSE) {
        hal_tone(9, 4000, 0);
    } else if (act == ACT_SERVO) {
        hal_servo_write(10, 0);
        hal_servo_write(5, 255);
        hal_tone(9, 1000, 0);
        hal_delay_ms(300);
        hal_servo_write(10, 90);
    } else if (act == ACT_NO_HARDWARE) {
        use_what_is_not_there();
    } else if (act == ACT_IR_SEND) {
        hal_tone(9, 1000, 0);
        hal_ir_send(7, (const uint16_t[]){20000, 10000, 5000}, 3);
        hal_pin_write(13, true);
    } else if (act == ACT_IR_RECEIVE) {
        hal_ir_listen(4);
        hal_ir_listen(8);
    }
}

void loop(void) {
    if (act == ACT_SLEEP) {
        sleep_until_pin();
    } else if (act == ACT_IMU) {
        report_motion();
        hal_delay_ms(100);
    } else if (act == ACT_UART) {
        count_bytes();
    } else if (act == ACT_PULSE) {
        printf("%lu\n", (unsigned long)hal_pulse_us(2, 50000));
    } else if (act == ACT_IR_RECEIVE) {
        report_frame();
    }
}
