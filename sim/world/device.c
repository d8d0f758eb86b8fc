#include "device.h"

#include <hal/hal.h>
#include <string.h>

const char *const POWER_NAMES[POWER_CRASHED + 1] = {"off", "booting", "on", "crashed"};

static void schedule_turn(device_t *device, uint64_t time_us) {
    device->due_us = time_us;
    agenda_set_turn(&device->world->agenda, &device->alarm, time_us);
}

static void set_power(device_t *device, power_t power) {
    bool was_running = device_is_running(device);
    device->power = (uint8_t)power;
    TRACE(&device->world->trace, EVENT_POWER, .time_us = device_stamp(device),
          .device = device->index, .code = power);
    if (was_running != device_is_running(device)) {
        for (link_t *link = device->world->links; link != NULL; link = link->next) {
            link->device_switched(link, device);
        }
    }
}

static void stop_firmware(device_t *device) {
    alarm_cancel(&device->alarm);
    alarm_cancel(&device->boot_alarm);
    alarm_cancel(&device->reboot_alarm);
    device->cut_slice_us = 0;
    device->waiting = false;
    device->wake_on = 0;
    device->engine->reset(device);
}

G_GNUC_NO_INLINE static void end_unusual_turn(device_t *device, turn_end_t end) {
    stop_firmware(device);
    if (end == TURN_REBOOTS) {
        /* As an alarm of its own, so that what the firmware published last can be seen first. */
        agenda_set(&device->world->agenda, &device->reboot_alarm, device->now_us, RANK_MODEL);
        return;
    }
    TRACE(&device->world->trace, end == TURN_LOST ? EVENT_TROUBLE : EVENT_CRASH,
          .time_us = device_stamp(device), .device = device->index, .data = device->crash,
          .size = (uint32_t)strlen(device->crash));
    if (end == TURN_LOST) {
        device_power_off(device);
    } else {
        set_power(device, POWER_CRASHED);
    }
}

G_GNUC_NO_INLINE static void note_cut(device_t *device) {
    uint64_t start_us = device_work_start_us(device);
    bool has_worked = device->worked_us > device->slice_end_us - DEVICE_SLICE_US;
    device->cut_slice_us =
        has_worked && device->now_us - start_us < DEVICE_LONGEST_WORK_US ? device->slice_end_us : 0;
    device->work_start_us = start_us;
    device->resumed_us = device->now_us;
}

device_t *device_begin_turn(alarm_t *alarm) {
    device_t *device = OWNER_OF(alarm, device_t, alarm);
    uint64_t start_us = device->due_us;
    if (UNLIKELY(device->waiting)) {
        /* Time spent waiting is no part of what the pass costs. */
        device->pass_end_us += start_us - device->now_us;
        device->waiting = false;
        device->wake_on = 0;
    }
    device->now_us = start_us;
    device->slice_end_us = start_us + DEVICE_SLICE_US;
    return device;
}

void device_end_turn(device_t *device, turn_end_t end) {
    uint64_t next_us = device->now_us;
    if (LIKELY(end == TURN_RETURNED)) {
        device->passes += device->set_up;
        device->set_up = true;
        next_us = MAX(next_us, device->pass_end_us);
        device->pass_end_us = next_us + device->loop_time_us;
    } else if (end == TURN_WAITS) {
        next_us = device->due_us;
    } else if (end == TURN_SLICE_SPENT) {
        note_cut(device);
    } else {
        end_unusual_turn(device, end);
        return;
    }
    schedule_turn(device, next_us);
}

static void boot(alarm_t *alarm) {
    device_t *device = OWNER_OF(alarm, device_t, boot_alarm);
    uint64_t now_us = device_stamp(device);
    device->now_us = device->slice_end_us = device->pass_end_us = device->booted_us = now_us;
    device->clock_offset_us = device->clock_start_us - now_us;
    device->set_up = false;
    device->pin_changed = false;
    schedule_turn(device, MAX(now_us, device->stalled_until_us));
    set_power(device, POWER_RUNNING);
}

static void reboot(alarm_t *alarm) {
    device_reboot(OWNER_OF(alarm, device_t, reboot_alarm));
}

static void trace_place(const device_t *device) {
    TRACE(&device->world->trace, EVENT_PLACE, .time_us = device->world->now_us,
          .device = device->index, .data = &device->place, .size = sizeof device->place);
}

device_t *device_add(world_t *world, const device_desc_t *desc) {
    g_assert(desc->loop_time_us > 0 && world_device_with_id(world, desc->id) == NULL);
    device_t *device = world_alloc(world, sizeof *device);
    *device = (device_t){
        .boot_alarm.ring = boot,
        .reboot_alarm.ring = reboot,
        .world = world,
        .index = world->devices->len,
        .id = desc->id,
        .random_key = draw_key(world->seed, DRAW_FIRMWARE, world->devices->len),
        .name = world_intern(world, desc->name),
        .board = desc->board,
        .call_us = desc->board->costs.call_us,
        .loop_time_us = desc->loop_time_us,
        .boot_time_us = desc->boot_time_us,
        .clock_start_us = desc->clock_start_us,
        .drift_ppm = desc->drift_ppm,
        .place = desc->place,
    };
    g_ptr_array_add(world->devices, device);
    g_hash_table_insert(world->devices_by_id, &device->id, device);
    TRACE(&world->trace, EVENT_DEVICE, .time_us = world->now_us, .device = device->index,
          .value = device->id, .name = device->name, .data = desc->board->name,
          .size = (uint32_t)strlen(desc->board->name));
    trace_place(device);
    for (link_t *link = world->links; link != NULL; link = link->next) {
        link->device_added(link, device);
    }
    return device;
}

