/* Lanterns on a mesh. The first calls the last, and repeats that for 5 s or until it is answered.
 * Any other plays a light show when its button is pressed.
 *
 * Bug: the show waits with hal_delay_ms(), and all that time its lantern relays nothing.
 * Fix: loop() draws each frame when it is due, and goes on to service the mesh. */
#include "button.h"
#include "fixed.h"

#define CALLER_ID 1U
#define CALLED_ID 3U
#define REPEAT_MS 1000U
#define MOST_TRIES 5U
#define RING_PIN 6U
#define RING_PIXELS 8U
#define FRAME_MS 50U
#define SHOW_FRAMES 120U

enum {
    CALL = 1,
    ANSWER = 2
};

static uint8_t tries_left, frames_left;
static uint32_t called_ms, drawn_ms;

static void send(uint32_t to, uint8_t type) {
    hal_radio_send(to, &type, 1);
}

static void draw_frame(void) {
    uint8_t rgb[RING_PIXELS][3] = {{0}};
    frames_left--;
    rgb[frames_left % RING_PIXELS][frames_left / RING_PIXELS % 3] = frames_left > 0 ? 255 : 0;
    hal_pixels_show(RING_PIN, rgb[0], RING_PIXELS);
    hal_probe("showing", frames_left > 0);
    drawn_ms = hal_millis();
}

static void play_show(void) {
    if (!FIXED) {
        while (frames_left > 0) {
            draw_frame();
            hal_delay_ms(FRAME_MS);
        }
    } else if (frames_left > 0 && hal_millis() - drawn_ms >= FRAME_MS) {
        draw_frame();
    }
}

void setup(void) {
    hal_probe("answered", false);
}

void loop(void) {
    uint8_t type = 0;
    uint32_t from = 0;
    while (hal_radio_receive(&type, 1, &from) != 0) {
        if (type == CALL) {
            send(from, ANSWER);
        } else if (tries_left > 0) {
            tries_left = 0;
            hal_probe("answered", true);
        }
    }
    bool is_pressed = button_was_pressed();
    if (is_pressed && hal_device_id() == CALLER_ID) {
        tries_left = MOST_TRIES;
        called_ms = hal_millis();
        send(CALLED_ID, CALL);
    } else if (is_pressed) {
        frames_left = SHOW_FRAMES;
    } else if (tries_left > 0 && hal_millis() - called_ms >= REPEAT_MS) {
        called_ms = hal_millis();
        if (--tries_left > 0) {
            send(CALLED_ID, CALL);
        } else {
            hal_log("no answer; giving up");
        }
    }
    play_show();
}
