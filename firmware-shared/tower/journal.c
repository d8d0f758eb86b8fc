#include "journal.h"

#include "../lib/bytes.h"
#include "../lib/crc8.h"

#include <hal/hal.h>

/* Two slots take turns, and the generation is written last, so a power cut spoils only the older.
 */
enum {
    AT_ANSWERED = 16,
    AT_CHECK,
    AT_GENERATION,
    SLOT_BYTES
};

static uint8_t generation;

static tally_t get_tally(const uint8_t *bytes) {
    return (tally_t){bytes_get_u32(bytes), bytes_get_u32(bytes + 4)};
}

static void put_tally(uint8_t *bytes, tally_t tally) {
    bytes_put_u32(bytes, tally.epoch);
    bytes_put_u32(bytes + 4, tally.hits);
}

bool journal_load(ledger_t *ledger) {
    bool is_found = false;
    for (uint8_t parity = 0; parity < 2; parity++) {
        uint8_t slot[SLOT_BYTES];
        if (hal_storage_read((uint16_t)(parity * SLOT_BYTES), slot, SLOT_BYTES) &&
            slot[AT_ANSWERED] <= 1 && slot[AT_CHECK] == crc8(slot, AT_CHECK) &&
            slot[AT_GENERATION] % 2U == parity &&
            (!is_found || slot[AT_GENERATION] == (uint8_t)(generation + 1U))) {
            *ledger = (ledger_t){get_tally(slot), get_tally(slot + 8), slot[AT_ANSWERED] != 0};
            generation = slot[AT_GENERATION];
            is_found = true;
        }
    }
    return is_found;
}

void journal_store(const ledger_t *ledger) {
    uint8_t slot[SLOT_BYTES];
    put_tally(slot, ledger->current);
    put_tally(slot + 8, ledger->owed);
    slot[AT_ANSWERED] = ledger->is_answered;
    slot[AT_CHECK] = crc8(slot, AT_CHECK);
    slot[AT_GENERATION] = ++generation;
    hal_storage_write((uint16_t)(generation % 2U * SLOT_BYTES), slot, SLOT_BYTES);
}
