#include "calls.h"

#include "links/radio.h"
#include "links/tile.h"
#include "links/uart.h"
#include "parts/analog.h"
#include "parts/imu.h"
#include "parts/led.h"
#include "parts/pixels.h"
#include "parts/speaker.h"

#include <string.h>

static inline void charge(device_t *device, uint64_t extra_us) {
    device->now_us += device->call_us + extra_us;
    if (extra_us > 0) {
        device->worked_us = device->now_us;
    }
}

G_GNUC_PRINTF(2, 3)
G_GNUC_NO_INLINE static bool refuse(device_t *device, const char *format, ...) {
    char reason[160];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    device->engine->refuse_call(device, reason);
    return false;
}

static inline bool check_pin(device_t *device, uint8_t pin) {
    return G_LIKELY(pin < HAL_PIN_COUNT) ||
           refuse(device, "pin %u does not exist; the last is %u", pin, HAL_PIN_COUNT - 1);
}

static inline bool check_pointer(device_t *device, const void *pointer, const char *call) {
    return G_LIKELY(pointer != NULL) || refuse(device, "%s() was given a null pointer", call);
}

/* ---- Time */

uint32_t call_millis(device_t *device) {
    uint32_t millis = (uint32_t)(device_clock_us(device) / 1000);
    charge(device, 0);
    return millis;
}

uint32_t call_micros(device_t *device) {
    uint32_t micros = (uint32_t)device_clock_us(device);
    charge(device, 0);
    return micros;
}

void call_wait(device_t *device, uint64_t duration_us, uint8_t wake_on) {
    /* The call's own cost is part of the wait, so that delays add up to round numbers. */
    charge(device, 0);
    device_wait(device, duration_us - MIN(duration_us, device->call_us), wake_on);
    if (device->pin_changed) {
        device_wake(device, HAL_WAKE_PIN, device->now_us);
    }
    if ((wake_on & HAL_WAKE_RADIO) != 0) {
        radio_await(device->radio);
    }
    if ((wake_on & (HAL_WAKE_TILE | HAL_WAKE_FACE)) != 0 && device->tile != NULL) {
        tile_await(device->tile, wake_on);
    }
}

uint8_t call_wait_result(device_t *device) {
    if (device->woke_by == HAL_WAKE_PIN) {
        device->pin_changed = false;
    }
    return device->woke_by;
}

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
    if (led != NULL || on) {
        led_set(led != NULL ? led : led_add(device, NULL, pin), on);
    }
}

void call_pin_mode(device_t *device, uint8_t pin, uint8_t mode) {
    if (check_pin(device, pin) &&
        (mode <= HAL_PIN_OUTPUT || refuse(device, "%u is not a pin mode", mode))) {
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
        device->pins.output = with_bit(device->pins.output, pin, true);
        device->pins.written_high = with_bit(device->pins.written_high, pin, high);
        update_led(device, pin);
    }
    charge(device, 0);
}

uint16_t call_adc_read(device_t *device, uint8_t pin) {
    uint16_t value = 0;
    if (check_pin(device, pin)) {
        analog_t *analog = device_part(device, PART_ANALOG, pin);
        value = analog != NULL ? analog_sample(analog)
                               : (uint16_t)(pin_level(&device->pins, pin) * HAL_ADC_MAX);
    }
    charge(device, device->board->costs.adc_us);
    return value;
}

/* ---- Light, sound and motion */

