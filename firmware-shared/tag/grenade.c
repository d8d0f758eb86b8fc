/* A stun grenade: its button lights the fuse, and it can be used again after the blast. */
#include "kit.h"

#define FUSE_S 3
#define DAMAGE 40U
#define TICK_MS 100U
#define BLAST_MS 400U
#define IDLE_MS 60000U

static void signal_for(uint16_t ms, uint16_t hz, kit_color_t color) {
    hal_tone(SPEAKER_PIN, hz, ms);
    hal_pixels_show(PIXELS_PIN, color.rgb, 1);
}

static void go_dark_after(uint16_t ms) {
    hal_delay_ms(ms);
    hal_pixels_show(PIXELS_PIN, (kit_color_t){{0, 0, 0}}.rgb, 1);
}

static void burn_fuse(void) {
    for (int32_t left_s = FUSE_S; left_s > 0; left_s--) {
        hal_probe("fuse", left_s);
        signal_for(TICK_MS, 1480, (kit_color_t){{255, 0, 0}});
        go_dark_after(TICK_MS);
        hal_delay_ms(1000U - TICK_MS);
    }
    hal_probe("fuse", 0);
}

/* Only once: a gun could not tell a repeat from a second blast. */
static void explode(void) {
    uint8_t sender = (uint8_t)(SENDER_GRENADE + hal_device_id() % 16U);
    hal_log("explodes");
    signal_for(BLAST_MS, 70, (kit_color_t){{255, 255, 255}});
    kit_send((tag_message_t){sender, COMMAND_SHOT, {DAMAGE, GUN_STUNNER}});
    go_dark_after(BLAST_MS);
}

void setup(void) {
    hal_pin_mode(BUTTON_PIN, HAL_PIN_INPUT_PULLUP);
    hal_probe("fuse", 0);
}

void loop(void) {
    if (!hal_pin_read(BUTTON_PIN)) {
        burn_fuse();
        explode();
    } else {
        hal_sleep_ms(IDLE_MS, HAL_WAKE_PIN);
    }
}
