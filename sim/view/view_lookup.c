/* What windows ask of a view. */
#include "view.h"

#include <string.h>

const view_flight_t *view_flight(const view_t *view, uint32_t age) {
    return age < MIN(view->flight_count, VIEW_FLIGHTS)
               ? &view->flights[(view->flight_count - 1 - age) % VIEW_FLIGHTS]
               : NULL;
}

bool view_separated(const view_t *view, uint32_t from, uint32_t to) {
    return partitions_separate(view->partitions, from, to);
}

const view_part_t *view_part_named(const view_device_t *device, const char *name) {
    for (guint i = 0; i < device->parts->len; i++) {
        const view_part_t *part = &g_array_index(device->parts, view_part_t, i);
        if (strcmp(part->name, name) == 0) {
            return part;
        }
    }
    return NULL;
}

int32_t view_part_value(const view_part_t *part) {
    uint16_t value = 0;
    if (part->kind == PART_SPEECH) {
        value = part->state->len > 0;
    } else if (part->state->len == sizeof value && part->kind != PART_LED) {
        memcpy(&value, part->state->data, sizeof value);
    } else if (part->state->len == 1 || part->state->len == 2) {
        value = part->state->data[0];
    }
    return value;
}

static const view_value_t *find_value(const view_device_t *device, const char *name) {
    for (guint i = 0; i < device->values->len; i++) {
        const view_value_t *value = &g_array_index(device->values, view_value_t, i);
        if (value->known && strcmp(value->name, name) == 0) {
            return value;
        }
    }
    return NULL;
}

int32_t view_value_named(const view_device_t *device, const char *name) {
    const view_value_t *value = find_value(device, name);
    if (value != NULL) {
        return value->value;
    }
    const view_part_t *part = view_part_named(device, name);
    return part != NULL ? view_part_value(part) : 0;
}

uint64_t view_change_us(const view_device_t *device, const char *name) {
    const view_value_t *value = find_value(device, name);
    if (value != NULL) {
        return value->has_changed ? value->changed_us : 0;
    }
    const view_part_t *part = view_part_named(device, name);
    return part != NULL ? part->changed_us : 0;
}

const view_part_t *view_part_of_kind(const view_device_t *device, part_kind_t kind) {
    for (guint i = 0; i < device->parts->len; i++) {
        if (g_array_index(device->parts, view_part_t, i).kind == kind) {
            return &g_array_index(device->parts, view_part_t, i);
        }
    }
    return NULL;
}

color_t view_pixel(const view_part_t *part, uint32_t number) {
    if (part == NULL || part->kind != PART_PIXELS || number >= part->state->len / 3) {
        return (color_t){0, 0, 0, 255};
    }
    const uint8_t *rgb = part->state->data + (size_t)number * 3;
    return (color_t){rgb[0], rgb[1], rgb[2], 255};
}

attitude_t view_attitude(const view_part_t *part, uint64_t time_us) {
    imu_motion_t motion = {0};
    if (part != NULL && part->kind == PART_IMU && part->state->len == sizeof motion) {
        memcpy(&motion, part->state->data, sizeof motion);
    }
    return imu_attitude_at(&motion, time_us);
}
