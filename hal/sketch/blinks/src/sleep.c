/* All that takes a tile away from its sketch: sleep, offering its game, and an error code. */
#include "blinks.h"

#include <shared/blinkbios_shared_functions.h>

#define CALLS (5U * HAL_FACE_COUNT)
#define FADE_STEP 6U
#define WARM_MS UINT32_C(660000)
#define DAY_MS UINT32_C(86400000)
#define BLINK_MS 250U
#define START_AS_ROOT 1U

#define RED 0x003EU
#define BLUE 0xF800U
#define WHITE 0xFFFEU

uint32_t blinks_slept_ms;
static bool has_woken;
static uint8_t start_state;

/* The sketch's own colours stay, for afterwards. `lit` has a bit for each face. */
static void show(uint16_t color, uint8_t lit) {
    hal_tile_look_t look = blinks_look;
    for (uint8_t face = 0; face < HAL_FACE_COUNT; face++, lit >>= 1) {
        look.colors[face] = (lit & 1) != 0 ? color : 0;
    }
    hal_tile_show(&look);
}

static void call_neighbours(uint8_t code, uint16_t color) {
    const uint8_t packet[] = {code, code};
    for (uint8_t call = 0; call < CALLS; call++) {
        uint8_t step = (uint8_t)(call * FADE_STEP);
        show(blinks_dim(color, code == SLEEP_BYTE ? (uint8_t)(200 - step) : step), UINT8_MAX);
        hal_face_send(call % HAL_FACE_COUNT, packet, sizeof packet);
        blinks_finish_frame();
    }
}

/* Empties the faces' buffers, and says whether a packet among them would wake the tile. */
static bool empty_faces(void) {
    bool wakes = false;
    for (uint8_t face = 0; face < HAL_FACE_COUNT; face++) {
        uint8_t packet[3];
        wakes |= blinks_wakes(packet, hal_face_receive(face, packet, sizeof packet));
    }
    return wakes;
}

static void go_dark(void) {
    show(0, 0);
    blinks_finish_frame();
    empty_faces();
    blinks_read_tile();
    blinks_forget_button();
}

/* Neighbours are heard for `warm_ms`. */
static void await_waking(uint32_t warm_ms) {
    for (uint32_t start_ms = hal_millis();;) {
        /* The button is sampled only every millisecond. */
        if (hal_sleep_ms(DAY_MS, warm_ms > 0 ? HAL_WAKE_PIN | HAL_WAKE_FACE : HAL_WAKE_PIN) ==
            HAL_WAKE_PIN) {
            hal_delay_ms(2);
        }
        warm_ms = hal_millis() - start_ms < warm_ms ? warm_ms : 0;
        if ((blinks_read_tile().button_events & HAL_BUTTON_PRESSED) != 0 ||
            (empty_faces() && warm_ms > 0)) {
            break;
        }
    }
    has_woken = true;
    blinks_postpone_sleep();
}

void blinks_sleep(void) {
    uint32_t start_ms = hal_millis();
    blinks_read_tile();
    call_neighbours(SLEEP_BYTE, BLUE);
    go_dark();
    await_waking(WARM_MS);
    blinks_slept_ms += hal_millis() - start_ms;
    call_neighbours(WAKE_BYTE, WHITE);
    /* Orders to sleep that came before the neighbours heard of this. */
    empty_faces();
}

void boot_vector12(void) {
    uint32_t start_ms = hal_millis();
    go_dark();
    await_waking(0);
    blinks_slept_ms += hal_millis() - start_ms;
}

bool blinks_take_woken(void) {
    bool has = has_woken;
    has_woken = false;
    return has;
}

void blinks_offer_game(void) {
    for (uint8_t step = 0;; step = (uint8_t)((step + 1) % HAL_FACE_COUNT)) {
        hal_tile_t tile = blinks_read_tile();
        if ((tile.button_events & HAL_BUTTON_LONGEST) != 0) {
            blinks_sleep();
            return;
        }
        if (tile.is_down == 0) {
            blinks_share();
        }
        show(BLUE, (uint8_t)(1U << step));
        blinks_finish_frame();
    }
}

/* No game is sent: the tile only starts anew, as it does afterwards. */
void blinks_share(void) {
    hal_storage_write(0, &(const uint8_t){START_AS_ROOT}, 1);
    for (;;) {
        hal_reboot();
    }
}

void blinks_read_start_state(void) {
    hal_storage_read(0, &start_state, 1);
    start_state = start_state == START_AS_ROOT;
    if (start_state != 0) {
        hal_storage_write(0, &(const uint8_t){0}, 1);
    }
}

uint8_t blinks_start_state(void) {
    return start_state;
}

void blinks_abend(uint8_t code) {
    hal_probe("error", code);
    for (uint16_t beat = 0;; beat = (uint16_t)((beat + 1U) % (2U * code + 4))) {
        if ((blinks_read_tile().button_events & HAL_BUTTON_PRESSED) != 0) {
            hal_reboot();
        }
        show(RED, beat < 2U * code && beat % 2 == 0 ? UINT8_MAX : 0);
        hal_delay_ms(BLINK_MS);
    }
}
