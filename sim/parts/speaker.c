#include "speaker.h"

static void end_tone(alarm_t *alarm) {
    speaker_play(OWNER_OF(alarm, speaker_t, end), 0, 0);
}

static void fall_silent(part_t *part) {
    speaker_play((speaker_t *)part, 0, 0);
}

speaker_t *speaker_add(device_t *device, const char *name, uint8_t pin) {
    speaker_t *speaker = part_add(device, sizeof *speaker, PART_SPEAKER, name, pin);
    speaker->part.lose_power = fall_silent;
    speaker->end.ring = end_tone;
    return speaker;
}

void speaker_play(speaker_t *speaker, uint16_t hz, uint64_t duration_us) {
    device_t *device = speaker->part.device;
    alarm_cancel(&speaker->end);
    if (hz != 0 && duration_us != 0) {
        agenda_set(&device->world->agenda, &speaker->end, device->now_us + duration_us, RANK_MODEL);
    }
    if (speaker->hz != hz) {
        speaker->hz = hz;
        part_publish(&speaker->part, EVENT_OUTPUT, &speaker->hz, sizeof speaker->hz);
    }
}
