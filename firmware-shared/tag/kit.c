#include "kit.h"

#ifdef TAG_NO_CRC
#define WITH_CRC false
#else
#define WITH_CRC true
#endif

#define BOUNCE_MS 10U

void kit_send(tag_message_t message) {
    uint16_t lengths_us[TAG_FRAME_MAX];
    hal_ir_send(EMITTER_PIN, lengths_us, tag_encode(message, WITH_CRC, lengths_us));
}

bool kit_receive(tag_message_t *message) {
    /* One more than a message has, so that a longer frame is not taken for one. */
    uint16_t lengths_us[TAG_FRAME_MAX + 1];
    uint8_t count = hal_ir_receive(RECEIVER_PIN, lengths_us, TAG_FRAME_MAX + 1);
    return tag_decode(lengths_us, count, WITH_CRC, message);
}

bool kit_was_pressed(uint8_t pin, bool *is_down) {
    if (hal_pin_read(pin) != *is_down) {
        return false;
    }
    *is_down = !*is_down;
    hal_delay_ms(BOUNCE_MS);
    return *is_down;
}

/* A value lies beside its complement, so neither new storage nor half a write passes for one. */
void kit_load(uint8_t slot, uint8_t most, uint8_t *value) {
    uint8_t bytes[2];
    if (hal_storage_read((uint16_t)(2 * slot), bytes, sizeof bytes) &&
        bytes[0] + bytes[1] == UINT8_MAX && bytes[0] <= most) {
        *value = bytes[0];
    }
}

void kit_store(uint8_t slot, uint8_t value) {
    const uint8_t bytes[2] = {value, (uint8_t)(UINT8_MAX - value)};
    hal_storage_write((uint16_t)(2 * slot), bytes, sizeof bytes);
}

kit_color_t kit_team_color(uint8_t team) {
    static const kit_color_t COLORS[] = {
        {{255, 0, 20}}, {{0, 90, 255}}, {{255, 190, 0}}, {{0, 220, 60}}};
    return COLORS[team % (sizeof COLORS / sizeof *COLORS)];
}
