#include "save.h"

#include <hal/hal.h>
#include <string.h>

/* A slot is a message with the lasting fields, and a generation after it. The generation is
 * written last, so a slot that was cut short never looks the newer. */
#define SLOT_SIZE (MESSAGE_SIZE + 1U)

static uint8_t saved[SLOT_SIZE];

static uint16_t slot_offset(uint8_t generation) {
    return (uint16_t)(generation % 2U * SLOT_SIZE);
}

static void encode(const duel_t *duel, uint32_t opponent, uint8_t bytes[MESSAGE_SIZE]) {
    message_t record;
    memset(&record, 0, sizeof record);
    if (opponent != 0) {
        duel_describe(duel, &record);
        record.opponent = opponent;
        record.attack = ELEMENT_NONE;
        record.wants_rematch = false;
    }
    message_encode(&record, bytes);
}

uint32_t save_load(duel_t *duel) {
    message_t record;
    bool found = false;
    encode(duel, 0, saved);
    for (uint8_t parity = 0; parity < 2; parity++) {
        uint8_t slot[SLOT_SIZE];
        if (hal_storage_read(slot_offset(parity), slot, SLOT_SIZE) &&
            slot[MESSAGE_SIZE] % 2U == parity &&
            (!found || slot[MESSAGE_SIZE] == (uint8_t)(saved[MESSAGE_SIZE] + 1U)) &&
            message_decode(slot, MESSAGE_SIZE, &record)) {
            memcpy(saved, slot, SLOT_SIZE);
            found = true;
        }
    }
    if (!found || record.opponent == 0) {
        return 0;
    }
    duel->round = record.round;
    duel->hp = record.hp;
    duel->opponent_hp = record.opponent_hp;
    duel->attacks_made = record.attacks_made;
    duel->attacks_taken = record.attacks_taken;
    return record.opponent;
}

void save_store(const duel_t *duel, uint32_t opponent) {
    uint8_t bytes[MESSAGE_SIZE];
    encode(duel, opponent, bytes);
    if (memcmp(bytes, saved, MESSAGE_SIZE) != 0) {
        memcpy(saved, bytes, MESSAGE_SIZE);
        saved[MESSAGE_SIZE]++;
        hal_storage_write(slot_offset(saved[MESSAGE_SIZE]), saved, SLOT_SIZE);
    }
}
