/* What targets and the server say: a letter, perhaps a colon, up to two numbers, and a semicolon.
 * The parser keeps no text, so no line is too long for it, and none can be passed on. */
#ifndef TOWER_PROTOCOL_H
#define TOWER_PROTOCOL_H

#include <stdbool.h>
#include <stdint.h>

#ifndef TOWER_PORT
#define TOWER_PORT 9000U
#endif

#define TOWER_FIRST_TRIGGER 333U
#define TOWER_LOCKOUT_MS 1000U
#define TOWER_SILENCE_MS 5000U /* after which either end doubts the other */

#define PROTOCOL_TEXT_BYTES (sizeof "I:4294967295,4294967295;")

enum {
    PROTOCOL_IDENTITY = 'I', /* id, epoch */
    PROTOCOL_HITS = 'H',     /* in this epoch; a plain target may leave that out */
    PROTOCOL_ANSWER = 'A',   /* epoch, hits counted in it */
    PROTOCOL_CLEAR = 'R',
    PROTOCOL_TRIGGER = 'T',
    PROTOCOL_DISABLE = 'D' /* for so many ms */
};

typedef struct {
    uint8_t letter, count;
    uint32_t numbers[2];
} protocol_message_t;

/* Starts as all zeros. */
typedef struct {
    protocol_message_t message;
    uint8_t stage;
} protocol_parser_t;

/* True if that byte ends a valid message. White space is skipped. Anything wrong is skipped up to
 * the next semicolon or line end. */
bool protocol_parse(protocol_parser_t *parser, uint8_t byte, protocol_message_t *message);
/* Returns the length. */
uint8_t protocol_format(const protocol_message_t *message, char text[PROTOCOL_TEXT_BYTES]);

#endif
