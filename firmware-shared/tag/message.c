#include "message.h"

#include "../lib/crc8.h"

#define HEADER_MARK_US 8960U
#define HEADER_SPACE_US 4480U
#define SHORT_US 560U /* each bit's mark, and the space of a zero */
#define LONG_US 1680U
/* Beyond the usual quarter: a receiver stretches marks, and its timer ticks every 50 us. */
#define SLACK_US 60U
#define BODY_BYTES 4U

static uint8_t bit_count(bool with_crc) {
    return with_crc ? 8U * (BODY_BYTES + 1U) : 8U * BODY_BYTES;
}

uint8_t tag_encode(tag_message_t message, bool with_crc, uint16_t lengths_us[TAG_FRAME_MAX]) {
    uint8_t bytes[BODY_BYTES + 1] = {message.sender, message.command, message.data[0],
                                     message.data[1], 0};
    bytes[BODY_BYTES] = crc8(bytes, BODY_BYTES);
    uint8_t count = 0;
    lengths_us[count++] = HEADER_MARK_US;
    lengths_us[count++] = HEADER_SPACE_US;
    for (uint8_t bit = 0; bit < bit_count(with_crc); bit++) {
        lengths_us[count++] = SHORT_US;
        lengths_us[count++] = (bytes[bit / 8] >> bit % 8 & 1) != 0 ? LONG_US : SHORT_US;
    }
    lengths_us[count++] = SHORT_US;
    return count;
}

static bool is_about(uint16_t length_us, uint16_t wanted_us) {
    uint16_t error_us =
        (uint16_t)(length_us > wanted_us ? length_us - wanted_us : wanted_us - length_us);
    return error_us <= wanted_us / 4U + SLACK_US;
}

bool tag_decode(const uint16_t *lengths_us, uint8_t count, bool with_crc, tag_message_t *message) {
    if (count != 2 * bit_count(with_crc) + 3 || !is_about(lengths_us[0], HEADER_MARK_US) ||
        !is_about(lengths_us[1], HEADER_SPACE_US) || !is_about(lengths_us[count - 1], SHORT_US)) {
        return false;
    }
    uint8_t bytes[BODY_BYTES + 1] = {0};
    for (uint8_t bit = 0; bit < bit_count(with_crc); bit++) {
        uint16_t mark_us = lengths_us[2 + 2 * bit];
        uint16_t space_us = lengths_us[3 + 2 * bit];
        bool is_one = is_about(space_us, LONG_US);
        if (!is_about(mark_us, SHORT_US) || (!is_one && !is_about(space_us, SHORT_US))) {
            return false;
        }
        bytes[bit / 8] = (uint8_t)(bytes[bit / 8] | is_one << bit % 8);
    }
    *message = (tag_message_t){bytes[0], bytes[1], {bytes[2], bytes[3]}};
    return !with_crc || bytes[BODY_BYTES] == crc8(bytes, BODY_BYTES);
}
