/* One end of a serial line. It hears the bytes as they are, and then cut into frames with right
 * checks, each after a byte with its length. */
#include "support/fuzz.h"

#include "wire/frames.h"

static void put_to_other_end(void *other, uint8_t byte) {
    g_assert_true(frames_hear(other, byte) != FRAME_DAMAGED);
}

/* It echoes what it takes, as far as there is room, so both windows fill. */
static void hear(frames_t *frames, uint8_t byte) {
    if (frames_hear(frames, byte) == FRAME_CALL) {
        frames_signal(frames, FRAME_CALLED, frames_session(frames));
        frames_open(frames);
    }
    while (frames_has_more(frames) && frames_write(frames, byte)) {
        frames_take(frames);
    }
    frames_flush(frames);
    g_assert_true((uint8_t)(frames->received - frames->taken) <= FRAMES_WINDOW);
    g_assert_true((uint8_t)(frames->written - frames->acked) <= FRAMES_WINDOW);
}

static void hear_escaped(frames_t *frames, uint8_t byte) {
    if (byte == 0xC0 || byte == 0xDB) {
        hear(frames, 0xDB);
    }
    hear(frames, byte == 0xC0 ? 0xDC : byte == 0xDB ? 0xDD : byte);
}

static void hear_frame(frames_t *frames, const uint8_t *bytes, size_t size) {
    uint32_t check = UINT32_MAX;
    hear(frames, 0xC0);
    for (size_t i = 0; i < size; i++) {
        check ^= (uint32_t)bytes[i] << 24;
        for (int bit = 0; bit < 8; bit++) {
            check = check << 1 ^ (check >> 31) * 0xAF;
        }
        hear_escaped(frames, bytes[i]);
    }
    for (int shift = 24; shift >= 0; shift -= 8) {
        hear_escaped(frames, (uint8_t) ~(check >> shift));
    }
    g_assert_true(frames->check == 0x3C56);
    hear(frames, 0xC0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    frames_t other = {0};
    frames_t frames = {.put = put_to_other_end, .context = &other};
    frames_open(&frames);
    for (size_t at = 0; at < size; at++) {
        hear(&frames, data[at]);
    }
    hear(&frames, 0xC0);
    for (size_t at = 0; at < size; at += 1U + data[at]) {
        hear_frame(&frames, data + at + 1, MIN(data[at], size - at - 1));
    }
    return 0;
}

void fuzz_add_seeds(GPtrArray *seeds) {
    GByteArray *seed = g_byte_array_new();
    for (uint8_t i = 0; i < 12; i++) {
        const uint8_t frame[4 + FRAMES_PAYLOAD] = {sizeof frame - 1,
                                                   i < 8 ? FRAME_DATA : i - 6,
                                                   (uint8_t)(i * FRAMES_PAYLOAD),
                                                   i,
                                                   0xC0,
                                                   0xDB};
        g_byte_array_append(seed, frame, sizeof frame);
    }
    g_ptr_array_add(seeds, g_byte_array_free_to_bytes(seed));
}
