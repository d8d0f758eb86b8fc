#include "command.h"

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/* A game may send a pitch with a fraction, which is left out. */
static uint8_t read_tone(command_reader_t *reader, uint8_t length) {
    uint32_t hz = 0;
    uint8_t at = 2;
    for (; at < length && is_digit(reader->line[at]) && hz <= UINT16_MAX; at++) {
        hz = hz * 10 + (uint8_t)(reader->line[at] - '0');
    }
    if (at == 2 || hz > UINT16_MAX || (at < length && reader->line[at] != '.')) {
        return COMMAND_BAD;
    }
    reader->hz = (uint16_t)hz;
    return COMMAND_TONE;
}

static uint8_t end_line(command_reader_t *reader) {
    uint8_t length = reader->length;
    const char *line = reader->line;
    reader->length = 0;
    if (length == 0) {
        return COMMAND_NONE;
    }
    if (length == 1 && (line[0] == '1' || line[0] == '2')) {
        return (uint8_t)(line[0] - '0');
    }
    return length > 2 && line[0] == '3' && line[1] == ',' ? read_tone(reader, length)
                                                          : (uint8_t)COMMAND_BAD;
}

uint8_t command_take(command_reader_t *reader, char letter, uint32_t now_ms) {
    reader->heard_ms = now_ms;
    if (letter == '\n' || letter == '\r') {
        return end_line(reader);
    }
    if (letter != ' ' && reader->length < sizeof reader->line) {
        reader->line[reader->length++] = letter;
    }
    return COMMAND_NONE;
}

uint8_t command_give_up(command_reader_t *reader, uint32_t now_ms) {
    return now_ms - reader->heard_ms >= COMMAND_PATIENCE_MS ? end_line(reader)
                                                            : (uint8_t)COMMAND_NONE;
}

static void write_share(uint8_t hundredths, char *out) {
    out[0] = (char)('0' + hundredths / 100);
    out[1] = '.';
    out[2] = (char)('0' + hundredths / 10 % 10);
    out[3] = (char)('0' + hundredths % 10);
}

void command_answer(uint8_t x, uint8_t y, char answer[COMMAND_ANSWER_BYTES]) {
    write_share(x, answer);
    answer[4] = ',';
    write_share(y, answer + 5);
    answer[9] = '\r';
    answer[10] = '\n';
}
