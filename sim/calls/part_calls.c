/* Pins, and the parts on them. One that firmware uses without a declaration appears. */
#include "checks.h"

#include "links/infrared.h"
#include "links/shared_adc.h"
#include "links/uart.h"
#include "parts/analog.h"
#include "parts/display.h"
#include "parts/imu.h"
#include "parts/led.h"
#include "parts/piezo.h"
#include "parts/pixels.h"
#include "parts/screen.h"
#include "parts/servo.h"
#include "parts/sonar.h"
#include "parts/speaker.h"
#include "parts/speech.h"

#include <string.h>

#define USUAL_SCREEN ((screen_desc_t){320, 240})

/* ---- Pins */

static uint64_t with_bit(uint64_t bits, uint8_t pin, bool set) {
    return (bits & ~(UINT64_C(1) << pin)) | (uint64_t)set << pin;
}

static bool pin_level(const pins_t *pins, uint8_t pin) {
    return (pins_levels(pins) >> pin & 1) != 0;
}

static void update_led(device_t *device, uint8_t pin) {
    bool on = ((device->pins.output & device->pins.written_high) >> pin & 1) != 0;
    led_t *led = device_part(device, PART_LED, pin);
    if (led != NULL || (on && device_part(device, PART_SONAR, pin) == NULL)) {
        led_set(led != NULL ? led : led_add(device, NULL, pin), on);
    }
}

void call_pin_mode(device_t *device, uint8_t pin, uint8_t mode) {
    if (check_pin(device, pin) &&
        (mode <= HAL_PIN_OUTPUT || refuse_call(device, "%u is not a pin mode", mode))) {
        device->pins.output = with_bit(device->pins.output, pin, mode == HAL_PIN_OUTPUT);
        device->pins.pulled_up =
            with_bit(device->pins.pulled_up, pin, mode == HAL_PIN_INPUT_PULLUP);
        update_led(device, pin);
    }
    charge(device, 0);
}

bool call_pin_read(device_t *device, uint8_t pin) {
    bool high = check_pin(device, pin) && pin_level(&device->pins, pin);
    charge(device, 0);
    return high;
}

void call_pin_write(device_t *device, uint8_t pin, bool high) {
    if (check_pin(device, pin)) {
        sonar_t *sonar = device->has_own_inputs ? device_part(device, PART_SONAR, pin) : NULL;
        if (sonar != NULL && !sonar->part.is_real && !high && pin_level(&device->pins, pin)) {
            sonar_ping(sonar);
        }
        device->pins.output = with_bit(device->pins.output, pin, true);
        device->pins.written_high = with_bit(device->pins.written_high, pin, high);
        update_led(device, pin);
    }
    charge(device, 0);
}

void call_pwm_write(device_t *device, uint8_t pin, uint8_t duty) {
    if (check_pin(device, pin)) {
        device->pins.output = with_bit(device->pins.output, pin, true);
        device->pins.written_high = with_bit(device->pins.written_high, pin, duty > 0);
        led_t *led = device_part(device, PART_LED, pin);
        led_dim(led != NULL ? led : led_add(device, NULL, pin), duty);
    }
    charge(device, 0);
}

static uint16_t sample_pin(const device_t *device, uint8_t pin) {
    analog_t *analog = device_part(device, PART_ANALOG, pin);
    piezo_t *piezo = device_part(device, PART_PIEZO, pin);
    if (piezo != NULL) {
        return piezo_sample(piezo, device->now_us);
    }
    return analog != NULL ? analog_sample(analog)
                          : (uint16_t)(pin_level(&device->pins, pin) * HAL_ADC_MAX);
}

uint16_t call_adc_read(device_t *device, uint8_t pin) {
    uint16_t value = check_pin(device, pin) ? shared_adc_read(device, sample_pin(device, pin)) : 0;
    charge(device, device->board->costs.adc_us);
    return value;
}

/* Only a sonar makes pulses, and it knows each beforehand. */
uint32_t call_pulse_us(device_t *device, uint8_t pin, uint32_t timeout_us) {
    const sonar_t *sonar = check_pin(device, pin) ? sonar_with_echo_on(device, pin) : NULL;
    timeout_us = MIN(timeout_us, WIRE_LONGEST_PULSE_US);
    bool has_come = sonar != NULL && sonar->rise_us >= device->now_us &&
                    sonar->fall_us - device->now_us <= timeout_us;
    charge(device, has_come ? sonar->fall_us - device->now_us : timeout_us);
    return has_come ? (uint32_t)(sonar->fall_us - sonar->rise_us) : 0;
}

void call_servo_write(device_t *device, uint8_t pin, uint8_t degrees) {
    if (check_pin(device, pin)) {
        servo_t *servo = device_part(device, PART_SERVO, pin);
        servo_turn(servo != NULL ? servo : servo_add(device, NULL, pin), degrees);
    }
    charge(device, 0);
}

/* ---- Light, sound and motion */

G_GNUC_NO_INLINE static void miss_interrupts(device_t *device, uint64_t duration_us) {
    for (part_t *part = device->parts; part != NULL; part = part->next) {
        if (part->kind == PART_RECEIVER) {
            ir_blind((ir_receiver_t *)part, duration_us);
        }
    }
    if (device->uart != NULL) {
        uart_blind(device->uart, duration_us);
    }
}

