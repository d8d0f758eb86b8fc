#include "message.h"

#include "../lib/bytes.h"
#include "../lib/crc8.h"
#include "spell.h"

#define MAGIC 0x57U /* 'W' */
#define FLAG_COMMITTED 1U
#define FLAG_REMATCH 2U

void message_encode(const message_t *message, uint8_t bytes[MESSAGE_SIZE]) {
    bytes[0] = MAGIC;
    bytes[1] = (uint8_t)((message->committed ? FLAG_COMMITTED : 0U) |
                         (message->wants_rematch ? FLAG_REMATCH : 0U));
    bytes_put_u32(bytes + 2, message->opponent);
    bytes_put_u16(bytes + 6, message->round);
    bytes[8] = message->hp;
    bytes[9] = message->opponent_hp;
    bytes[10] = message->attack;
    bytes_put_u16(bytes + 11, message->attacks_made);
    bytes_put_u16(bytes + 13, message->attacks_taken);
    bytes[15] = crc8(bytes, MESSAGE_SIZE - 1);
}

bool message_decode(const uint8_t *bytes, uint16_t size, message_t *message) {
    if (size != MESSAGE_SIZE || bytes[0] != MAGIC || bytes[15] != crc8(bytes, MESSAGE_SIZE - 1) ||
        bytes[10] >= ELEMENT_COUNT) {
        return false;
    }
    message->committed = (bytes[1] & FLAG_COMMITTED) != 0;
    message->wants_rematch = (bytes[1] & FLAG_REMATCH) != 0;
    message->opponent = bytes_get_u32(bytes + 2);
    message->round = bytes_get_u16(bytes + 6);
    message->hp = bytes[8];
    message->opponent_hp = bytes[9];
    message->attack = bytes[10];
    message->attacks_made = bytes_get_u16(bytes + 11);
    message->attacks_taken = bytes_get_u16(bytes + 13);
    return true;
}
