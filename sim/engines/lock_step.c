#include "lock_step.h"

#include "calls/calls.h"
#include "links/radio.h"

#include <stdlib.h>

#define MILLION UINT64_C(1000000)
#define NONSENSE "it sent something that the protocol does not allow"

void lock_step_init(lock_step_t *lock_step, wire_stream_t stream) {
    *lock_step = (lock_step_t){.stream = stream,
                               .refusal = g_string_new(NULL),
                               .in = g_byte_array_new(),
                               .out = g_byte_array_new()};
}

void lock_step_release(lock_step_t *lock_step) {
    g_string_free(lock_step->refusal, TRUE);
    g_byte_array_unref(lock_step->in);
    g_byte_array_unref(lock_step->out);
}

/* The payload goes to `in`, with a zero after it. */
static bool receive(lock_step_t *lock_step, wire_header_t *header) {
    const wire_stream_t *stream = &lock_step->stream;
    if (!wire_read_header(stream, header)) {
        return false;
    }
    g_byte_array_set_size(lock_step->in, header->size + 1);
    lock_step->in->data[header->size] = 0;
    return header->size == 0 || stream->read(stream->context, lock_step->in->data, header->size);
}

static bool greet(lock_step_t *lock_step, const device_t *device, const char **trouble) {
    wire_header_t hello;
    if (!receive(lock_step, &hello) || hello.kind != WIRE_HELLO) {
        return false;
    }
    if (hello.numbers[WIRE_A] != WIRE_VERSION) {
        *trouble = "its agent speaks another version of the protocol";
        return false;
    }
    const board_costs_t *costs = &device->board->costs;
    const uint32_t numbers[WIRE_BOOT_NUMBERS] = {
        [WIRE_BOOT_ID] = device->id,
        [WIRE_BOOT_SLICE_US] = DEVICE_SLICE_US,
        [WIRE_BOOT_CALL_US] = costs->call_us,
        [WIRE_BOOT_PIXEL_US] = costs->pixel_us,
        [WIRE_BOOT_SEND_US] = costs->radio_send_us,
        [WIRE_BOOT_LOG_US] = costs->log_us,
        [WIRE_BOOT_DRIFT_PPM] = (uint32_t)abs(device->drift_ppm),
        [WIRE_BOOT_IS_SLOW] = device->drift_ppm < 0,
    };
    wire_write(&lock_step->stream, WIRE_BOOT, numbers, WIRE_BOOT_NUMBERS, NULL, 0);
    lock_step->greeted = true;
    lock_step->is_running_ahead = false;
    lock_step->was_waiting = false;
    return true;
}

static void describe_inputs(const lock_step_t *lock_step, const device_t *device,
                            uint32_t *numbers) {
    uint64_t pins = pins_levels(&device->pins);
    radio_outlook_t radio = radio_outlook(device->radio);
    numbers[WIRE_PINS_LOW] = (uint32_t)pins;
    numbers[WIRE_PINS_HIGH] = (uint32_t)(pins >> 32);
    numbers[WIRE_QUIET_US] =
        (uint32_t)(CLAMP(radio.first_arrival_us, lock_step->start_us, device->slice_end_us) -
                   lock_step->start_us);
    numbers[WIRE_SEND_ROOM] = radio.send_room;
    numbers[WIRE_SEND_SIZE] = radio.max_size;
}

