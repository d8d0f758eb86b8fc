#include "mirror.h"

#include "links/ir_frame.h"
#include "links/real_infrared.h"
#include "parts/analog.h"
#include "parts/button.h"
#include "parts/imu.h"
#include "parts/piezo.h"
#include "parts/sonar.h"

#include <math.h>
#include <string.h>

#define DEGREES_PER_RADIAN (180 / G_PI)
#define LEAST_TURN_DEG 1.0 /* less is the sensor's noise */
#define LEAST_HIT 60U      /* so is less than this, from a piezo */
#define RINGING_US 100000U

static void mirror_pin(device_t *device, uint8_t pin, bool high) {
    button_t *button = device_part(device, PART_BUTTON, pin);
    if (button != NULL) {
        button_set(button, high == button->active_high);
    } else if (((pins_levels(&device->pins) >> pin & 1) != 0) != high) {
        device_drive_pin(device, pin, high);
    }
}

/* Of the readings while a hit rings, only a higher one is news. */
static void mirror_piezo(piezo_t *piezo, uint16_t value) {
    bool rings = piezo->part.device->world->now_us - piezo->hit_us < RINGING_US;
    if (value >= LEAST_HIT && (!rings || value > piezo->strength)) {
        piezo_hit(piezo, value);
    }
}

static void mirror_adc(const device_t *device, uint8_t pin, uint32_t value) {
    piezo_t *piezo = device_part(device, PART_PIEZO, pin);
    if (piezo != NULL && value <= HAL_ADC_MAX) {
        mirror_piezo(piezo, (uint16_t)value);
    }
    analog_t *analog = device_part(device, PART_ANALOG, pin);
    if (analog != NULL && analog->value != value && value <= HAL_ADC_MAX) {
        analog_set(analog, (uint16_t)value);
    }
}

static void mirror_imu(const device_t *device, const int16_t accel_mg[3]) {
    imu_t *imu = device_part(device, PART_IMU, NO_PIN);
    attitude_t attitude = {
        round(atan2(accel_mg[0], hypot(accel_mg[1], accel_mg[2])) * DEGREES_PER_RADIAN),
        round(atan2(accel_mg[1], accel_mg[2]) * DEGREES_PER_RADIAN)};
    if (imu != NULL && (fabs(attitude.pitch_deg - imu->motion.to.pitch_deg) > LEAST_TURN_DEG ||
                        fabs(attitude.roll_deg - imu->motion.to.roll_deg) > LEAST_TURN_DEG)) {
        imu_turn(imu, attitude, 0);
    }
}

/* With no echo, the distance stays. */
static void mirror_pulse(const device_t *device, uint8_t pin, uint32_t length_us) {
    const sonar_t *echoing = sonar_with_echo_on(device, pin);
    uint16_t distance_mm = sonar_distance_mm(length_us);
    if (echoing != NULL && length_us != 0 && distance_mm != echoing->distance_mm) {
        sonar_set(device_part(device, PART_SONAR, echoing->part.pin), distance_mm);
    }
}

/* A real pin that is no declared part has nothing to show its frames. */
static void mirror_frame(const device_t *device, const wire_header_t *header,
                         const uint8_t *payload) {
    bool is_sent = header->kind == WIRE_IR_SENT;
    const part_t *part = device_part(device, is_sent ? PART_EMITTER : PART_RECEIVER,
                                     (uint8_t)header->numbers[WIRE_A]);
    if (part != NULL && part->is_real) {
        (is_sent ? real_infrared_note_send : real_infrared_note_receive)(
            part, header->numbers[WIRE_B], payload, (uint8_t)(header->size / 2));
    }
}

static bool is_frame(const wire_header_t *header) {
    return (header->kind == WIRE_IR_SENT || header->kind == WIRE_IR_HEARD) && header->size >= 2 &&
           header->size <= 2 * IR_MOST_LENGTHS;
}

bool mirror_message(const real_t *real, device_t *device, const wire_header_t *header,
                    const uint8_t *payload) {
    uint32_t a = header->numbers[WIRE_A];
    uint32_t b = header->numbers[WIRE_B];
    bool is_real_pin = a < HAL_PIN_COUNT && (real->pins >> a & 1) != 0;
    bool is_real_packet = real->radio != NULL && header->size <= UINT16_MAX;
    int16_t accel_mg[3];
    if (header->kind == WIRE_SENSED_PIN && is_real_pin) {
        mirror_pin(device, (uint8_t)a, b != 0);
    } else if (header->kind == WIRE_SENSED_ADC && is_real_pin) {
        mirror_adc(device, (uint8_t)a, b);
    } else if (header->kind == WIRE_SENSED_PULSE && is_real_pin) {
        mirror_pulse(device, (uint8_t)a, b);
    } else if (is_frame(header) && is_real_pin) {
        mirror_frame(device, header, payload);
    } else if (header->kind == WIRE_SENSED_IMU && (real->abilities & WIRE_HAS_IMU) != 0 &&
               header->size == sizeof accel_mg) {
        mirror_imu(device, memcpy(accel_mg, payload, sizeof accel_mg));
    } else if (header->kind == WIRE_AIRED && is_real_packet) {
        real_radio_note_send(real->radio, device, b, a, payload, (uint16_t)header->size);
    } else if (header->kind == WIRE_HEARD && is_real_packet) {
        real_radio_note_receive(real->radio, device, b, a, payload, (uint16_t)header->size);
    } else {
        return false;
    }
    return true;
}
