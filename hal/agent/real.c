/* The HAL of a board with hardware of its own: each call goes to the board, the world, or both. */
#include "board.h"
#include "serial.h"

#include <string.h>

#define PIN_BYTES (HAL_PIN_COUNT / 8)
#define LONGEST_IDLE_US 500U /* between looks at the pins and the radio */

static bool is_alone;
static uint8_t watched[PIN_BYTES], levels[PIN_BYTES]; /* the real pins that firmware reads */
static bool pin_changed;
static uint8_t waiting_for;
static void (*set_up)(void);

static bool has_pin(const uint8_t *pins, uint8_t pin) {
    return pin < HAL_PIN_COUNT && (pins[pin / 8] >> pin % 8 & 1) != 0;
}

static void put_pin(uint8_t *pins, uint8_t pin, bool set) {
    pins[pin / 8] = (uint8_t)((pins[pin / 8] & ~(1U << pin % 8)) | (unsigned)set << pin % 8);
}

static bool is_real_pin(uint8_t pin) {
    return is_alone ? pin < HAL_PIN_COUNT : has_pin(agent_real.pins, pin);
}

static bool is_real(uint8_t ability) {
    return is_alone || (agent_real.abilities & ability) != 0;
}

/* For a call that the board answers. Even firmware that never waits must hear a world. */
static void keep_in_touch(void) {
    if (is_alone) {
        serial_watch_for_call();
    } else {
        agent_begin_call();
    }
}

static void mirror(uint8_t kind, uint32_t a, uint32_t b, const void *data, uint16_t size) {
    if (!is_alone) {
        agent_send(kind, a, b, data, size);
    }
}

/* ---- Pins */

static bool sense_pin(uint8_t pin) {
    bool high = board_pin_read(pin);
    bool is_known = has_pin(watched, pin);
    if (!is_known || high != has_pin(levels, pin)) {
        pin_changed |= is_known;
        put_pin(watched, pin, true);
        put_pin(levels, pin, high);
        mirror(WIRE_SENSED_PIN, pin, high, NULL, 0);
    }
    return high;
}

static void sense_pins(void) {
    for (uint8_t pin = 0; pin < HAL_PIN_COUNT; pin++) {
        if (watched[pin / 8] == 0) {
            pin |= 7;
        } else if (has_pin(watched, pin)) {
            sense_pin(pin);
        }
    }
}

void hal_pin_mode(uint8_t pin, uint8_t mode) {
    if (is_real_pin(pin)) {
        board_pin_mode(pin, mode);
        put_pin(watched, pin, false);
        if (mode != HAL_PIN_OUTPUT) {
            sense_pin(pin);
        }
    }
    if (!is_alone) {
        agent_pin_mode(pin, mode);
    }
}

bool hal_pin_read(uint8_t pin) {
    keep_in_touch();
    return is_real_pin(pin) ? sense_pin(pin) : !is_alone && agent_pin_read(pin);
}

void hal_pin_write(uint8_t pin, bool high) {
    if (is_real_pin(pin)) {
        board_pin_write(pin, high);
        put_pin(watched, pin, false);
    }
    if (!is_alone) {
        agent_pin_write(pin, high);
    }
}

uint16_t hal_adc_read(uint8_t pin) {
    if (!is_real_pin(pin)) {
        return is_alone ? 0 : agent_adc_read(pin);
    }
    keep_in_touch();
    uint16_t value = board_adc_read(pin);
    mirror(WIRE_SENSED_ADC, pin, value, NULL, 0);
    return value;
}

/* ---- Light, sound and motion */

void hal_pixels_show(uint8_t pin, const uint8_t *rgb, uint16_t count) {
    if (is_real_pin(pin)) {
        board_pixels_show(pin, rgb, count);
    }
    if (!is_alone) {
        agent_pixels_show(pin, rgb, count);
    }
}

