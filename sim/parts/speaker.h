/* A speaker or buzzer that plays one tone. Its traced state is the uint16_t pitch; 0 is silence. */
#pragma once

#include "world/device.h"

typedef struct {
    part_t part;
    uint16_t hz;
    alarm_t end;
} speaker_t;

speaker_t *speaker_add(device_t *device, const char *name, uint8_t pin);
/* A duration of 0 has no end. */
void speaker_play(speaker_t *speaker, uint16_t hz, uint64_t duration_us);