static void grant(lock_step_t *lock_step, device_t *device) {
    uint64_t clock_us = device_clock_us(device);
    uint32_t numbers[WIRE_GRANT_NUMBERS] = {
        [WIRE_RESULT] = lock_step->was_waiting ? call_wait_result(device) : 0,
        [WIRE_GRANT_MILLIS] = (uint32_t)(clock_us / 1000),
        [WIRE_GRANT_MICROS] = (uint32_t)(clock_us % 1000),
        [WIRE_GRANT_DRIFT] = (uint32_t)((device->now_us - device->booted_us) *
                                        (uint64_t)abs(device->drift_ppm) % MILLION),
    };
    lock_step->start_us = device->now_us;
    lock_step->was_waiting = false;
    describe_inputs(lock_step, device, numbers);
    wire_write(&lock_step->stream, WIRE_GRANT, numbers, WIRE_GRANT_NUMBERS, NULL, 0);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the lists bring their own
#define CASE_VOID(name, parameters, arguments, sent, cost, received)                               \
    case WIRE_CALL_##name:                                                                         \
        call_##name received;                                                                      \
        break;
#define CASE_KNOWN(type, name, parameters, arguments, received, returned)                          \
    case WIRE_CALL_##name:                                                                         \
        result = call_##name received;                                                             \
        returned_size = returned;                                                                  \
        break;
#define CASE_VALUE(type, name, parameters, arguments, sent, received, returned)                    \
    CASE_KNOWN(type, name, parameters, arguments, received, returned)
// NOLINTEND(bugprone-macro-parentheses)

/* False if there is no such call. */
static bool perform(lock_step_t *lock_step, device_t *device, const wire_header_t *header) {
    uint32_t a = header->numbers[WIRE_A];
    uint32_t b = header->numbers[WIRE_B];
    uint32_t size = header->size;
    uint16_t capacity = (uint16_t)header->numbers[WIRE_CAPACITY];
    const void *in = lock_step->in->data;
    void *out =
        g_byte_array_set_size(lock_step->out, MAX(capacity, (guint)sizeof(hal_imu_t)))->data;
    uint32_t result = 0;
    uint32_t extra = 0;
    uint32_t returned_size = 0;
    switch (header->kind & ~WIRE_ASKS) {
        HAL_CALLS(CASE_VOID, CASE_VALUE, CASE_KNOWN)
    default:
        return false;
    }
    if ((header->kind & WIRE_ASKS) != 0 && lock_step->refusal->len == 0) {
        uint32_t numbers[WIRE_ANSWER_NUMBERS] = {
            [WIRE_RESULT] = result,
            [WIRE_ANSWER_EXTRA] = extra,
            [WIRE_ANSWER_SPENT_US] = (uint32_t)(device->now_us - lock_step->start_us),
        };
        describe_inputs(lock_step, device, numbers);
        wire_write(&lock_step->stream, WIRE_ANSWER, numbers, WIRE_ANSWER_NUMBERS, out,
                   returned_size);
    }
    return true;
}

/* An agent that is still at the call can say where that is. */
static turn_end_t stop_for_refusal(lock_step_t *lock_step, device_t *device, bool is_at_call) {
    wire_header_t header;
    lock_step->is_running_ahead = !is_at_call;
    if (is_at_call) {
        wire_write(&lock_step->stream, WIRE_STOP, NULL, 0, NULL, 0);
        if (receive(lock_step, &header) && header.kind == WIRE_CRASHED) {
            g_string_append(lock_step->refusal, (const char *)lock_step->in->data);
        }
    }
    device_note_crash(device, lock_step->refusal->str);
    g_string_truncate(lock_step->refusal, 0);
    return TURN_CRASHED;
}

/* False if the message is not one that ends a turn. */
static bool ends_turn(lock_step_t *lock_step, device_t *device, const wire_header_t *header,
                      turn_end_t *end) {
    bool spent = device_slice_is_spent(device);
    if (header->kind == WIRE_RETURNED) {
        *end = TURN_RETURNED;
    } else if (header->kind == WIRE_SLICE_SPENT && spent) {
        *end = TURN_SLICE_SPENT;
    } else if (header->kind == WIRE_CRASHED) {
        device_note_crash(device, (const char *)lock_step->in->data);
        *end = TURN_CRASHED;
    } else if (header->kind == WIRE_REBOOTS && !spent) {
        call_reboot(device);
        *end = TURN_REBOOTS;
    } else if (header->kind == WIRE_WAITS && !spent) {
        uint64_t unit_us = (header->numbers[WIRE_B] & WIRE_IN_MS) != 0 ? 1000 : 1;
        call_wait(device, header->numbers[WIRE_A] * unit_us, (uint8_t)header->numbers[WIRE_B]);
        lock_step->was_waiting = true;
        *end = TURN_WAITS;
    } else {
        return false;
    }
    return true;
}

turn_end_t lock_step_run_turn(lock_step_t *lock_step, device_t *device, const char **trouble) {
    *trouble = NONSENSE;
    if (!lock_step->greeted && !greet(lock_step, device, trouble)) {
        return TURN_LOST;
    }
    grant(lock_step, device);
    wire_header_t header;
    while (receive(lock_step, &header)) {
        /* The calls that the agent answered itself have taken time, but only within the slice. */
        uint64_t time_us = lock_step->start_us + header.numbers[WIRE_SPENT_US];
        if (time_us > MAX(device->now_us, device->slice_end_us + device->call_us) ||
            (time_us < device->now_us && header.kind != WIRE_CRASHED)) {
            break;
        }
        device->now_us = MAX(device->now_us, time_us);
        time_us = device->now_us;
        turn_end_t end = TURN_LOST;
        if (ends_turn(lock_step, device, &header, &end)) {
            return end;
        }
        if (device_slice_is_spent(device) || !perform(lock_step, device, &header)) {
            break;
        }
        if (lock_step->refusal->len > 0) {
            device->now_us = time_us;
            return stop_for_refusal(lock_step, device, (header.kind & WIRE_ASKS) != 0);
        }
    }
    return TURN_LOST;
}
