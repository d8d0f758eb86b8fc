#include "wire.h"

#include <string.h>

#define MORE 0x80U
#define LONGEST_NUMBER 5U

/* Seven bits a byte, the lowest first. */
static void write_number(const wire_stream_t *stream, uint32_t number) {
    uint8_t bytes[LONGEST_NUMBER];
    uint8_t size = 0;
    for (; number >= MORE; number >>= 7) {
        bytes[size++] = (uint8_t)(number | MORE);
    }
    bytes[size++] = (uint8_t)number;
    stream->write(stream->context, bytes, size);
}

static bool read_number(const wire_stream_t *stream, uint32_t *number) {
    *number = 0;
    for (uint8_t shift = 0;; shift = (uint8_t)(shift + 7)) {
        uint8_t byte = 0;
        if (!stream->read(stream->context, &byte, 1) || (shift == 28 && byte > 0x0F)) {
            return false;
        }
        *number |= (uint32_t)(byte & ~MORE) << shift;
        if ((byte & MORE) == 0) {
            return true;
        }
    }
}

void wire_write(const wire_stream_t *stream, uint8_t kind, const uint32_t *numbers, uint8_t count,
                const void *payload, uint32_t size) {
    while (count > 0 && numbers[count - 1] == 0) {
        count--;
    }
    const uint8_t start[] = {kind, count};
    stream->write(stream->context, start, sizeof start);
    for (uint8_t i = 0; i < count; i++) {
        write_number(stream, numbers[i]);
    }
    write_number(stream, size);
    if (size > 0) {
        stream->write(stream->context, payload, size);
    }
}

bool wire_read_header(const wire_stream_t *stream, wire_header_t *header) {
    uint8_t start[2];
    memset(header, 0, sizeof *header);
    if (!stream->read(stream->context, start, sizeof start) || start[1] > WIRE_MOST_NUMBERS) {
        return false;
    }
    header->kind = start[0];
    for (uint8_t i = 0; i < start[1]; i++) {
        if (!read_number(stream, &header->numbers[i])) {
            return false;
        }
    }
    return read_number(stream, &header->size) && header->size <= WIRE_LARGEST_PAYLOAD;
}
