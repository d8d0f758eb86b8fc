/* Numbers in packets and storage: low byte first, whatever the processor. */
#ifndef BYTES_H
#define BYTES_H

#include <stdint.h>

static inline void bytes_put_u16(uint8_t *bytes, uint16_t value) {
    bytes[0] = (uint8_t)value;
    bytes[1] = (uint8_t)(value >> 8);
}

static inline void bytes_put_u32(uint8_t *bytes, uint32_t value) {
    bytes_put_u16(bytes, (uint16_t)value);
    bytes_put_u16(bytes + 2, (uint16_t)(value >> 16));
}

static inline uint16_t bytes_get_u16(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] | (uint16_t)bytes[1] << 8);
}

static inline uint32_t bytes_get_u32(const uint8_t *bytes) {
    return bytes_get_u16(bytes) | (uint32_t)bytes_get_u16(bytes + 2) << 16;
}

#endif
