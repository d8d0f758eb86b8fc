#include "signals.h"

#include "kit.h"

#include <string.h>

#define HEALTH_PIXELS 8U
#define AMMO_PIXELS 6U
#define TEAM_PIXEL (HEALTH_PIXELS + AMMO_PIXELS)
#define MUZZLE_PIXEL (TEAM_PIXEL + 1U)
#define PIXEL_COUNT (MUZZLE_PIXEL + 1U)
#define BLINK_MS 250U

typedef struct {
    uint16_t hz, ms;
} note_t;

static const note_t NOTES[NEWS_COUNT] = {
    [NEWS_FIRED] = {1760, 70},     [NEWS_EMPTY] = {110, 40},        [NEWS_RELOADING] = {330, 80},
    [NEWS_RELOADED] = {660, 80},   [NEWS_HIT] = {220, 150},         [NEWS_OUT] = {98, 900},
    [NEWS_RESPAWNING] = {523, 80}, [NEWS_BACK] = {1047, 300},       [NEWS_HEALED] = {784, 60},
    [NEWS_SUPPLIED] = {587, 60},   [NEWS_PROGRAMMED] = {1319, 100},
};

static const kit_color_t DARK = {{0, 0, 0}};
static const kit_color_t WHITE = {{255, 255, 255}};
static const kit_color_t RED = {{255, 0, 0}};
static const kit_color_t GREEN = {{0, 200, 40}};
static const kit_color_t AMBER = {{255, 140, 0}};
static const kit_color_t VIOLET = {{170, 60, 255}};

static uint8_t latest;
static uint32_t latest_ms;
static kit_color_t shown[PIXEL_COUNT];

void signals_start(uint8_t news, uint32_t now_ms) {
    latest = news;
    latest_ms = now_ms;
    hal_tone(SPEAKER_PIN, NOTES[news].hz, NOTES[news].ms);
}

/* The last pixel stays lit until nothing is left. */
static void draw_bar(kit_color_t *pixels, uint8_t count, uint32_t value, uint32_t full,
                     kit_color_t color) {
    for (uint8_t i = 0; i < count; i++) {
        pixels[i] = value * count > full * i ? color : DARK;
    }
}

static void draw(const player_t *player, kit_color_t pixels[PIXEL_COUNT]) {
    const uint32_t *left_ms = player->left_ms;
    bool is_hurt = latest == NEWS_HIT || latest == NEWS_OUT;
    if (is_hurt || left_ms[TIMER_RESPAWN] / BLINK_MS % 2 != 0) {
        draw_bar(pixels, HEALTH_PIXELS, 1, 1, is_hurt ? RED : WHITE);
    } else {
        draw_bar(pixels, HEALTH_PIXELS, player->health, player->options[OPTION_HEALTH_CAPACITY],
                 GREEN);
    }
    if (left_ms[TIMER_RELOAD] > 0) {
        draw_bar(pixels + HEALTH_PIXELS, AMMO_PIXELS, PLAYER_RELOAD_MS - left_ms[TIMER_RELOAD],
                 PLAYER_RELOAD_MS, WHITE);
    } else {
        draw_bar(pixels + HEALTH_PIXELS, AMMO_PIXELS, player->ammo,
                 player->options[OPTION_AMMO_CAPACITY], AMBER);
    }
    pixels[TEAM_PIXEL] = player->health > 0 ? kit_team_color(player->options[OPTION_TEAM]) : DARK;
    pixels[MUZZLE_PIXEL] = left_ms[TIMER_STUN] > 0 ? VIOLET : latest == NEWS_FIRED ? WHITE : DARK;
}

bool signals_update(const player_t *player, uint32_t now_ms) {
    if (now_ms - latest_ms >= NOTES[latest].ms) {
        latest = NEWS_NONE;
    }
    kit_color_t pixels[PIXEL_COUNT];
    draw(player, pixels);
    if (memcmp(pixels, shown, sizeof shown) != 0) {
        /* An AVR drives pixels with its interrupts off, and would misread what is coming in. */
        if (hal_ir_is_busy(RECEIVER_PIN)) {
            return true;
        }
        memcpy(shown, pixels, sizeof shown);
        hal_pixels_show(PIXELS_PIN, (const uint8_t *)shown, PIXEL_COUNT);
    }
    return latest != NEWS_NONE || player->left_ms[TIMER_RELOAD] > 0 ||
           player->left_ms[TIMER_RESPAWN] > 0;
}
