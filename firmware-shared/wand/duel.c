#include "duel.h"

#include <string.h>

/* Counters wrap, so "later" means "less than half a turn ahead". */
static bool is_later(uint16_t a, uint16_t b) {
    return (uint16_t)(a - b - 1U) < 0x7FFFU;
}

static uint8_t lower(uint8_t a, uint8_t b) {
    return a < b ? a : b;
}

void duel_start_round(duel_t *duel, uint16_t round) {
    memset(duel, 0, sizeof *duel);
    duel->round = round;
    duel->hp = duel->opponent_hp = DUEL_FULL_HP;
}

uint8_t duel_result(const duel_t *duel) {
    if (duel->hp == 0) {
        return duel->opponent_hp == 0 ? RESULT_DRAW : RESULT_LOST;
    }
    /* A fallen opponent's last hex can still make it a draw. */
    bool in_danger = duel->hex != ELEMENT_NONE && duel->hp == 1;
    return duel->opponent_hp == 0 && !in_danger ? RESULT_WON : RESULT_NONE;
}

uint8_t duel_damage(uint8_t hex, uint8_t defence) {
    static const uint8_t OPPOSITES[ELEMENT_COUNT] = {ELEMENT_NONE, ELEMENT_EARTH, ELEMENT_AIR,
                                                     ELEMENT_WATER, ELEMENT_FIRE};
    if (defence == hex) {
        return 2;
    }
    return defence == OPPOSITES[hex] ? 0 : 1;
}

bool duel_cast(duel_t *duel, spell_t spell, uint32_t now_ms) {
    if (duel_result(duel) != RESULT_NONE) {
        return false;
    }
    if (spell.is_attack) {
        duel->attack = spell.element;
        duel->attack_ms = now_ms;
        duel->attacks_made++;
    } else {
        duel->defence = spell.element;
    }
    return true;
}

static void start_rematch_if_agreed(duel_t *duel) {
    if (duel->wants_rematch && duel->opponent_wants_rematch) {
        duel_start_round(duel, (uint16_t)(duel->round + 1U));
    }
}

bool duel_ask_rematch(duel_t *duel) {
    if (duel_result(duel) == RESULT_NONE) {
        return false;
    }
    duel->wants_rematch = true;
    start_rematch_if_agreed(duel);
    return true;
}

bool duel_hear(duel_t *duel, const message_t *message, uint32_t now_ms) {
    /* The opponent moves on only once it has heard our consent. */
    if (is_later(message->round, duel->round)) {
        duel_start_round(duel, message->round);
    }
    if (message->round != duel->round) {
        return false;
    }
    duel->opponent_hp = lower(duel->opponent_hp, message->hp);
    /* These two matter only if our storage was lost. */
    duel->hp = lower(duel->hp, message->opponent_hp);
    if (is_later(message->attacks_taken, duel->attacks_made)) {
        duel->attacks_made = message->attacks_taken;
    }
    bool is_new_attack = message->attack != ELEMENT_NONE && duel->hp > 0 &&
                         is_later(message->attacks_made, duel->attacks_taken);
    if (is_new_attack) {
        duel->attacks_taken = message->attacks_made;
        duel->hex = message->attack;
        duel->hex_ms = now_ms;
    }
    /* A fallen opponent's attack that has not come by now must not take back a win. */
    if (message->hp == 0 && is_later(message->attacks_made, duel->attacks_taken)) {
        duel->attacks_taken = message->attacks_made;
    }
    duel->opponent_wants_rematch |= message->wants_rematch;
    start_rematch_if_agreed(duel);
    return is_new_attack && duel->hex != ELEMENT_NONE;
}

blow_t duel_upkeep(duel_t *duel, uint32_t now_ms) {
    blow_t blow = {ELEMENT_NONE, ELEMENT_NONE, 0};
    if (now_ms - duel->attack_ms >= DUEL_DECLARE_MS) {
        duel->attack = ELEMENT_NONE;
    }
    if (duel->hex == ELEMENT_NONE ||
        (duel->defence == ELEMENT_NONE && now_ms - duel->hex_ms < DUEL_HEX_MS)) {
        return blow;
    }
    blow.hex = duel->hex;
    blow.defence = duel->defence;
    blow.damage = duel_damage(duel->hex, duel->defence);
    duel->hp = (uint8_t)(duel->hp - lower(duel->hp, blow.damage));
    duel->hex = duel->defence = ELEMENT_NONE;
    return blow;
}

void duel_describe(const duel_t *duel, message_t *message) {
    message->wants_rematch = duel->wants_rematch;
    message->attack = duel->attack;
    message->round = duel->round;
    message->hp = duel->hp;
    message->opponent_hp = duel->opponent_hp;
    message->attacks_made = duel->attacks_made;
    message->attacks_taken = duel->attacks_taken;
}
