#include "pairing.h"

#include <string.h>

void pairing_start(pairing_t *pairing, uint32_t own_id, uint32_t opponent, uint32_t now_ms) {
    memset(pairing, 0, sizeof *pairing);
    pairing->own_id = own_id;
    pairing->opponent.id = opponent;
    pairing->opponent.heard_ms = now_ms;
    pairing->committed = opponent != 0;
}

static bool is_spare(const pairing_t *pairing) {
    return pairing->busy.id != 0 ||
           (pairing->lowest[1].id != 0 && pairing->lowest[1].id < pairing->own_id);
}

uint32_t pairing_choice(const pairing_t *pairing) {
    if (pairing->committed) {
        return pairing->opponent.id;
    }
    return is_spare(pairing) ? 0 : pairing->lowest[0].id;
}

uint8_t pairing_role(const pairing_t *pairing) {
    if (pairing->opponent.id != 0) {
        return ROLE_DUELLIST;
    }
    return is_spare(pairing) ? ROLE_RELAY : ROLE_SEEKER;
}

static void note_heard(heard_t lowest[2], heard_t heard) {
    if (lowest[0].id == 0 || heard.id <= lowest[0].id) {
        if (heard.id != lowest[0].id) {
            lowest[1] = lowest[0];
        }
        lowest[0] = heard;
    } else if (lowest[1].id == 0 || heard.id <= lowest[1].id) {
        lowest[1] = heard;
    }
}

static void part(pairing_t *pairing) {
    pairing->opponent.id = 0;
    pairing->committed = false;
}

bool pairing_hear(pairing_t *pairing, uint32_t from, const message_t *message, uint32_t now_ms) {
    heard_t heard = {from, now_ms};
    bool chooses_us = message->opponent == pairing->own_id;
    note_heard(pairing->lowest, heard);
    if (message->committed && !chooses_us) {
        pairing->busy = heard;
        if (from == pairing->opponent.id) {
            part(pairing);
        }
    }
    if (!chooses_us ||
        (from != pairing_choice(pairing) && (pairing->committed || !message->committed))) {
        return false;
    }
    pairing->opponent = heard;
    pairing->committed |= message->committed;
    return true;
}

static void forget_if_silent(heard_t *heard, uint32_t now_ms, uint32_t limit_ms) {
    if (now_ms - heard->heard_ms >= limit_ms) {
        heard->id = 0;
    }
}

void pairing_upkeep(pairing_t *pairing, uint32_t now_ms) {
    forget_if_silent(&pairing->busy, now_ms, PAIRING_FORGET_MS);
    forget_if_silent(&pairing->lowest[1], now_ms, PAIRING_FORGET_MS);
    forget_if_silent(&pairing->lowest[0], now_ms, PAIRING_FORGET_MS);
    if (pairing->lowest[0].id == 0) {
        pairing->lowest[0] = pairing->lowest[1];
        pairing->lowest[1].id = 0;
    }
    forget_if_silent(&pairing->opponent, now_ms,
                     pairing->committed ? PAIRING_GIVE_UP_MS : PAIRING_FORGET_MS);
    if (pairing->opponent.id == 0 || pairing->opponent.id != pairing_choice(pairing)) {
        part(pairing);
    }
}