void hal_tone(uint8_t pin, uint16_t hz, uint16_t duration_ms) {
    if (is_real_pin(pin)) {
        board_tone(pin, hz, duration_ms);
    }
    if (!is_alone) {
        agent_tone(pin, hz, duration_ms);
    }
}

bool hal_imu_read(hal_imu_t *sample) {
    if (!is_real(WIRE_HAS_IMU)) {
        return agent_imu_read(sample);
    }
    keep_in_touch();
    if (!board_imu_read(sample)) {
        memset(sample, 0, sizeof *sample);
        return false;
    }
    mirror(WIRE_SENSED_IMU, 0, 0, sample->accel_mg, sizeof sample->accel_mg);
    return true;
}

/* ---- Radio */

static bool send_really(uint32_t to, const void *data, uint16_t size) {
    keep_in_touch();
    uint32_t sent_us = port_micros();
    bool is_queued = size > 0 && board_radio_send(to, data, size);
    mirror(WIRE_AIRED, to, sent_us, data, is_queued ? size : 0);
    return is_queued;
}

bool hal_radio_broadcast(const void *data, uint16_t size) {
    return is_real(WIRE_HAS_RADIO) ? send_really(0, data, size) : agent_radio_broadcast(data, size);
}

bool hal_radio_send(uint32_t to, const void *data, uint16_t size) {
    return is_real(WIRE_HAS_RADIO) ? to != 0 && send_really(to, data, size)
                                   : agent_radio_send(to, data, size);
}

uint16_t hal_radio_receive(void *data, uint16_t capacity, uint32_t *from) {
    if (!is_real(WIRE_HAS_RADIO)) {
        return agent_radio_receive(data, capacity, from);
    }
    keep_in_touch();
    if (!board_radio_has_packet()) {
        return 0;
    }
    uint32_t sender = 0;
    uint16_t size = board_radio_receive(data, capacity, &sender);
    mirror(WIRE_HEARD, sender, port_micros(), data, size);
    if (from != NULL) {
        *from = sender;
    }
    return size;
}

uint8_t hal_radio_status(void) {
    keep_in_touch();
    return is_real(WIRE_HAS_RADIO) ? board_radio_status() : agent_radio_status();
}

/* ---- Time */

uint32_t hal_millis(void) {
    if (!is_alone) {
        return agent_millis();
    }
    keep_in_touch();
    return port_millis();
}

uint32_t hal_micros(void) {
    if (!is_alone) {
        return agent_micros();
    }
    keep_in_touch();
    return port_micros();
}

static bool has_awaited_packet(void) {
    return (waiting_for & HAL_WAKE_RADIO) != 0 && is_real(WIRE_HAS_RADIO) &&
           board_radio_has_packet();
}

/* The world wakes the firmware for a real pin, when it hears of the change. */
uint32_t real_attend(uint32_t limit_us) {
    sense_pins();
    if (has_awaited_packet()) {
        agent_wake(HAL_WAKE_RADIO);
        return 0;
    }
    return limit_us < LONGEST_IDLE_US ? limit_us : LONGEST_IDLE_US;
}

static uint8_t wait_alone(uint32_t (*clock)(void), uint32_t length) {
    for (uint32_t start = clock();;) {
        keep_in_touch();
        sense_pins();
        if (pin_changed && (waiting_for & HAL_WAKE_PIN) != 0) {
            pin_changed = false;
            return HAL_WAKE_PIN;
        }
        if (has_awaited_packet()) {
            return HAL_WAKE_RADIO;
        }
        uint32_t passed = clock() - start;
        if (passed >= length) {
            return HAL_WAKE_TIME;
        }
        port_idle(length - passed < LONGEST_IDLE_US ? length - passed : LONGEST_IDLE_US);
    }
}

