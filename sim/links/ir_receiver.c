/* A receiver as the IRremote library has it: a timer samples the pin, a long space ends the frame,
 * and that frame is held. Light from several emitters adds up. */
#include "ir_receiver.h"

#include <hal/hal.h>
#include <string.h>

#define TICK_US 50U

#define TIME_TO_TAKE_US                                                                            \
    5000U              /* that firmware gets for a frame, before the one that it overtook          \
                        */
#define MOST_BEAMS 32U /* in light that never pauses, earlier ones are forgotten */

typedef struct {
    uint64_t start_us, end_us;
} stretch_t;

static ir_beam_t *beam_at(const ir_receiver_t *receiver, guint number) {
    return &g_array_index(receiver->beams, ir_beam_t, number);
}

static void note(const ir_receiver_t *receiver, const ir_beam_t *beam, const char *loss) {
    const device_t *device = receiver->part.device;
    ir_bits_t bits = ir_frame_bits(&beam->frame);
    parcel_t parcel = {beam->origin, device->index, beam->number, bits.bytes, bits.size, 0};
    if (loss != NULL) {
        carrier_note_loss(receiver->carrier, &parcel, device->world->now_us, loss);
    } else {
        carrier_note_receive(receiver->carrier, &parcel, device->now_us);
    }
}

/* How many of the first beams hang together, and when the last of them ends. */
static guint find_burst(const ir_receiver_t *receiver, uint64_t *end_us) {
    guint count = 0;
    for (*end_us = beam_at(receiver, 0)->end_us;
         count < receiver->beams->len && beam_at(receiver, count)->start_us <= *end_us + IR_GAP_US;
         count++) {
        *end_us = MAX(*end_us, beam_at(receiver, count)->end_us);
    }
    return count;
}

static void watch_for_gap(ir_receiver_t *receiver) {
    uint64_t end_us = 0;
    if (receiver->beams->len > 0) {
        find_burst(receiver, &end_us);
        agenda_set(&receiver->carrier->world->agenda, &receiver->alarm, end_us + IR_GAP_US + 1,
                   RANK_MODEL);
    }
}

/* ---- Sampling */

/* The timer's count at that time. Of the ticks that fall while it is blind, one is made up for. */
static uint64_t ticks_at(const ir_receiver_t *receiver, uint64_t time_us) {
    uint64_t missed_us = 0;
    for (guint i = 0; i < receiver->blinds->len; i++) {
        stretch_t blind = g_array_index(receiver->blinds, stretch_t, i);
        uint64_t length_us = CLAMP(time_us, blind.start_us, blind.end_us) - blind.start_us;
        missed_us += length_us - MIN(length_us, TICK_US);
    }
    return (time_us - missed_us) / TICK_US;
}

static int compare_starts(const void *a, const void *b) {
    uint64_t left = ((const stretch_t *)a)->start_us;
    uint64_t right = ((const stretch_t *)b)->start_us;
    return (left > right) - (left < right);
}

/* In the timer's own time. */
static GArray *find_marks(const ir_receiver_t *receiver, guint count) {
    GArray *marks = g_array_sized_new(FALSE, FALSE, sizeof(stretch_t), IR_MOST_LENGTHS / 2);
    for (guint i = 0; i < count; i++) {
        const ir_frame_t *frame = &beam_at(receiver, i)->frame;
        uint64_t time_us = beam_at(receiver, i)->start_us;
        for (unsigned at = 0; at < frame->count; time_us += frame->lengths_us[at++]) {
            stretch_t mark = {ticks_at(receiver, time_us) * TICK_US,
                              ticks_at(receiver, time_us + frame->lengths_us[at]) * TICK_US};
            if (at % 2 == 0 && mark.end_us > mark.start_us) {
                g_array_append_val(marks, mark);
            }
        }
    }
    if (count > 1) {
        g_array_sort(marks, compare_starts);
    }
    return marks;
}

static void sample(const ir_receiver_t *receiver, guint count, ir_frame_t *frame) {
    g_autoptr(GArray) marks = find_marks(receiver, count);
    uint64_t edge_us = 0;
    frame->count = 0;
    for (guint i = 0; i < marks->len && frame->count + 2U <= HAL_IR_FRAME_MAX;) {
        stretch_t mark = g_array_index(marks, stretch_t, i);
        for (; i < marks->len && g_array_index(marks, stretch_t, i).start_us <= mark.end_us; i++) {
            mark.end_us = MAX(mark.end_us, g_array_index(marks, stretch_t, i).end_us);
        }
        if (frame->count > 0) {
            frame->lengths_us[frame->count++] = (uint16_t)(mark.start_us - edge_us);
        }
        frame->lengths_us[frame->count++] = (uint16_t)MIN(mark.end_us - mark.start_us, UINT16_MAX);
        edge_us = mark.end_us;
    }
}

/* Decoders allow a quarter either way. */
static bool is_like(const ir_frame_t *read, const ir_frame_t *sent) {
    bool is = read->count == MIN(sent->count, HAL_IR_FRAME_MAX - 1);
    for (unsigned i = 0; is && i < read->count; i++) {
        is = 4U * (unsigned)ABS(read->lengths_us[i] - sent->lengths_us[i]) <=
             MAX(sent->lengths_us[i], 4 * TICK_US);
    }
    return is;
}

static const char *find_harm(const ir_receiver_t *receiver, const ir_beam_t *beam) {
    if (is_like(&receiver->held.frame, &beam->frame)) {
        return NULL;
    }
    uint64_t ticks = ticks_at(receiver, beam->end_us) - ticks_at(receiver, beam->start_us);
    return ticks < beam->end_us / TICK_US - beam->start_us / TICK_US ? "interrupts off"
                                                                     : "too fast";
}

