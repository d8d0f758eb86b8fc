/* A wand repeats its attack until it is answered. A shield stops one attack.
 *
 * Bug: a repeat counts as a new attack, and finds the shield used up.
 * Fix: a wand remembers the number of the latest attack, and only answers its repeats. */
#include "button.h"
#include "fixed.h"

#define REPEAT_MS 100U

enum {
    ATTACK = 1,
    ANSWER = 2
};

static uint8_t lives = 3;
static bool has_shield = true;
static uint8_t own_attack, suffered_attack;
static bool awaits_answer;
static uint32_t sent_ms;

static void send(uint8_t type, uint8_t attack) {
    const uint8_t packet[] = {type, attack};
    hal_radio_broadcast(packet, sizeof packet);
}

static void suffer(uint8_t attack) {
    send(ANSWER, attack);
    if (FIXED && (int8_t)(attack - suffered_attack) <= 0) {
        return;
    }
    suffered_attack = attack;
    if (has_shield) {
        has_shield = false;
    } else if (lives > 0) {
        lives--;
    }
}

void setup(void) {
}

void loop(void) {
    uint8_t packet[2];
    while (hal_radio_receive(packet, sizeof packet, NULL) == sizeof packet) {
        if (packet[0] == ATTACK) {
            suffer(packet[1]);
        } else if (packet[1] == own_attack) {
            awaits_answer = false;
        }
    }
    bool attacks = button_was_pressed() && !awaits_answer;
    if (attacks) {
        own_attack++;
        awaits_answer = true;
    }
    if (attacks || (awaits_answer && hal_millis() - sent_ms >= REPEAT_MS)) {
        send(ATTACK, own_attack);
        sent_ms = hal_millis();
    }
    hal_probe("shield", has_shield);
    hal_probe("lives", lives);
}
