/* Lights, sound, motion and displays. */
#include "real.h"

#include <string.h>

void hal_pixels_show(uint8_t pin, const uint8_t *rgb, uint16_t count) {
    if (real_has_pin(pin)) {
        board_pixels_show(pin, rgb, count);
    }
    if (!real_is_alone) {
        agent_pixels_show(pin, rgb, count);
    }
}

void hal_tone(uint8_t pin, uint16_t hz, uint16_t duration_ms) {
    if (real_has_pin(pin)) {
        board_tone(pin, hz, duration_ms);
    }
    if (!real_is_alone) {
        agent_tone(pin, hz, duration_ms);
    }
}

bool hal_imu_read(hal_imu_t *sample) {
    if (!real_has(WIRE_HAS_IMU)) {
        return agent_imu_read(sample);
    }
    real_keep_in_touch();
    if (!board_imu_read(sample)) {
        memset(sample, 0, sizeof *sample);
        return false;
    }
    real_mirror(WIRE_SENSED_IMU, 0, 0, sample->accel_mg, sizeof sample->accel_mg);
    return true;
}

/* The ports have no PWM, so a real pin is high from the middle up. */
void hal_pwm_write(uint8_t pin, uint8_t duty) {
    if (real_has_pin(pin)) {
        hal_pin_write(pin, duty > UINT8_MAX / 2);
    } else if (!real_is_alone) {
        agent_pwm_write(pin, duty);
    }
}

void hal_servo_write(uint8_t pin, uint8_t degrees) {
    if (real_has_pin(pin)) {
        board_servo_write(pin, WIRE_AT_MOST(degrees, 180));
    }
    if (!real_is_alone) {
        agent_servo_write(pin, degrees);
    }
}

/* ---- The display. On the bench, the world's says which rows there are. */

uint8_t hal_display_rows(void) {
    return real_is_alone ? board_display_rows() : agent_display_rows();
}

static bool is_real_row(uint8_t row) {
    return real_has(WIRE_HAS_DISPLAY) && row < board_display_rows();
}

bool hal_display_print(uint8_t row, const char *text, uint8_t style) {
    bool has_row = real_is_alone ? is_real_row(row) : agent_display_print(row, text, style);
    if (is_real_row(row)) {
        board_display_print(row, text, style);
    }
    return has_row;
}

bool hal_display_bits(uint8_t row, const uint8_t *columns, uint8_t count) {
    bool has_row = real_is_alone ? is_real_row(row) : agent_display_bits(row, columns, count);
    if (is_real_row(row)) {
        board_display_bits(row, columns, count);
    }
    return has_row;
}
