#include "effects.h"

#include "pairing.h"

#include <hal/hal.h>
#include <string.h>

#define PIXEL_PIN 6U
#define SPEAKER_PIN 9U
#define NOTE_COUNT 4U
#define POSE_STEP_HZ 60U

enum {
    HP_PIXEL = 0,
    DEFENCE_PIXEL = 3,
    HEX_PIXEL = 5,
    TIP_PIXEL = 11,
    PIXEL_COUNT = 12
};

/* The elements come first, by their number. */
enum {
    WHITE = 0,
    RED = ELEMENT_COUNT,
    GOLD,
    VIOLET,
    COLOUR_COUNT
};

static const uint8_t COLOURS[COLOUR_COUNT][3] = {
    {255, 255, 255}, {170, 240, 255}, {70, 220, 40}, {255, 90, 0},
    {20, 90, 255},   {255, 0, 30},    {255, 190, 0}, {150, 60, 255},
};

static const struct {
    uint16_t hz[NOTE_COUNT]; /* 0 ends it */
    uint8_t note_ms;
    uint8_t first_pixel; /* the flash runs from here to the tip */
} EFFECTS[EFFECT_COUNT] = {
    {{0}, 1, PIXEL_COUNT},
    {{660}, 60, TIP_PIXEL},
    {{523, 784, 1047, 1568}, 60, TIP_PIXEL},
    {{392, 523, 659}, 80, TIP_PIXEL},
    {{220, 196}, 100, TIP_PIXEL},
    {{880, 622, 880, 622}, 80, PIXEL_COUNT},
    {{1047, 1319, 1568}, 80, DEFENCE_PIXEL},
    {{330, 247}, 140, DEFENCE_PIXEL},
    {{180, 130, 95, 70}, 140, DEFENCE_PIXEL},
    {{523, 659, 784, 1047}, 180, PIXEL_COUNT},
    {{392, 330, 262, 196}, 240, PIXEL_COUNT},
    {{523, 784}, 120, TIP_PIXEL},
};

static struct {
    uint8_t effect, detail;
    uint8_t notes_played;
    uint32_t start_ms;
} playing;

static uint8_t frame[PIXEL_COUNT][3];

static void paint(uint8_t first, uint8_t end, uint8_t colour, uint8_t brightness) {
    for (uint8_t pixel = first; pixel < end; pixel++) {
        for (uint8_t channel = 0; channel < 3; channel++) {
            frame[pixel][channel] =
                (uint8_t)((uint16_t)COLOURS[colour][channel] * brightness / 255U);
        }
    }
}

static void paint_duel(const duel_t *duel, uint8_t role, uint32_t now_ms) {
    static const uint8_t RESULT_COLOURS[] = {WHITE, GOLD, RED, WHITE};
    paint(HP_PIXEL, duel->hp, RED, 255);
    if (duel->defence != ELEMENT_NONE) {
        paint(DEFENCE_PIXEL, HEX_PIXEL, duel->defence, 255);
    }
    if (duel->hex != ELEMENT_NONE) {
        paint(HEX_PIXEL, TIP_PIXEL, duel->hex,
              (uint8_t)(25U + 230U * (now_ms - duel->hex_ms) / DUEL_HEX_MS));
    }
    if (duel->attack != ELEMENT_NONE) {
        paint(TIP_PIXEL, PIXEL_COUNT, duel->attack, 255);
    } else if (role != ROLE_DUELLIST) {
        paint(TIP_PIXEL, PIXEL_COUNT, VIOLET,
              role == ROLE_RELAY || (now_ms & 512U) != 0 ? 40 : 200);
    }
    if (duel_result(duel) != RESULT_NONE) {
        paint(DEFENCE_PIXEL, PIXEL_COUNT, RESULT_COLOURS[duel_result(duel)], 200);
    }
}

static void play_effect(uint32_t now_ms) {
    uint32_t elapsed_ms = now_ms - playing.start_ms;
    uint8_t note_ms = EFFECTS[playing.effect].note_ms;
    uint32_t length_ms = (uint32_t)note_ms * NOTE_COUNT;
    if (elapsed_ms >= length_ms) {
        playing.effect = EFFECT_NONE;
        return;
    }
    bool is_pose = playing.effect == EFFECT_POSE;
    uint8_t note = (uint8_t)(elapsed_ms / note_ms);
    uint16_t hz = EFFECTS[playing.effect].hz[note];
    if (note >= playing.notes_played && hz != 0) {
        playing.notes_played = (uint8_t)(note + 1U);
        hal_tone(SPEAKER_PIN, (uint16_t)(hz + (is_pose ? POSE_STEP_HZ * playing.detail : 0U)),
                 note_ms);
    }
    paint(EFFECTS[playing.effect].first_pixel, PIXEL_COUNT,
          is_pose ? (uint8_t)WHITE : playing.detail,
          (uint8_t)(255U - 200U * elapsed_ms / length_ms));
}

void effects_start(uint8_t effect, uint8_t detail, uint32_t now_ms) {
    playing.effect = effect;
    playing.detail = detail;
    playing.notes_played = 0;
    playing.start_ms = now_ms;
}

void effects_update(const duel_t *duel, uint8_t role, uint32_t now_ms) {
    static uint8_t shown[PIXEL_COUNT][3];
    static bool has_shown;
    memset(frame, 0, sizeof frame);
    paint_duel(duel, role, now_ms);
    play_effect(now_ms);
    if (!has_shown || memcmp(frame, shown, sizeof frame) != 0) {
        has_shown = true;
        memcpy(shown, frame, sizeof frame);
        hal_pixels_show(PIXEL_PIN, &frame[0][0], PIXEL_COUNT);
    }
}