G_GNUC_NO_INLINE static void show_in_full(device_t *device, uint8_t pin, const uint8_t *rgb,
                                          uint16_t count) {
    if (check_pin(device, pin) && count > 0 && check_pointer(device, rgb, "hal_pixels_show")) {
        pixels_t *pixels = device_part(device, PART_PIXELS, pin);
        pixels_show(pixels != NULL ? pixels : pixels_add(device, NULL, pin, count), rgb, count);
    }
    uint64_t duration_us = (uint64_t)count * device->board->costs.pixel_us;
    if (UNLIKELY(device->board->is_avr)) {
        miss_interrupts(device, duration_us);
    }
    charge(device, duration_us);
}

void call_pixels_show(device_t *device, uint8_t pin, const uint8_t *rgb, uint16_t count) {
    pixels_t *pixels = device_part(device, PART_PIXELS, pin);
    uint64_t duration_us = (uint64_t)count * device->board->costs.pixel_us;
    /* Most often the strip shows just that already. */
    if (LIKELY(pixels != NULL && rgb != NULL && duration_us < LONG_BLOCK_US &&
               !device->board->is_avr && pixels_are(pixels, rgb, count))) {
        charge(device, duration_us);
    } else {
        show_in_full(device, pin, rgb, count);
    }
}

void call_tone(device_t *device, uint8_t pin, uint16_t hz, uint16_t duration_ms) {
    if (check_pin(device, pin)) {
        speaker_t *speaker = device_part(device, PART_SPEAKER, pin);
        speaker_play(speaker != NULL ? speaker : speaker_add(device, NULL, pin), hz,
                     duration_ms * UINT64_C(1000));
    }
    charge(device, 0);
}

bool call_imu_read(device_t *device, hal_imu_t *sample) {
    imu_t *imu = device_part(device, PART_IMU, NO_PIN);
    if (check_pointer(device, sample, "hal_imu_read")) {
        hal_imu_t read = imu != NULL ? imu_sample(imu, device->now_us) : (hal_imu_t){0};
        memcpy(sample, &read, sizeof read);
    }
    charge(device, device->board->costs.imu_us);
    return imu != NULL;
}

void call_say(device_t *device, const char *words) {
    if (check_pointer(device, words, "hal_say")) {
        speech_t *speech = device_part(device, PART_SPEECH, NO_PIN);
        speech_say(speech != NULL ? speech : speech_add(device, NULL), words);
    }
    charge(device, 0);
}

/* ---- Displays */

static display_t *display_of(const device_t *device) {
    return device_part(device, PART_DISPLAY, NO_PIN);
}

uint8_t call_display_rows(device_t *device) {
    charge(device, 0);
    return display_of(device) != NULL ? display_of(device)->desc.rows : 0;
}

bool call_display_print(device_t *device, uint8_t row, const char *text, uint8_t style) {
    display_t *display = display_of(device);
    bool is_drawn = check_pointer(device, text, "hal_display_print") && display != NULL &&
                    display_print(display, row, text, style);
    charge(device, is_drawn ? display->row_us : 0);
    return is_drawn;
}

bool call_display_bits(device_t *device, uint8_t row, const uint8_t *columns, uint8_t count) {
    display_t *display = display_of(device);
    bool is_drawn = (count == 0 || check_pointer(device, columns, "hal_display_bits")) &&
                    display != NULL && display_draw(display, row, columns, count);
    charge(device, is_drawn ? display->row_us : 0);
    return is_drawn;
}

void call_display_place(device_t *device, uint8_t row, uint8_t x, const uint8_t *columns,
                        uint8_t count) {
    if (check_pointer(device, columns, "hal_display_place") && display_of(device) != NULL) {
        display_place(display_of(device), row, x, columns, count);
    }
    charge(device, 0);
}

void call_display_caption(device_t *device, uint8_t row, const char *text) {
    if (check_pointer(device, text, "hal_display_caption") && display_of(device) != NULL) {
        display_caption(display_of(device), row, text);
    }
    charge(device, 0);
}

uint8_t call_key_read(device_t *device) {
    charge(device, 0);
    return display_of(device) != NULL ? display_take_key(display_of(device)) : 0;
}

static screen_t *screen_of(device_t *device) {
    screen_t *screen = device_part(device, PART_SCREEN, NO_PIN);
    return screen != NULL ? screen : screen_add(device, NULL, USUAL_SCREEN);
}

void call_screen_load(device_t *device, uint8_t sprite, const uint8_t *rgba, uint32_t size) {
    if (sprite == 0 || size == 0 || size > 4 * SCREEN_LARGEST_SIDE * SCREEN_LARGEST_SIDE) {
        refuse_call(device, "sprites count from 1, and have a side of 1 to %u",
                    SCREEN_LARGEST_SIDE);
    } else if (check_pointer(device, rgba, "hal_screen_load")) {
        screen_load(screen_of(device), sprite, rgba, size);
    }
    charge(device, 0);
}

void call_screen_draw(device_t *device, const void *shape, uint32_t size) {
    if (check_pointer(device, shape, "hal_screen_draw") && size == sizeof(hal_shape_t) &&
        !screen_draw(screen_of(device), shape)) {
        refuse_call(device, "a frame has at most %u shapes", SCREEN_MOST_SHAPES);
    }
    charge(device, 0);
}

void call_screen_show(device_t *device) {
    screen_show(screen_of(device));
    charge(device, 0);
}
