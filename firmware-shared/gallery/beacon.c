/* A gun, a vest, and a base that announces itself twice a second in the same light.
 *
 * Bug: a shot is one frame. If the beacon overlaps it, the vest reads a mixture of the two.
 * Fix: a shot is sent twice, too far apart for one beacon to spoil both, and counted once. */
#include "button.h"
#include "fixed.h"
#include "ir_code.h"

#define GUN_ID 1U
#define VEST_ID 2U
#define BEACON_EVERY_MS 500U
#define BETWEEN_COPIES_MS 80U

static void be_gun(void) {
    static uint8_t shot;
    if (button_was_pressed()) {
        shot = (uint8_t)(shot % 100 + 1);
        ir_send(shot);
        if (FIXED) {
            hal_delay_ms(BETWEEN_COPIES_MS);
            ir_send(shot);
        }
    }
}

static void be_vest(void) {
    static uint8_t hits;
    static uint8_t last_shot;
    uint8_t code = 0;
    if (ir_receive(&code) && code != IR_BEACON && code != last_shot) {
        last_shot = code;
        hits++;
    }
    hal_probe("hits", hits);
}

void setup(void) {
}

void loop(void) {
    if (hal_device_id() == GUN_ID) {
        be_gun();
    } else if (hal_device_id() == VEST_ID) {
        be_vest();
    } else {
        ir_send(IR_BEACON);
        hal_delay_ms(BEACON_EVERY_MS);
    }
}
