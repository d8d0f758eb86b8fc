/* The one message that wands exchange. It carries all that the sender knows, and within a round
 * every field only moves one way, so messages may be lost, repeated or late. */
#ifndef MESSAGE_H
#define MESSAGE_H

#include <stdbool.h>
#include <stdint.h>

#define MESSAGE_SIZE 16U

typedef struct {
    uint32_t opponent; /* the id of the wand that the sender fights or would; 0 for none */
    bool committed;    /* the fight has begun, so the sender will choose no other */
    bool wants_rematch;
    uint8_t attack; /* the element being declared, or ELEMENT_NONE */
    uint16_t round;
    uint8_t hp, opponent_hp;
    uint16_t attacks_made;  /* in this round; it numbers the attack being declared */
    uint16_t attacks_taken; /* the number of the latest that reached the sender */
} message_t;

void message_encode(const message_t *message, uint8_t bytes[MESSAGE_SIZE]);
/* False for anything damaged or foreign. */
bool message_decode(const uint8_t *bytes, uint16_t size, message_t *message);

#endif
