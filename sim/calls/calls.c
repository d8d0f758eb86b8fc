/* Time, storage and the device itself. */
#include "checks.h"

#include "links/infrared.h"
#include "links/tcp.h"
#include "links/tile.h"
#include "links/uart.h"

#include <string.h>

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
    if (trace_wants(&device->world->trace, EVENT_BLOCKED) && wake_on == 0 &&
        duration_us >= LONG_BLOCK_US) {
        note_block(device, duration_us);
    }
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
    if (UNLIKELY((wake_on & HAL_WAKE_IR) != 0)) {
        ir_await(device);
    }
    if (UNLIKELY((wake_on & HAL_WAKE_TCP) != 0)) {
        tcp_await(device);
    }
    if (UNLIKELY((wake_on & HAL_WAKE_UART) != 0)) {
        uart_await(uart_of(device));
    }
}

uint8_t call_wait_result(device_t *device) {
    if (device->woke_by == HAL_WAKE_PIN) {
        device->pin_changed = false;
    } else if (UNLIKELY(device->woke_by == HAL_WAKE_TCP)) {
        tcp_note_woken(device);
    }
    return device->woke_by;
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

int32_t call_file_open(device_t *device, const char *name) {
    if (check_pointer(device, name, "hal_file_open")) {
        device->open_file = device->files != NULL ? g_hash_table_lookup(device->files, name) : NULL;
    }
    charge(device, 0);
    return device->open_file != NULL ? (int32_t)g_bytes_get_size(device->open_file) : -1;
}

uint16_t call_file_read(device_t *device, uint32_t offset, void *data, uint16_t capacity) {
    gsize length = 0;
    const char *bytes =
        device->open_file != NULL ? g_bytes_get_data(device->open_file, &length) : NULL;
    uint16_t size = (uint16_t)MIN(capacity, length - MIN(length, offset));
    if (size > 0 && check_pointer(device, data, "hal_file_read")) {
        memcpy(data, bytes + offset, size);
    }
    charge(device, 0);
    return size;
}

/* ---- The device itself */

uint32_t call_device_id(device_t *device) {
    charge(device, 0);
    return device->id;
}

uint32_t call_random(device_t *device) {
    charge(device, 0);
    return (uint32_t)draw(device->random_key, device->random_draws++);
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
        refuse_call(device, "a probe's name has 1 to %u bytes", PROBE_NAME_MAX);
        return NULL;
    }
    if (device->probes.count == PROBES_MAX) {
        refuse_call(device, "a device has at most %u probes", PROBES_MAX);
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

bool call_crash(device_t *device, const char *reason) {
    return check_pointer(device, reason, "hal_crash") && refuse_call(device, "%.400s", reason);
}
