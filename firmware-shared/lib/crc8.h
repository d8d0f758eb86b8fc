/* CRC-8 with the polynomial 0x07, from 0xFF. */
#ifndef CRC8_H
#define CRC8_H

#include <stdint.h>

static inline uint8_t crc8(const uint8_t *bytes, uint8_t size) {
    uint8_t crc = 0xFF;
    for (uint8_t i = 0; i < size; i++) {
        crc ^= bytes[i];
        for (uint8_t bit = 0; bit < 8; bit++) {
            crc = (uint8_t)(crc << 1 ^ ((crc & 0x80) != 0 ? 0x07 : 0));
        }
    }
    return crc;
}

#endif
