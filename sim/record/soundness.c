#include "soundness.h"

#include "links/infrared.h"
#include "parts/imu.h"
#include "parts/screen.h"
#include "view/narrate.h"

#include <math.h>
#include <string.h>

#define LARGEST 1e8

enum {
    MOST_PARTS = 4096,
    MOST_WINDOWS = 8,
};

/* These are stored as they lie in memory, so a change to one takes a new format and a migration. */
G_STATIC_ASSERT(sizeof(place_t) == 24 && sizeof(wall_t) == 40 && sizeof(fault_t) == 56 &&
                sizeof(radio_settings_t) == 64 && sizeof(imu_motion_t) == 48);

struct soundness {
    GPtrArray *parts; /* for each device, a byte with the kind of each */
};

soundness_t *soundness_new(void) {
    soundness_t *soundness = g_new(soundness_t, 1);
    soundness->parts = g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref);
    return soundness;
}

void soundness_free(soundness_t *soundness) {
    g_ptr_array_unref(soundness->parts);
    g_free(soundness);
}

static bool is_device(const soundness_t *soundness, uint32_t index) {
    return index < soundness->parts->len;
}

static bool is_device_or_none(const soundness_t *soundness, uint32_t index) {
    return index == NO_DEVICE || is_device(soundness, index);
}

static bool are_devices(const soundness_t *soundness, const char *bytes, uint32_t count) {
    for (uint32_t i = 0, index = 0; i < count; i++) {
        memcpy(&index, bytes + i * sizeof index, sizeof index);
        if (!is_device(soundness, index)) {
            return false;
        }
    }
    return true;
}

static bool are_moderate(const void *bytes, uint32_t size) {
    double number = 0;
    for (uint32_t at = 0; at + sizeof number <= size; at += sizeof number) {
        memcpy(&number, (const char *)bytes + at, sizeof number);
        if (!(fabs(number) <= LARGEST)) {
            return false;
        }
    }
    return true;
}

static bool is_state(const GByteArray *parts, const event_t *event) {
    if (event->number >= parts->len || parts->data[event->number] != event->code ||
        !part_state_fits((part_kind_t)event->code, event->data, event->size)) {
        return false;
    }
    ir_aim_t aim = {0};
    if (event->code == PART_EMITTER || event->code == PART_RECEIVER) {
        memcpy(&aim, event->data, sizeof aim);
    }
    return fabsf(aim.turn_deg) + fabsf(aim.spread_deg) + fabsf(aim.range_m) <= (float)LARGEST &&
           (event->code != PART_IMU || are_moderate(event->data, 2 * sizeof(attitude_t)));
}

static bool is_fault(const soundness_t *soundness, const event_t *event) {
    const uint8_t *bytes = event->data;
    fault_t fault;
    if (event->size < sizeof fault || bytes[offsetof(fault_t, injected)] > 1 ||
        bytes[offsetof(fault_t, one_way)] > 1) {
        return false;
    }
    memcpy(&fault, bytes, sizeof fault);
    return (unsigned)fault.kind < FAULT_KIND_COUNT && fault.member_count <= WORLD_MAX_DEVICES &&
           event->size == fault_size(&fault) && fault.from_count <= fault.member_count &&
           are_devices(soundness, (const char *)bytes + offsetof(fault_t, members),
                       fault.member_count) &&
           fault.passage.link < LINK_ANY && is_device_or_none(soundness, fault.passage.from) &&
           is_device_or_none(soundness, fault.passage.to) &&
           (fault.kind < FAULT_REBOOT || is_device(soundness, event->device));
}

static bool is_radio(const event_t *event) {
    radio_settings_t settings;
    if (event->size != sizeof settings) {
        return false;
    }
    memcpy(&settings, event->data, sizeof settings);
    return (unsigned)settings.profile <= RADIO_MESH && settings.range_m >= 0 &&
           settings.range_m <= LARGEST && settings.loss >= 0 && settings.loss <= 1;
}

static bool is_packet(const soundness_t *soundness, const event_t *event) {
    bool may_be_from_outside = event->kind == EVENT_LOST && event->peer != NO_DEVICE;
    return (is_device(soundness, event->device) ||
            (may_be_from_outside && event->device == NO_DEVICE)) &&
           is_device_or_none(soundness, event->peer) &&
           is_device_or_none(soundness, event->origin) &&
           (event->kind != EVENT_FLIGHT || (event->peer != NO_DEVICE && event->value >= 0));
}

static bool is_of_device(soundness_t *soundness, const event_t *event) {
    GByteArray *parts = soundness->parts->pdata[event->device];
    switch (event->kind) {
    case EVENT_PART:
        g_byte_array_append(parts, &(const guint8){(guint8)event->code}, 1);
        return event->number + 1 == parts->len && parts->len <= MOST_PARTS &&
               event->code < PART_KIND_COUNT;
    case EVENT_PLACE:
        return event->size == sizeof(place_t) && are_moderate(event->data, event->size);
    case EVENT_POWER:
        return event->code <= POWER_CRASHED;
    case EVENT_INPUT:
    case EVENT_OUTPUT:
        return is_state(parts, event);
    case EVENT_TOPOLOGY:
        return is_device(soundness, event->peer);
    case EVENT_SPRITE:
        return event->size <= 4 * SCREEN_LARGEST_SIDE * SCREEN_LARGEST_SIDE;
    case EVENT_BLOCKED:
        return event->value >= 0;
    default:
        return true;
    }
}

bool soundness_accepts(soundness_t *soundness, const event_t *event) {
    if (event->kind == EVENT_DEVICE) {
        g_ptr_array_add(soundness->parts, g_byte_array_new());
        return event->device + 1 == soundness->parts->len && event->device < WORLD_MAX_DEVICES;
    }
    if (event->link >= LINK_ANY || !is_device_or_none(soundness, event->device)) {
        return false;
    }
    switch (event->kind) {
    case EVENT_SEND:
    case EVENT_FLIGHT:
    case EVENT_RECEIVE:
    case EVENT_LOST:
        return is_packet(soundness, event);
    case EVENT_FAULT:
        return is_fault(soundness, event);
    case EVENT_RADIO:
        return is_radio(event);
    case EVENT_LOSS:
        return event->size == sizeof(double) && are_moderate(event->data, event->size);
    case EVENT_WALL:
        return event->number < MOST_WALLS && (event->size == 0 || event->size == sizeof(wall_t)) &&
               are_moderate(event->data, event->size);
    case EVENT_WINDOWS:
        return event->size / 4 <= MOST_WINDOWS && (event->size >= 4 || event->value != 0) &&
               are_devices(soundness, event->data, event->size / 4);
    case EVENT_NOTE:
    case EVENT_SCORES:
    case EVENT_HAND:
        return true;
    default:
        return event->device != NO_DEVICE && is_of_device(soundness, event);
    }
}
