/* A duelling wand: joins the sensor, the radio and the effects to the rules. */
#include "duel.h"
#include "effects.h"
#include "pairing.h"
#include "pose.h"
#include "save.h"

#include <hal/hal.h>
#include <stdio.h>
#include <string.h>

#define BUTTON_PIN 2U
#define IDLE_MS 20U
#define REPEAT_MS 100U
#define STATUS_MS 250U
#define MOST_MESSAGES_A_PASS 8U

#define LOG(...)                                                                                   \
    do {                                                                                           \
        char line[56];                                                                             \
        (void)snprintf(line, sizeof line, __VA_ARGS__);                                            \
        hal_log(line);                                                                             \
    } while (0)

static duel_t duel;
static pairing_t pairing;
static pose_reader_t pose;
static spell_history_t history;
static uint32_t now_ms;

/* What the player has been told. */
static struct {
    uint32_t opponent;
    uint16_t round;
    uint8_t result, role;
} told;

static struct {
    uint8_t bytes[MESSAGE_SIZE];
    uint16_t attack_number;
    uint32_t due_ms;
} sent;

static void upkeep(void) {
    blow_t blow = duel_upkeep(&duel, now_ms);
    if (blow.hex == ELEMENT_NONE) {
        return;
    }
    if (blow.defence == ELEMENT_NONE) {
        LOG("%s hex explodes: %d hp left", element_name(blow.hex), duel.hp);
        effects_start(EFFECT_EXPLOSION, blow.hex, now_ms);
    } else {
        LOG("%s ball meets %s hex: %d damage, %d hp left", element_name(blow.defence),
            element_name(blow.hex), blow.damage, duel.hp);
        effects_start(blow.damage == 0 ? EFFECT_BLOCK : EFFECT_HURT,
                      blow.damage == 0 ? blow.defence : blow.hex, now_ms);
    }
}

static void follow_pairing(void) {
    static bool was_committed;
    pairing_upkeep(&pairing, now_ms);
    if (was_committed && !pairing.committed) {
        duel_start_round(&duel, 1);
        told.round = 1;
    }
    was_committed = pairing.committed;
}

static void listen(void) {
    /* One byte more than a message, so that a longer packet is not taken for one. */
    uint8_t bytes[MESSAGE_SIZE + 1];
    uint32_t from = 0;
    for (uint8_t taken = 0; taken < MOST_MESSAGES_A_PASS; taken++) {
        uint16_t size = hal_radio_receive(bytes, sizeof bytes, &from);
        message_t message;
        if (size == 0) {
            return;
        }
        if (!message_decode(bytes, size, &message)) {
            continue;
        }
        bool is_opponents = pairing_hear(&pairing, from, &message, now_ms);
        follow_pairing();
        if (is_opponents && message.committed && duel_hear(&duel, &message, now_ms)) {
            LOG("hexed by %s wall", element_name(duel.hex));
            effects_start(EFFECT_HEXED, duel.hex, now_ms);
            upkeep();
        }
    }
}

static void cast(spell_t spell) {
    const char *form = spell.is_attack ? "wall" : "ball";
    bool has_target = !spell.is_attack || pairing_role(&pairing) == ROLE_DUELLIST;
    if (has_target && duel_cast(&duel, spell, now_ms)) {
        pairing.committed |= spell.is_attack;
        LOG("casts %s %s", element_name(spell.element), form);
        effects_start(spell.is_attack ? EFFECT_ATTACK : EFFECT_DEFENCE, spell.element, now_ms);
    } else {
        LOG("%s %s fizzles: %s", element_name(spell.element), form,
            has_target ? "the duel is over" : "no opponent");
        effects_start(EFFECT_FIZZLE, spell.element, now_ms);
    }
}

static void sense(void) {
    static bool was_pressed;
    bool pressed = !hal_pin_read(BUTTON_PIN);
    if (pressed && !was_pressed && duel_ask_rematch(&duel)) {
        hal_log("asks for a rematch");
    }
    was_pressed = pressed;

    hal_imu_t sample;
    if (hal_imu_read(&sample) && pose_read(&pose, sample.accel_mg, now_ms)) {
        spell_t spell = spell_add_pose(&history, pose.held);
        if (spell.element != ELEMENT_NONE) {
            cast(spell);
        } else {
            effects_start(EFFECT_POSE, pose.held, now_ms);
        }
    }
}