void device_set_engine(device_t *device, const engine_t *engine, void *runner) {
    device->engine = engine;
    device->runner = runner;
    device->alarm.ring = engine->take_turn;
}

static void take_turn_and_tell(alarm_t *alarm) {
    device_t *device = OWNER_OF(alarm, device_t, alarm);
    device->engine->take_turn(alarm);
    if (!device_is_in_mid_pass(device)) {
        TRACE(&device->world->trace, EVENT_YIELD, .time_us = device->world->now_us,
              .device = device->index);
    }
}

void device_trace_yields(device_t *device) {
    device->alarm.ring = take_turn_and_tell;
}

void device_release(device_t *device) {
    if (device->engine != NULL) {
        device->engine->release(device);
    }
    probes_release(&device->probes);
}

void device_power_on(device_t *device) {
    if (device->power != POWER_OFF) {
        return;
    }
    if (device->boot_time_us == 0) {
        boot(&device->boot_alarm);
        return;
    }
    set_power(device, POWER_BOOTING);
    agenda_set(&device->world->agenda, &device->boot_alarm,
               device_stamp(device) + device->boot_time_us, RANK_MODEL);
}

void device_power_off(device_t *device) {
    if (device->power == POWER_OFF) {
        return;
    }
    stop_firmware(device);
    device->crash = NULL;
    device->stalled_until_us = 0;
    device->open_file = NULL;
    device->pins.output = device->pins.pulled_up = device->pins.written_high = 0;
    probes_forget_values(&device->probes);
    for (part_t *part = device->parts; part != NULL; part = part->next) {
        if (part->lose_power != NULL) {
            part->lose_power(part);
        }
    }
    set_power(device, POWER_OFF);
}

void device_reboot(device_t *device) {
    device_power_off(device);
    device_power_on(device);
}

void device_stall(device_t *device, uint64_t duration_us) {
    device->stalled_until_us = MAX(device->stalled_until_us, device->world->now_us + duration_us);
    if (alarm_is_set(&device->alarm) && device->due_us < device->stalled_until_us) {
        /* The pass under way ends that much later, so no passes are made up for. */
        if (!device->waiting) {
            device->pass_end_us += device->stalled_until_us - device->due_us;
        }
        schedule_turn(device, device->stalled_until_us);
    }
}

void device_lose_wifi(device_t *device, uint64_t duration_us) {
    device->offline_until_us = MAX(device->offline_until_us, device->world->now_us + duration_us);
    link_t *tcp = device->world->carriers[LINK_TCP];
    if (tcp != NULL) {
        tcp->device_switched(tcp, device);
    }
}

void device_move(device_t *device, place_t place) {
    device->place = place;
    trace_place(device);
    for (link_t *link = device->world->links; link != NULL; link = link->next) {
        link->device_moved(link, device);
    }
}

void device_wait(device_t *device, uint64_t duration_us, uint8_t wake_on) {
    if (UNLIKELY(device->drift_ppm != 0)) {
        uint64_t rate = (uint64_t)(1000000 + (int64_t)device->drift_ppm);
        duration_us = (duration_us * 1000000 + rate - 1) / rate;
    }
    device->waiting = true;
    device->wake_on = wake_on;
    device->woke_by = HAL_WAKE_TIME;
    device->due_us = device->now_us + duration_us;
}

void device_wake(device_t *device, uint8_t event, uint64_t time_us) {
    if ((device->wake_on & event) == 0) {
        return;
    }
    time_us =
        MAX(MAX(time_us, device->world->now_us), MAX(device->now_us, device->stalled_until_us));
    if (time_us > device->due_us || (time_us == device->due_us && device->woke_by != 0)) {
        return;
    }
    device->woke_by = event;
    device->due_us = time_us;
    /* During the device's own turn the alarm is not set yet, and will be from due_us. */
    if (alarm_is_set(&device->alarm)) {
        schedule_turn(device, time_us);
    }
}

void device_drive_pin(device_t *device, uint8_t pin, bool high) {
    uint64_t bit = UINT64_C(1) << pin;
    device->pins.driven |= bit;
    device->pins.driven_high = (device->pins.driven_high & ~bit) | (high ? bit : 0);
    device->pin_changed = true;
    device_wake(device, HAL_WAKE_PIN, device->world->now_us);
}

uint8_t *device_storage(device_t *device) {
    if (device->storage == NULL) {
        device->storage = world_alloc(device->world, device->board->storage_bytes);
        memset(device->storage, 0xFF, device->board->storage_bytes);
    }
    return device->storage;
}

uint16_t device_store(device_t *device, uint16_t offset, const void *data, uint16_t size) {
    uint8_t *stored = device_storage(device) + offset;
    uint16_t changed = 0;
    for (uint16_t i = 0; i < size; i++) {
        changed = (uint16_t)(changed + (stored[i] != ((const uint8_t *)data)[i]));
    }
    memcpy(stored, data, size);
    TRACE(&device->world->trace, EVENT_STORE, .time_us = device_stamp(device),
          .device = device->index, .value = offset, .data = stored, .size = size);
    return changed;
}

void device_note_crash(device_t *device, const char *description) {
    bool needs_hint = device->tile != NULL && g_str_has_prefix(description, "endless loop");
    g_autofree char *text =
        g_strconcat(description,
                    needs_hint ? "\n  On a tile, millis(), timers, the button and the faces change "
                                 "only between two passes of loop()."
                               : "",
                    NULL);
    device->crash = world_intern(device->world, text);
}
