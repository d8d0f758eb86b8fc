#include "part.h"

#include "device.h"

G_GNUC_NO_INLINE void *part_add(device_t *device, size_t size, part_kind_t kind, const char *name,
                                uint8_t pin) {
    char pin_name[16];
    g_snprintf(pin_name, sizeof pin_name, "pin%u", pin);
    if (pin == NO_PIN) {
        g_strlcpy(pin_name,
                  kind == PART_SPEECH   ? "voice"
                  : kind == PART_SCREEN ? "screen"
                  : kind == PART_IMU    ? "imu"
                                        : "display",
                  sizeof pin_name);
    }
    part_t *part = world_alloc(device->world, size);
    *part = (part_t){
        .kind = (uint8_t)kind,
        .pin = pin,
        .declared = name != NULL,
        .device = device,
        .added_us = device_stamp(device),
        .name = world_intern(device->world, name != NULL ? name : pin_name),
    };
    part_t **end = &device->parts;
    for (; *end != NULL; end = &(*end)->next) {
        part->number++;
    }
    *end = part;
    TRACE(&device->world->trace, EVENT_PART, .time_us = device_stamp(device),
          .device = device->index, .number = part->number, .code = kind, .value = pin,
          .name = part->name);
    return part;
}

G_GNUC_NO_INLINE void part_publish(part_t *part, event_kind_t kind, const void *state,
                                   uint32_t size) {
    const device_t *device = part->device;
    part->state = state;
    part->state_size = size;
    TRACE(&device->world->trace, kind,
          .time_us = kind == EVENT_OUTPUT ? device_stamp(device)
                                          : MAX(device->world->now_us, part->added_us),
          .device = device->index, .number = part->number, .code = part->kind, .name = part->name,
          .data = state, .size = size);
}
