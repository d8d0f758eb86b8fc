/* One pass of a tile: the clock, the packets that came, the sketch, the lights, the packets to go.
 */
#include "blinks.h"

#include <shared/blinkbios_shared_functions.h>

#define AWAKE_MS UINT32_C(600000)
#define KEEP_AWAKE_EVERY_MS 2000U
#define LONGEST_WAIT_MS 1000U

uint32_t blinks_now;
uint8_t blinks_is_down, blinks_clicks;
hal_tile_look_t blinks_look;

/* With the fork, a sketch may define this as 1, and then never offers its game. */
__attribute__((weak)) uint8_t sterileFlag;

static uint32_t sleep_ms, next_keep_awake_ms;
static uint8_t button_events, spoken;

bool blinks_refuse_face(uint8_t face) {
    static bool has_told;
    if (!has_told) {
        has_told = true;
        hal_face_send(face, NULL, 0);
    }
    return false;
}

hal_tile_t blinks_read_tile(void) {
    hal_tile_t tile;
    hal_tile_read(&tile);
    button_events |= tile.button_events;
    blinks_is_down = tile.is_down;
    blinks_clicks = tile.clicks;
    uint8_t sent = tile.sent;
    for (uint8_t face = 0; spoken != 0; face++, spoken >>= 1, sent >>= 1) {
        if ((spoken & 1) != 0) {
            blinks_note_send(&blinks_faces[face], face, (sent & 1) != 0);
        }
    }
    return tile;
}

bool blinks_take_button(uint8_t event) {
    bool has_happened = (button_events & event) != 0;
    button_events &= (uint8_t)~event;
    return has_happened;
}

void blinks_forget_button(void) {
    button_events = 0;
}

void blinks_finish_frame(void) {
    while (hal_sleep_ms(LONGEST_WAIT_MS, HAL_WAKE_TILE) == HAL_WAKE_TIME) {
    }
}

void blinks_display(void) {
    hal_tile_show(&blinks_look);
    blinks_finish_frame();
}

void blinks_postpone_sleep(void) {
    sleep_ms = blinks_now + AWAKE_MS;
}

void blinks_keep_awake(void) {
    if (blinks_now <= next_keep_awake_ms) {
        return;
    }
    next_keep_awake_ms = blinks_now + KEEP_AWAKE_EVERY_MS;
    blinks_postpone_sleep();
    for (uint8_t face = 0; face < HAL_FACE_COUNT; face++) {
        blinks_faces[face].owes_keep_awake = true;
    }
}

static bool listen(uint8_t waiting) {
    bool is_told_to_sleep = false;
    for (uint8_t face = 0; waiting != 0; face++, waiting >>= 1) {
        /* One byte more, so that a longer packet is not taken for the longest. */
        uint8_t packet[PACKET_ROOM + 1];
        if ((waiting & 1) != 0) {
            uint8_t size = hal_face_receive(face, packet, sizeof packet);
            is_told_to_sleep |= size > 0 && blinks_hear(&blinks_faces[face], packet, size);
        }
    }
    return is_told_to_sleep;
}

void setup(void) {
    blinks_read_start_state();
    blinks_postpone_sleep();
    blinks_sketch_setup();
}

void loop(void) {
    hal_tile_t tile = blinks_read_tile();
    if ((tile.button_events & HAL_BUTTON_LONG_LONG) != 0 && sterileFlag == 0 && blinks_is_alone()) {
        blinks_offer_game();
        return;
    }
    if ((tile.button_events & HAL_BUTTON_LONGEST) != 0) {
        blinks_sleep();
        return;
    }
    /* A tile has been counting for a moment when its game starts. */
    blinks_now = hal_millis() + 1 - blinks_slept_ms;
    if ((tile.button_events & HAL_BUTTON_PRESSED) != 0) {
        blinks_keep_awake();
    }
    if (listen(tile.waiting)) {
        blinks_sleep();
    }
    blinks_sketch_loop();
    hal_tile_show(&blinks_look);
    spoken = blinks_speak();
    blinks_finish_frame();
    if (blinks_now > sleep_ms) {
        blinks_sleep();
    }
}
