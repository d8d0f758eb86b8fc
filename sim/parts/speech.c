#include "speech.h"

#define CAPTION_US 2000000U
#define LETTER_US 60000U

static void fall_silent(part_t *part) {
    speech_t *speech = (speech_t *)part;
    alarm_cancel(&speech->end);
    speech->words[0] = '\0';
    part_publish(part, EVENT_OUTPUT, speech->words, 0);
}

static void end_caption(alarm_t *alarm) {
    fall_silent(&OWNER_OF(alarm, speech_t, end)->part);
}

speech_t *speech_add(device_t *device, const char *name) {
    speech_t *speech = part_add(device, sizeof *speech, PART_SPEECH, name, NO_PIN);
    speech->part.lose_power = fall_silent;
    speech->end.ring = end_caption;
    return speech;
}

void speech_say(speech_t *speech, const char *words) {
    const device_t *device = speech->part.device;
    uint32_t length = 0;
    for (; length < SPEECH_MOST_LETTERS && words[length] != '\0'; length++) {
        speech->words[length] = g_ascii_isprint(words[length]) ? words[length] : ' ';
    }
    speech->words[length] = '\0';
    speech->count++;
    part_publish(&speech->part, EVENT_OUTPUT, speech->words, length);
    agenda_set(&device->world->agenda, &speech->end,
               device->now_us + CAPTION_US + (uint64_t)length * LETTER_US, RANK_MODEL);
}
