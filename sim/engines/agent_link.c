#include "agent_link.h"

#include "calls/calls.h"
#include "calls/numbered.h"
#include "links/radio.h"

#include <stdlib.h>

#define MILLION UINT64_C(1000000)
#define LONGEST_STEADY_US 20000U
#define LIVE_WAIT_US (UINT32_MAX * UINT64_C(1000))
#define MOST_LIVE_MESSAGES 1000
#define NONSENSE "it sent something that the protocol does not allow"

void agent_link_init(agent_link_t *agent, wire_stream_t stream, bool (*has_more)(void *context)) {
    *agent = (agent_link_t){.stream = stream,
                            .has_more = has_more,
                            .refusal = g_string_new(NULL),
                            .in = g_byte_array_new(),
                            .out = g_byte_array_new()};
}

void agent_link_release(agent_link_t *agent) {
    g_string_free(agent->refusal, TRUE);
    g_byte_array_unref(agent->in);
    g_byte_array_unref(agent->out);
}

static void append_bytes(void *array, const void *bytes, uint32_t size) {
    g_byte_array_append(array, bytes, size);
}

/* Without a header, that a live turn has ended. */
static void trace_message(const agent_link_t *agent, const device_t *device,
                          const wire_header_t *header) {
    if (!agent->is_taped || !trace_wants(&device->world->trace, EVENT_AGENT)) {
        return;
    }
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    if (header != NULL) {
        wire_write(&(wire_stream_t){.write = append_bytes, .context = bytes}, header->kind,
                   header->numbers, WIRE_MOST_NUMBERS, agent->in->data, header->size);
    }
    TRACE(&device->world->trace, EVENT_AGENT, .time_us = device->world->now_us,
          .device = device->index, .data = bytes->data, .size = bytes->len);
}

/* The payload goes to `in`, with a zero after it. */
static bool receive(agent_link_t *agent, const device_t *device, wire_header_t *header) {
    const wire_stream_t *stream = &agent->stream;
    if (!wire_read_header(stream, header)) {
        return false;
    }
    g_byte_array_set_size(agent->in, header->size + 1);
    agent->in->data[header->size] = 0;
    if (header->size > 0 && !stream->read(stream->context, agent->in->data, header->size)) {
        return false;
    }
    trace_message(agent, device, header);
    return true;
}

static bool greet(agent_link_t *agent, const device_t *device, const char **trouble) {
    wire_header_t hello;
    if (!receive(agent, device, &hello) || hello.kind != WIRE_HELLO) {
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
        [WIRE_BOOT_LIVE_LOOP_US] = agent->has_more != NULL ? device->loop_time_us : 0,
        [WIRE_BOOT_REAL] = agent->real.abilities,
        [WIRE_BOOT_REAL_PINS_LOW] = (uint32_t)agent->real.pins,
        [WIRE_BOOT_REAL_PINS_HIGH] = (uint32_t)(agent->real.pins >> 32),
    };
    wire_write(&agent->stream, WIRE_BOOT, numbers, WIRE_BOOT_NUMBERS, NULL, 0);
    agent->greeted = true;
    agent->is_running_ahead = agent->has_gone_on = agent->is_in_pass = false;
    agent->was_waiting = false;
    agent->wake_on = 0;
    return true;
}

static void describe_inputs(const agent_link_t *agent, const device_t *device, uint32_t *numbers) {
    uint64_t pins = pins_levels(&device->pins);
    radio_outlook_t radio = radio_outlook(device->radio);
    numbers[WIRE_PINS_LOW] = (uint32_t)pins;
    numbers[WIRE_PINS_HIGH] = (uint32_t)(pins >> 32);
    /* What others have yet to send comes no sooner than the radio's latency, or after this turn. */
    uint64_t unsent_us =
        agent->start_us + CLAMP(radio.least_latency_us, DEVICE_SLICE_US, LONGEST_STEADY_US);
    numbers[WIRE_QUIET_US] =
        (uint32_t)(CLAMP(radio.first_arrival_us, agent->start_us, unsent_us) - agent->start_us);
    numbers[WIRE_SEND_ROOM] = radio.send_room;
    numbers[WIRE_SEND_SIZE] = radio.max_size;
}

/* How long the agent may go from pass to pass by itself. The world then takes those passes from the
 * stream, each at its own time, so the run is the same as if each had been granted. */
