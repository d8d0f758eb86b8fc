#include "protocol.h"

#include "text.h"

#include <string.h>

enum {
    AT_START,
    AFTER_LETTER,
    AFTER_COLON,
    IN_NUMBER,
    AFTER_COMMA,
    SPOILED
};

static bool has_its_numbers(const protocol_message_t *message) {
    switch (message->letter) {
    case PROTOCOL_IDENTITY:
    case PROTOCOL_ANSWER:
        return message->count == 2;
    case PROTOCOL_TRIGGER:
    case PROTOCOL_DISABLE:
        return message->count == 1;
    case PROTOCOL_HITS:
        return message->count <= 1;
    case PROTOCOL_CLEAR:
        return message->count == 0;
    default:
        return false;
    }
}

static uint8_t stage_after_digit(protocol_parser_t *parser, uint8_t digit) {
    if (parser->stage != IN_NUMBER) {
        parser->message.count++;
    }
    uint32_t *number = &parser->message.numbers[parser->message.count - 1];
    if (*number > (UINT32_MAX - digit) / 10) {
        return SPOILED;
    }
    *number = *number * 10 + digit;
    return IN_NUMBER;
}

static uint8_t stage_after(protocol_parser_t *parser, uint8_t byte) {
    if (parser->stage == AT_START) {
        parser->message.letter = byte;
        return byte >= 'A' && byte <= 'Z' ? AFTER_LETTER : SPOILED;
    }
    if (byte >= '0' && byte <= '9') {
        return stage_after_digit(parser, (uint8_t)(byte - '0'));
    }
    if (byte == ':' && parser->stage == AFTER_LETTER) {
        return AFTER_COLON;
    }
    return byte == ',' && parser->stage == IN_NUMBER && parser->message.count == 1 ? AFTER_COMMA
                                                                                   : SPOILED;
}

bool protocol_parse(protocol_parser_t *parser, uint8_t byte, protocol_message_t *message) {
    if (byte == ';' || (byte == '\n' && parser->stage == SPOILED)) {
        bool is_valid = parser->stage != SPOILED && parser->stage != AFTER_COMMA &&
                        has_its_numbers(&parser->message);
        *message = parser->message;
        memset(parser, 0, sizeof *parser);
        return is_valid;
    }
    bool is_space = byte == ' ' || (byte >= '\t' && byte <= '\r');
    if (!is_space && parser->stage != SPOILED) {
        parser->stage = stage_after(parser, byte);
    }
    return false;
}

uint8_t protocol_format(const protocol_message_t *message, char text[PROTOCOL_TEXT_BYTES]) {
    /* Plain targets know their orders without a colon. */
    bool is_order = message->letter == PROTOCOL_TRIGGER || message->letter == PROTOCOL_DISABLE;
    char *end = text;
    *end++ = (char)message->letter;
    for (uint8_t i = 0; i < message->count; i++) {
        end = text_put_number(text_put(end, i > 0      ? ","
                                            : is_order ? ""
                                                       : ":"),
                              message->numbers[i]);
    }
    return (uint8_t)(text_put(end, ";") - text);
}
