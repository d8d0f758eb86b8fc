/* The rules of the duel, for one wand. No hardware: time and messages come in as arguments. */
#ifndef DUEL_H
#define DUEL_H

#include "message.h"
#include "spell.h"

#define DUEL_FULL_HP 3U
#define DUEL_DECLARE_MS 500U
#define DUEL_HEX_MS 10000U

enum {
    RESULT_NONE,
    RESULT_WON,
    RESULT_LOST,
    RESULT_DRAW
};

typedef struct {
    uint16_t round;
    uint8_t hp, opponent_hp;
    uint16_t attacks_made, attacks_taken;
    bool wants_rematch, opponent_wants_rematch;
    uint8_t attack, hex, defence; /* elements */
    uint32_t attack_ms, hex_ms;   /* when each began */
} duel_t;

/* What upkeep did to a hex. */
typedef struct {
    uint8_t hex;     /* ELEMENT_NONE: nothing */
    uint8_t defence; /* ELEMENT_NONE: it exploded */
    uint8_t damage;
} blow_t;

void duel_start_round(duel_t *duel, uint16_t round);
/* False if the duel is over. */
bool duel_cast(duel_t *duel, spell_t spell, uint32_t now_ms);
/* A message from the opponent. True if it brought a new attack. */
bool duel_hear(duel_t *duel, const message_t *message, uint32_t now_ms);
/* After each message, and on each pass. */
blow_t duel_upkeep(duel_t *duel, uint32_t now_ms);
/* False while the duel goes on. */
bool duel_ask_rematch(duel_t *duel);

uint8_t duel_result(const duel_t *duel);
uint8_t duel_damage(uint8_t hex, uint8_t defence);
/* Fills in all but `opponent` and `committed`. */
void duel_describe(const duel_t *duel, message_t *message);

#endif