/* Returns how long it may wait until the next message. */
static uint32_t speak(void) {
    message_t message;
    uint8_t bytes[MESSAGE_SIZE];
    duel_describe(&duel, &message);
    message.opponent = pairing_choice(&pairing);
    message.committed = pairing.committed;
    message_encode(&message, bytes);
    bool is_attack = duel.attack != ELEMENT_NONE;
    /* News goes at once; but an attack keeps its beat, and carries the news along. */
    bool is_news = is_attack ? duel.attacks_made != sent.attack_number
                             : memcmp(bytes, sent.bytes, MESSAGE_SIZE) != 0;
    if (is_news || (int32_t)(now_ms - sent.due_ms) >= 0) {
        hal_radio_broadcast(bytes, MESSAGE_SIZE);
        memcpy(sent.bytes, bytes, MESSAGE_SIZE);
        sent.attack_number = is_attack ? duel.attacks_made : 0;
        sent.due_ms =
            now_ms + (is_attack ? REPEAT_MS - (now_ms - duel.attack_ms) % REPEAT_MS : STATUS_MS);
    }
    return sent.due_ms - now_ms;
}

static void announce(void) {
    static const char *const RESULTS[] = {"", "wins the duel", "loses the duel", "draws the duel"};
    uint8_t role = pairing_role(&pairing);
    uint8_t result = duel_result(&duel);
    if (pairing.opponent.id != told.opponent && role == ROLE_DUELLIST) {
        LOG("duels wand %lu", (unsigned long)pairing.opponent.id);
        effects_start(EFFECT_BEGIN, ELEMENT_NONE, now_ms);
    } else if (role != told.role) {
        hal_log(role == ROLE_RELAY ? "relays for others" : "looks for an opponent");
    }
    if (duel.round != told.round) {
        LOG("round %u begins", (unsigned)duel.round);
        effects_start(EFFECT_BEGIN, ELEMENT_NONE, now_ms);
    }
    if (result != told.result && result != RESULT_NONE) {
        hal_log(RESULTS[result]);
        effects_start(result == RESULT_WON ? EFFECT_WIN : EFFECT_LOSS, ELEMENT_NONE, now_ms);
    }
    told.opponent = pairing.opponent.id;
    told.role = role;
    told.round = duel.round;
    told.result = result;
}

static void publish(void) {
    uint32_t fuse_ms = duel.hex != ELEMENT_NONE ? DUEL_HEX_MS - (now_ms - duel.hex_ms) : 0;
    hal_probe("hp", duel.hp);
    hal_probe("hex", duel.hex);
    hal_probe("defence", duel.defence);
    hal_probe("attack", duel.attack);
    hal_probe("fuse", (int32_t)((fuse_ms + 99U) / 100U));
    hal_probe("pose", pose.held);
    hal_probe("role", told.role);
    hal_probe("opponent", (int32_t)told.opponent);
    hal_probe("foe_hp", duel.opponent_hp);
    hal_probe("round", duel.round);
    hal_probe("result", told.result);
    hal_probe("rematch", duel.wants_rematch + 2 * duel.opponent_wants_rematch);
}

void setup(void) {
    hal_pin_mode(BUTTON_PIN, HAL_PIN_INPUT_PULLUP);
    now_ms = hal_millis();
    duel_start_round(&duel, 1);
    uint32_t opponent = save_load(&duel);
    pairing_start(&pairing, hal_device_id(), opponent, now_ms);
    told.round = duel.round;
    if (opponent != 0) {
        LOG("goes on with %d hp", duel.hp);
    } else {
        hal_log("looks for an opponent");
    }
    follow_pairing();
}

void loop(void) {
    now_ms = hal_millis();
    follow_pairing();
    listen();
    sense();
    upkeep();
    /* Before speaking: an attack's number must be safe before anyone hears it. */
    save_store(&duel, pairing.committed ? pairing.opponent.id : 0);
    uint32_t quiet_ms = speak();
    announce();
    effects_update(&duel, told.role, now_ms);
    publish();
    hal_sleep_ms(quiet_ms < IDLE_MS ? quiet_ms : IDLE_MS, HAL_WAKE_RADIO | HAL_WAKE_PIN);
}
