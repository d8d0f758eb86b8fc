#include "sound.h"

#include <fcntl.h>
#include <math.h>
#include <unistd.h>

#define VOLUME 0.07F
#define FADE_PER_SAMPLE 0.005F /* a tone that starts at once clicks */

enum {
    SAMPLE_RATE = 48000
};

static void mix(void *context, Uint8 *stream, int size) {
    sound_t *sound = context;
    float *samples = (float *)(void *)stream;
    for (size_t i = 0; i < (size_t)size / sizeof *samples; i++) {
        samples[i] = 0;
        for (int v = 0; v < SOUND_VOICES; v++) {
            tone_t *voice = &sound->voices[v];
            voice->level += ((float)voice->on - voice->level) * FADE_PER_SAMPLE;
            voice->level = voice->level < 1e-4F ? 0 : voice->level;
            voice->phase = fmodf(voice->phase + voice->hz / SAMPLE_RATE, 1);
            samples[i] += VOLUME * voice->level * (4 * fabsf(voice->phase - 0.5F) - 1);
        }
    }
}

static void open_device(sound_t *sound) {
    /* ALSA prints a page of complaints on a machine without a sound card. */
    int real_errors = dup(STDERR_FILENO);
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDERR_FILENO);
    SDL_AudioSpec wanted = {.freq = SAMPLE_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 1,
                            .samples = 512,
                            .callback = mix,
                            .userdata = sound};
    if (SDL_WasInit(SDL_INIT_AUDIO) != 0 || SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        sound->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
        SDL_PauseAudioDevice(sound->device, 0);
    }
    dup2(real_errors, STDERR_FILENO);
    close(real_errors);
    close(nowhere);
    sound->tried = true;
}

static int32_t tone_of(const view_device_t *device) {
    for (guint i = 0; i < device->parts->len; i++) {
        const view_part_t *part = &g_array_index(device->parts, view_part_t, i);
        if (part->kind == PART_SPEAKER && view_part_value(part) != 0) {
            return view_part_value(part);
        }
    }
    return 0;
}

/* SDL never revives a device that was unplugged. */
static bool is_lost(const sound_t *sound) {
    return sound->device != 0 && SDL_GetAudioDeviceStatus(sound->device) == SDL_AUDIO_STOPPED;
}

void sound_update(sound_t *sound, const view_t *view, bool muted) {
    for (guint i = 0; i < SOUND_VOICES; i++) {
        int32_t hz = muted || i >= view->devices->len ? 0 : tone_of(view_device(view, i));
        bool is_on = hz != 0 && hz < SAMPLE_RATE / 2;
        if (is_on && !sound->voices[i].on && (!sound->tried || is_lost(sound))) {
            sound_close(sound);
            open_device(sound);
        }
        SDL_LockAudioDevice(sound->device);
        sound->voices[i].on = is_on;
        sound->voices[i].hz = hz != 0 ? (float)hz : sound->voices[i].hz;
        SDL_UnlockAudioDevice(sound->device);
    }
}

void sound_close(sound_t *sound) {
    SDL_CloseAudioDevice(sound->device);
    sound->device = 0;
}
