/* Plays the speakers of the first few devices. Without an audio device it does nothing. */
#pragma once

#include "view/view.h"

#include <SDL.h>

enum {
    SOUND_VOICES = 8
};

typedef struct {
    float hz, phase, level;
    bool on;
} tone_t;

typedef struct {
    SDL_AudioDeviceID device;
    bool tried;
    tone_t voices[SOUND_VOICES];
} sound_t;

/* Once a frame. The device is opened at the first tone, and again at the next after it is lost. */
void sound_update(sound_t *sound, const view_t *view, bool muted);
void sound_close(sound_t *sound);
