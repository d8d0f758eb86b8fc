#include "sonar.h"

#define STRAY_WITHIN_US 29000U
#define NEVER UINT64_MAX

static void move_edge(alarm_t *alarm) {
    sonar_t *sonar = OWNER_OF(alarm, sonar_t, edge);
    device_t *device = sonar->part.device;
    bool is_high = device->world->now_us < sonar->fall_us;
    device_drive_pin(device, sonar->desc.echo_pin, is_high);
    if (is_high && sonar->fall_us != NEVER) {
        agenda_set(&device->world->agenda, alarm, sonar->fall_us, RANK_MODEL);
    }
}

static void lose_power(part_t *part) {
    sonar_t *sonar = (sonar_t *)part;
    alarm_cancel(&sonar->edge);
    sonar->rise_us = sonar->fall_us = 0;
    device_drive_pin(part->device, sonar->desc.echo_pin, false);
}

sonar_t *sonar_add(device_t *device, const char *name, uint8_t trigger_pin, sonar_desc_t desc) {
    sonar_t *sonar = part_add(device, sizeof *sonar, PART_SONAR, name, trigger_pin);
    sonar->part.lose_power = lose_power;
    sonar->desc = desc;
    sonar->edge.ring = move_edge;
    sonar->noise = sensor_noise_of(&sonar->part);
    device->has_own_inputs = true;
    lose_power(&sonar->part);
    return sonar;
}

void sonar_set(sonar_t *sonar, uint16_t distance_mm) {
    sonar->distance_mm = distance_mm;
    part_publish(&sonar->part, EVENT_INPUT, &sonar->distance_mm, sizeof sonar->distance_mm);
}

uint16_t sonar_distance_mm(uint32_t length_us) {
    return (uint16_t)MIN(((uint64_t)length_us * SONAR_NANOMETRES_PER_US + 500000) / 1000000,
                         UINT16_MAX);
}

static void hear_others(sonar_t *sonar) {
    for (const part_t *part = sonar->part.device->parts; part != NULL; part = part->next) {
        const sonar_t *other = (const sonar_t *)part;
        if (part->kind == PART_SONAR && other != sonar && other->stray_us > sonar->rise_us) {
            sonar->fall_us = MIN(sonar->fall_us, other->stray_us);
        }
    }
}

void sonar_ping(sonar_t *sonar) {
    device_t *device = sonar->part.device;
    if (device->now_us < sonar->fall_us) {
        return;
    }
    uint64_t bits = draw(sonar->noise.key, sonar->noise.draws++);
    int64_t distance_mm =
        sonar->distance_mm + sensor_noise_next(&sonar->noise, sonar->desc.noise_mm);
    sonar->rise_us = device->now_us + SONAR_RISE_AFTER_US;
    sonar->fall_us = sonar->rise_us + sonar_echo_us((uint32_t)MAX(distance_mm, 0));
    sonar->stray_us = sonar->rise_us + draw_between(bits, 0, STRAY_WITHIN_US);
    if (distance_mm > SONAR_FARTHEST_MM || draw_happens(bits, sonar->desc.misses)) {
        sonar->fall_us = sonar->desc.latches ? NEVER : sonar->rise_us + SONAR_NO_ECHO_US;
    }
    if (sonar->desc.has_crosstalk) {
        hear_others(sonar);
    }
    agenda_set(&device->world->agenda, &sonar->edge, sonar->rise_us, RANK_MODEL);
}

const sonar_t *sonar_with_echo_on(const device_t *device, uint8_t pin) {
    for (const part_t *part = device->parts; part != NULL; part = part->next) {
        if (part->kind == PART_SONAR && ((const sonar_t *)part)->desc.echo_pin == pin) {
            return (const sonar_t *)part;
        }
    }
    return NULL;
}