static uint32_t steady_time_us(const agent_link_t *agent, device_t *device) {
    const world_t *world = device->world;
    bool starts_pass = device->set_up && !agent->is_in_pass &&
                       device->pass_end_us == device->now_us + device->loop_time_us;
    if (!starts_pass || agent->is_watched || device->drift_ppm != 0 || device->has_own_inputs ||
        device->loop_time_us >= LONGEST_STEADY_US ||
        radio_outlook(device->radio).least_latency_us < DEVICE_SLICE_US) {
        return 0;
    }
    uint64_t until_us = MIN(world->steady_until_us, agenda_next_timer_us(&world->agenda));
    return (uint32_t)(CLAMP(until_us, device->now_us, device->now_us + LONGEST_STEADY_US) -
                      device->now_us);
}

static void grant(agent_link_t *agent, device_t *device) {
    uint64_t clock_us = device_clock_us(device);
    uint32_t steady_us = steady_time_us(agent, device);
    uint32_t numbers[WIRE_GRANT_NUMBERS] = {
        [WIRE_RESULT] = agent->was_waiting ? call_wait_result(device) : 0,
        [WIRE_GRANT_STEADY_US] = steady_us,
        [WIRE_GRANT_PASS_US] = steady_us > 0 ? device->loop_time_us : 0,
        [WIRE_GRANT_MILLIS] = (uint32_t)(clock_us / 1000),
        [WIRE_GRANT_MICROS] = (uint32_t)(clock_us % 1000),
        [WIRE_GRANT_DRIFT] = (uint32_t)((device->now_us - device->booted_us) *
                                        (uint64_t)abs(device->drift_ppm) % MILLION),
    };
    agent->start_us = device->now_us;
    agent->was_waiting = false;
    agent->is_in_pass = true;
    describe_inputs(agent, device, numbers);
    wire_write(&agent->stream, WIRE_GRANT, numbers, WIRE_GRANT_NUMBERS, NULL, 0);
}

/* False if there is no such call. */
static bool perform(agent_link_t *agent, device_t *device, const wire_header_t *header) {
    uint16_t capacity = (uint16_t)header->numbers[WIRE_CAPACITY];
    numbered_call_t call = {
        .number = header->kind & (uint8_t)~WIRE_ASKS,
        .a = header->numbers[WIRE_A],
        .b = header->numbers[WIRE_B],
        .in = agent->in->data,
        .size = header->size,
        .out = g_byte_array_set_size(agent->out, MAX(capacity, (guint)sizeof(hal_imu_t)))->data,
        .capacity = capacity};
    if (!call_numbered(device, &call)) {
        return false;
    }
    if ((header->kind & WIRE_ASKS) != 0 && agent->refusal->len == 0) {
        uint32_t numbers[WIRE_ANSWER_NUMBERS] = {
            [WIRE_RESULT] = call.result, [WIRE_ANSWER_EXTRA] = call.extra};
        if (agent->has_more == NULL) {
            numbers[WIRE_ANSWER_SPENT_US] = (uint32_t)(device->now_us - agent->start_us);
            describe_inputs(agent, device, numbers);
        }
        wire_write(&agent->stream, WIRE_ANSWER, numbers, WIRE_ANSWER_NUMBERS, call.out,
                   call.returned_size);
    }
    return true;
}

/* An agent that is still at the call can say where that is. */
static turn_end_t stop_for_refusal(agent_link_t *agent, device_t *device, bool is_at_call) {
    wire_header_t header;
    agent->is_running_ahead = !is_at_call;
    if (is_at_call) {
        wire_write(&agent->stream, WIRE_STOP, NULL, 0, NULL, 0);
        if (receive(agent, device, &header) && header.kind == WIRE_CRASHED) {
            g_string_append(agent->refusal, (const char *)agent->in->data);
        }
    }
    device_note_crash(device, agent->refusal->str);
    g_string_truncate(agent->refusal, 0);
    return TURN_CRASHED;
}