/* Returns why the first beam did not arrive as it was sent, or NULL. */
static const char *hold(ir_receiver_t *receiver, guint count) {
    device_t *device = receiver->part.device;
    const ir_beam_t *first = beam_at(receiver, 0);
    if (!device_is_running(device) || device->booted_us > first->start_us) {
        return device->power == POWER_CRASHED ? "receiver crashed" : "receiver off";
    }
    if (receiver->held.frame.count > 0 || receiver->listens_from_us > first->start_us) {
        return "receiver busy";
    }
    sample(receiver, count, &receiver->held.frame);
    const char *harm = count > 1 ? "collision" : find_harm(receiver, first);
    receiver->held.origin = harm == NULL ? first->origin : NO_DEVICE;
    receiver->held.number = first->number;
    if (receiver->held.frame.count > 0) {
        device_wake(device, HAL_WAKE_IR, device->world->now_us);
    }
    return harm;
}

static void end_frame(alarm_t *alarm) {
    ir_receiver_t *receiver = OWNER_OF(alarm, ir_receiver_t, alarm);
    uint64_t end_us = 0;
    guint count = find_burst(receiver, &end_us);
    const char *loss = hold(receiver, count);
    for (guint i = 0; loss != NULL && i < count; i++) {
        note(receiver, beam_at(receiver, i), loss);
    }
    g_array_remove_range(receiver->beams, 0, count);
    watch_for_gap(receiver);
}

static void insert(ir_receiver_t *receiver, const ir_beam_t *beam) {
    guint place = receiver->beams->len;
    while (place > 0 && beam_at(receiver, place - 1)->start_us > beam->start_us) {
        place--;
    }
    g_array_insert_vals(receiver->beams, place, beam, 1);
}

/* Those that it overtakes follow it, one after the other. */
static void release_overtaken(ir_receiver_t *receiver, const ir_beam_t *beam) {
    uint64_t end_us = beam->end_us;
    for (guint i = 0; i < receiver->beams->len;) {
        const ir_beam_t *other = beam_at(receiver, i);
        if (other->is_held_back && other->origin == beam->origin &&
            other->start_us > beam->start_us) {
            ir_beam_t released = *other;
            released.is_held_back = false;
            ir_beam_start_at(&released, end_us + IR_GAP_US + TIME_TO_TAKE_US);
            end_us = released.end_us;
            g_array_remove_index(receiver->beams, i);
            insert(receiver, &released);
        } else {
            i++;
        }
    }
}

void ir_receiver_light(ir_receiver_t *receiver, const ir_beam_t *beam) {
    uint64_t end_us = 0;
    if (receiver->beams->len >= MOST_BEAMS && find_burst(receiver, &end_us) > 2) {
        note(receiver, beam_at(receiver, 0), "collision");
        g_array_remove_index(receiver->beams, 0);
    }
    if (!beam->is_held_back) {
        release_overtaken(receiver, beam);
    }
    insert(receiver, beam);
    watch_for_gap(receiver);
}

/* ---- The firmware's side */

static void drop_held(ir_receiver_t *receiver, const char *reason) {
    if (receiver->held.frame.count > 0 && receiver->held.origin != NO_DEVICE) {
        note(receiver, &receiver->held, reason);
    }
    receiver->held.frame.count = 0;
}

static void lose_power(part_t *part) {
    drop_held((ir_receiver_t *)part, "receiver off");
}

void ir_receiver_init(ir_receiver_t *receiver, carrier_t *carrier) {
    receiver->carrier = carrier;
    receiver->beams = g_array_new(FALSE, FALSE, sizeof(ir_beam_t));
    receiver->blinds = g_array_new(FALSE, FALSE, sizeof(stretch_t));
    receiver->alarm.ring = end_frame;
    receiver->part.lose_power = lose_power;
}

void ir_receiver_release(ir_receiver_t *receiver) {
    g_array_unref(receiver->beams);
    g_array_unref(receiver->blinds);
}

uint8_t ir_receive(ir_receiver_t *receiver, void *lengths_us, uint8_t capacity) {
    uint8_t count = MIN(receiver->held.frame.count, capacity);
    if (count > 0) {
        memcpy(lengths_us, receiver->held.frame.lengths_us, count * sizeof(uint16_t));
        drop_held(receiver, NULL);
        receiver->listens_from_us = receiver->part.device->now_us;
    }
    return count;
}

void ir_listen(ir_receiver_t *receiver) {
    drop_held(receiver, "receiver busy");
    receiver->listens_from_us = receiver->part.device->now_us;
}

bool ir_is_busy(const ir_receiver_t *receiver) {
    return receiver->beams->len > 0 &&
           beam_at(receiver, 0)->start_us <= receiver->part.device->now_us;
}

void ir_blind(ir_receiver_t *receiver, uint64_t duration_us) {
    const device_t *device = receiver->part.device;
    uint64_t needed_us =
        MIN(device->world->now_us,
            receiver->beams->len > 0 ? beam_at(receiver, 0)->start_us : UINT64_MAX);
    guint old = 0;
    while (old < receiver->blinds->len &&
           g_array_index(receiver->blinds, stretch_t, old).end_us <= needed_us) {
        old++;
    }
    g_array_remove_range(receiver->blinds, 0, old);
    g_array_append_val(receiver->blinds,
                       ((stretch_t){device->now_us, device->now_us + duration_us}));
}

void ir_await(device_t *device) {
    for (const part_t *part = device->parts; part != NULL; part = part->next) {
        if (part->kind == PART_RECEIVER && ((const ir_receiver_t *)part)->held.frame.count > 0) {
            device_wake(device, HAL_WAKE_IR, device->now_us);
        }
    }
}