uint8_t hal_sleep_ms(uint32_t ms, uint8_t wake_on) {
    waiting_for = wake_on;
    uint8_t woken_by = HAL_WAKE_TIME;
    if (!is_alone) {
        woken_by = agent_sleep_ms(ms, wake_on);
    } else if (ms <= UINT32_MAX / 2000) {
        /* By whole milliseconds, a short wait could end almost one too soon. */
        woken_by = wait_alone(port_micros, ms * 1000);
    } else {
        woken_by = wait_alone(port_millis, ms);
    }
    waiting_for = 0;
    return woken_by;
}

void hal_delay_ms(uint32_t ms) {
    hal_sleep_ms(ms, HAL_WAKE_TIME);
}

void hal_delay_us(uint32_t us) {
    if (is_alone) {
        wait_alone(port_micros, us);
    } else {
        agent_delay_us(us);
    }
}

/* ---- What no port has hardware for */

bool hal_tile_read(hal_tile_t *tile) {
    memset(tile, 0, sizeof *tile);
    return !is_alone && agent_tile_read(tile);
}

void hal_tile_show(const hal_tile_look_t *look) {
    if (!is_alone) {
        agent_tile_show(look);
    }
}

void hal_face_send(uint8_t face, const void *data, uint8_t size) {
    if (!is_alone) {
        agent_face_send(face, data, size);
    }
}

uint8_t hal_face_receive(uint8_t face, void *data, uint8_t capacity) {
    return is_alone ? 0 : agent_face_receive(face, data, capacity);
}

/* Alone, what comes in is searched for a world's call. */
uint16_t hal_uart_read(void *data, uint16_t capacity) {
    return is_alone ? 0 : agent_uart_read(data, capacity);
}

/* ---- What is the world's whenever there is one */

uint16_t hal_uart_write(const void *data, uint16_t size) {
    if (!is_alone) {
        agent_uart_write(data, size);
    }
    for (uint16_t i = 0; is_alone && i < size; i++) {
        port_put(((const uint8_t *)data)[i]);
    }
    return size;
}

uint16_t hal_storage_size(void) {
    return is_alone ? board_storage_size() : agent_storage_size();
}

static bool fits_storage(uint16_t offset, uint16_t size) {
    return (uint32_t)offset + size <= board_storage_size();
}

bool hal_storage_read(uint16_t offset, void *data, uint16_t size) {
    if (is_alone && fits_storage(offset, size)) {
        board_storage_read(offset, data, size);
        return true;
    }
    return !is_alone && agent_storage_read(offset, data, size);
}

bool hal_storage_write(uint16_t offset, const void *data, uint16_t size) {
    if (is_alone && fits_storage(offset, size)) {
        board_storage_write(offset, data, size);
        return true;
    }
    return !is_alone && agent_storage_write(offset, data, size);
}

uint32_t hal_device_id(void) {
    return is_alone ? board_device_id() : agent_device_id();
}

uint32_t hal_random(void) {
    return is_alone ? board_random() : agent_random();
}

void hal_reboot(void) {
    if (!is_alone) {
        agent_reboot();
    }
    port_restart();
}

void hal_log(const char *line) {
    if (!is_alone) {
        agent_log(line);
        return;
    }
    const char *end = line + strlen(line);
    while (end > line && (end[-1] == '\n' || end[-1] == '\r')) {
        end--;
    }
    for (; line < end; line++) {
        port_put((uint8_t)*line);
    }
    port_put('\r');
    port_put('\n');
}

void hal_probe(const char *name, int32_t value) {
    if (!is_alone) {
        agent_probe(name, value);
    }
}

/* ---- Starting */

static void start_firmware(void) {
    if (is_real(WIRE_HAS_RADIO)) {
        board_radio_start(hal_device_id());
    }
    set_up();
}

void real_run(uint32_t limit_ms, void (*setup_firmware)(void), void (*loop_firmware)(void)) {
    set_up = setup_firmware;
    if (serial_await_call(limit_ms)) {
        agent_real.abilities = board_abilities();
        agent_run(start_firmware, loop_firmware);
    }
    is_alone = true;
    start_firmware();
    for (;;) {
        loop_firmware();
        port_idle(0);
        keep_in_touch();
    }
}