/* False if the message is not one that ends a turn. */
static bool ends_turn(agent_link_t *agent, device_t *device, const wire_header_t *header,
                      turn_end_t *end) {
    bool spent = device_slice_is_spent(device);
    if (header->kind == WIRE_RETURNED) {
        agent->has_gone_on = header->numbers[WIRE_A] == WIRE_GOES_ON;
        agent->is_in_pass = false;
        *end = TURN_RETURNED;
    } else if (header->kind == WIRE_SLICE_SPENT && spent) {
        *end = TURN_SLICE_SPENT;
    } else if (header->kind == WIRE_CRASHED) {
        device_note_crash(device, header->size > 0 ? (const char *)agent->in->data
                                                   : cause_in_words(header->numbers[WIRE_A]));
        *end = TURN_CRASHED;
    } else if (header->kind == WIRE_REBOOTS && !spent) {
        call_reboot(device);
        *end = TURN_REBOOTS;
    } else if (header->kind == WIRE_WAITS && !spent) {
        call_wait_numbered(device, header->numbers[WIRE_A], header->numbers[WIRE_B]);
        agent->was_waiting = true;
        *end = TURN_WAITS;
    } else {
        return false;
    }
    return true;
}

/* The agent keeps its own time, so its calls all happen now, and only an event ends its waits. */
static turn_end_t run_live_turn(agent_link_t *agent, device_t *device) {
    const wire_stream_t *stream = &agent->stream;
    if (agent->was_waiting && device->woke_by != WAKE_FOR_AGENT &&
        device->woke_by != HAL_WAKE_TIME) {
        const uint32_t numbers[] = {call_wait_result(device), agent->wait_number};
        wire_write(stream, WIRE_WAKE, numbers, G_N_ELEMENTS(numbers), NULL, 0);
        agent->wake_on = 0;
    }
    agent->was_waiting = false;
    agent->start_us = device->now_us;
    wire_header_t header;
    for (int taken = 0; taken < MOST_LIVE_MESSAGES && agent->has_more(stream->context); taken++) {
        turn_end_t end = TURN_LOST;
        if (!receive(agent, device, &header)) {
            return TURN_LOST;
        }
        /* These come in the middle of a wait too. */
        if (mirror_message(&agent->real, device, &header, agent->in->data)) {
            continue;
        }
        agent->wake_on = 0;
        if (header.kind == WIRE_RETURNED) {
            device->passes += 1 + (uint64_t)header.numbers[WIRE_B];
        } else if (header.kind == WIRE_WAITS) {
            agent->wake_on = (uint8_t)header.numbers[WIRE_B];
            agent->wait_number = header.numbers[WIRE_CAPACITY];
        } else if (ends_turn(agent, device, &header, &end) || !perform(agent, device, &header)) {
            return end;
        } else if (agent->refusal->len > 0) {
            return stop_for_refusal(agent, device, (header.kind & WIRE_ASKS) != 0);
        }
        device->now_us = agent->start_us;
    }
    trace_message(agent, device, NULL);
    call_wait(device, LIVE_WAIT_US, agent->wake_on | WAKE_FOR_AGENT);
    agent->was_waiting = true;
    return TURN_WAITS;
}

turn_end_t agent_link_run_turn(agent_link_t *agent, device_t *device, const char **trouble) {
    *trouble = NONSENSE;
    if (!agent->greeted && !greet(agent, device, trouble)) {
        return TURN_LOST;
    }
    if (agent->has_more != NULL) {
        return run_live_turn(agent, device);
    }
    if (agent->has_gone_on) {
        agent->start_us = device->now_us;
        agent->has_gone_on = false;
        agent->is_in_pass = true;
    } else {
        grant(agent, device);
    }
    wire_header_t header;
    while (receive(agent, device, &header)) {
        /* The calls that the agent answered itself have taken time, but only within the slice. */
        uint64_t time_us = agent->start_us + header.numbers[WIRE_SPENT_US];
        if (time_us > MAX(device->now_us, device->slice_end_us + device->call_us) ||
            (time_us < device->now_us && header.kind != WIRE_CRASHED)) {
            break;
        }
        device->now_us = MAX(device->now_us, time_us);
        time_us = device->now_us;
        turn_end_t end = TURN_LOST;
        if (ends_turn(agent, device, &header, &end)) {
            return end;
        }
        if (device_slice_is_spent(device) || !perform(agent, device, &header)) {
            break;
        }
        if (agent->refusal->len > 0) {
            device->now_us = time_us;
            return stop_for_refusal(agent, device, (header.kind & WIRE_ASKS) != 0);
        }
    }
    return TURN_LOST;
}
