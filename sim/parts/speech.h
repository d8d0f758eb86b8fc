/* A voice. Its traced state is the words of its caption, which goes a while after they are said. */
#pragma once

#include "world/device.h"

#define SPEECH_MOST_LETTERS 200U

typedef struct {
    part_t part;
    alarm_t end;
    uint32_t count; /* of all that it has said */
    char words[SPEECH_MOST_LETTERS + 1];
} speech_t;

speech_t *speech_add(device_t *device, const char *name);
void speech_say(speech_t *speech, const char *words);