void call_pixels_show(device_t *device, uint8_t pin, const uint8_t *rgb, uint16_t count) {
    if (check_pin(device, pin) && count > 0 && check_pointer(device, rgb, "hal_pixels_show")) {
        pixels_t *pixels = device_part(device, PART_PIXELS, pin);
        pixels_show(pixels != NULL ? pixels : pixels_add(device, NULL, pin, count), rgb, count);
    }
    charge(device, (uint64_t)count * device->board->costs.pixel_us);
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

/* ---- Radio */

bool call_radio_broadcast(device_t *device, const void *data, uint16_t size) {
    bool queued = (size == 0 || check_pointer(device, data, "hal_radio_broadcast")) &&
                  radio_broadcast(device->radio, data, size);
    charge(device, device->board->costs.radio_send_us);
    return queued;
}

bool call_radio_send(device_t *device, uint32_t to, const void *data, uint16_t size) {
    bool queued = (size == 0 || check_pointer(device, data, "hal_radio_send")) &&
                  radio_send(device->radio, to, data, size);
    charge(device, device->board->costs.radio_send_us);
    return queued;
}

uint16_t call_radio_receive(device_t *device, void *data, uint16_t capacity, uint32_t *from) {
    uint16_t size = 0;
    if (capacity == 0 || check_pointer(device, data, "hal_radio_receive")) {
        size = radio_receive(device->radio, device->now_us, data, capacity, from);
    }
    charge(device, 0);
    return size;
}

uint8_t call_radio_status(device_t *device) {
    charge(device, 0);
    return radio_status(device->radio);
}

/* ---- Tiles */

bool call_tile_read(device_t *device, hal_tile_t *tile) {
    if (check_pointer(device, tile, "hal_tile_read")) {
        *tile = (hal_tile_t){0};
        if (device->tile != NULL) {
            tile_read(device->tile, tile);
        }
    }
    charge(device, 0);
    return device->tile != NULL;
}

void call_tile_show(device_t *device, const void *look, uint32_t size) {
    if (check_pointer(device, look, "hal_tile_show") && size == sizeof(hal_tile_look_t) &&
        device->tile != NULL) {
        tile_show(device->tile, look);
    }
    charge(device, 0);
}

void call_face_send(device_t *device, uint8_t face, const void *data, uint8_t size) {
    if ((size == 0 || check_pointer(device, data, "hal_face_send")) && device->tile != NULL) {
        tile_send(device->tile, face, data, size);
    }
    charge(device, 0);
}

uint8_t call_face_receive(device_t *device, uint8_t face, void *data, uint8_t capacity) {
    uint8_t size = 0;
    if ((capacity == 0 || check_pointer(device, data, "hal_face_receive")) &&
        device->tile != NULL) {
        size = tile_receive(device->tile, face, data, capacity);
    }
    charge(device, 0);
    return size;
}

/* ---- The serial port */

void call_uart_write(device_t *device, const void *data, uint16_t size) {
    if (size > 0 && check_pointer(device, data, "hal_uart_write")) {
        uart_write(uart_of(device), data, size);
    }
    charge(device, (uint64_t)size * WIRE_UART_BYTE_US);
}

uint16_t call_uart_read(device_t *device, void *data, uint16_t capacity) {
    uint16_t size = 0;
    if (capacity > 0 && check_pointer(device, data, "hal_uart_read")) {
        size = uart_read(uart_of(device), data, capacity);
    }
    charge(device, 0);
    return size;
}

/* ---- Storage */

uint16_t call_storage_size(device_t *device) {
    charge(device, 0);
    return device->board->storage_bytes;
}

bool call_storage_read(device_t *device, uint16_t offset, void *data, uint16_t size) {
    bool fits = offset + size <= device->board->storage_bytes;
    if (fits && size > 0 && check_pointer(device, data, "hal_storage_read")) {
        if (device->storage != NULL) {
            memcpy(data, device->storage + offset, size);
        } else {
            memset(data, 0xFF, size);
        }
    }
    charge(device, 0);
    return fits;
}

bool call_storage_write(device_t *device, uint16_t offset, const void *data, uint16_t size) {
    bool fits = offset + size <= device->board->storage_bytes;
    uint64_t changed = 0;
    if (fits && size > 0 && check_pointer(device, data, "hal_storage_write")) {
        changed = device_store(device, offset, data, size);
    }
    charge(device, changed * device->board->costs.storage_byte_us);
    return fits;
}

/* ---- The device itself */

uint32_t call_device_id(device_t *device) {
    charge(device, 0);
    return device->id;
}

uint32_t call_random(device_t *device) {
    charge(device, 0);
    uint64_t key = draw_key(device->world->seed, DRAW_FIRMWARE, device->index);
    return (uint32_t)draw(key, device->random_draws++);
}

void call_reboot(device_t *device) {
    charge(device, 0);
}

/* ---- What tests and windows see */

void call_log(device_t *device, const char *line) {
    if (check_pointer(device, line, "hal_log")) {
        size_t size = strnlen(line, WIRE_LONGEST_TEXT);
        while (size > 0 && (line[size - 1] == '\n' || line[size - 1] == '\r')) {
            size--;
        }
        TRACE(&device->world->trace, EVENT_LOG, .time_us = device->now_us, .device = device->index,
              .data = line, .size = (uint32_t)size);
    }
    charge(device, device->board->costs.log_us);
}

G_GNUC_NO_INLINE static probe_t *add_probe(device_t *device, const char *name) {
    size_t length = strnlen(name, PROBE_NAME_MAX + 1);
    if (length == 0 || length > PROBE_NAME_MAX) {
        refuse(device, "a probe's name has 1 to %u bytes", PROBE_NAME_MAX);
        return NULL;
    }
    if (device->probes.count == PROBES_MAX) {
        refuse(device, "a device has at most %u probes", PROBES_MAX);
        return NULL;
    }
    return probes_add(&device->probes, world_intern(device->world, name));
}

void call_probe(device_t *device, const char *name, int32_t value) {
    probe_t *probe = NULL;
    if (check_pointer(device, name, "hal_probe")) {
        probe = probes_find(&device->probes, name);
        probe = probe != NULL ? probe : add_probe(device, name);
    }
    if (probe != NULL && (probe->value != value || !probe->published)) {
        if (!probe->has_changed || probe->changed_us < device_work_start_us(device)) {
            probe->settled = (probe_value_t){probe->value, probe->published};
        }
        probe->has_changed = true;
        probe->changed_us = device->now_us;
        probe->value = value;
        probe->published = true;
        TRACE(&device->world->trace, EVENT_PROBE, .time_us = device->now_us,
              .device = device->index, .number = (uint32_t)(probe - device->probes.slots),
              .name = probe->name, .value = value);
    }
    charge(device, 0);
}
