#include "real_infrared.h"

#include "infrared.h"

#include <string.h>

void real_infrared_start(world_t *world) {
    if (pairing_of(world, LINK_INFRARED) == NULL) {
        pairing_add(world, LINK_INFRARED, &infrared_of(world)->counts);
    }
}

static bool has_real_receiver(const device_t *device) {
    const part_t *part = device->parts;
    while (part != NULL && !(part->kind == PART_RECEIVER && part->is_real)) {
        part = part->next;
    }
    return part != NULL;
}

static ir_frame_t frame_of(const void *lengths_us, uint8_t count) {
    ir_frame_t frame = {.count = count};
    memcpy(frame.lengths_us, lengths_us, count * sizeof *frame.lengths_us);
    return frame;
}

/* A long space parts what was sent into frames, as a receiver gets them. */
void real_infrared_note_send(const part_t *emitter, uint32_t clock_us, const void *lengths_us,
                             uint8_t count) {
    const device_t *device = emitter->device;
    pairing_t *pairing = pairing_of(device->world, LINK_INFRARED);
    ir_frame_t all = frame_of(lengths_us, count);
    int64_t time_us = pairing_time(pairing, device, clock_us) - (int64_t)ir_frame_length_us(&all);
    for (unsigned first = 0, end = 0; first < count; first = end + 1) {
        for (end = first + 1; end + 1 < count && all.lengths_us[end] <= IR_GAP_US;) {
            end += 2;
        }
        ir_frame_t frame = frame_of(all.lengths_us + first, (uint8_t)(end - first));
        ir_bits_t bits = ir_frame_bits(&frame);
        pairing_note_send(
            pairing, &(report_t){device, NULL, time_us, bits.bytes, bits.size, emitter->number},
            has_real_receiver);
        time_us += (int64_t)ir_frame_length_us(&frame) + (end < count ? all.lengths_us[end] : 0);
    }
}

void real_infrared_note_receive(const part_t *receiver, uint32_t clock_us, const void *lengths_us,
                                uint8_t count) {
    const device_t *device = receiver->device;
    pairing_t *pairing = pairing_of(device->world, LINK_INFRARED);
    ir_frame_t frame = frame_of(lengths_us, count);
    ir_bits_t bits = ir_frame_bits(&frame);
    pairing_note_receive(pairing, &(report_t){device, NULL, pairing_time(pairing, device, clock_us),
                                              bits.bytes, bits.size, 0});
}
