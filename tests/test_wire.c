/* Seeded fuzzing of the wire's decoder, and of the world behind it. */
#include "support/program.h"

#include "engines/agent_link.h"
#include "links/radio.h"

#include <string.h>

typedef struct {
    GByteArray *bytes;
    uint32_t offset;
} tape_t;

static tape_t tape;
static agent_link_t agent;
static unsigned turn_ends[TURN_LOST + 1];

static bool read_tape(void *context, void *bytes, uint32_t size) {
    (void)context;
    if (size > tape.bytes->len - tape.offset) {
        return false;
    }
    memcpy(bytes, tape.bytes->data + tape.offset, size);
    tape.offset += size;
    return true;
}

static void write_tape(void *context, const void *bytes, uint32_t size) {
    (void)context;
    g_byte_array_append(tape.bytes, bytes, size);
}

static void write_nowhere(void *context, const void *bytes, uint32_t size) {
    (void)context;
    g_free(g_memdup2(bytes, size));
}

static bool has_more(void *context) {
    (void)context;
    return true;
}

static const wire_stream_t TAPE = {read_tape, write_tape, NULL};

static void a_message_reads_as_it_was_written_and_no_part_of_it_does(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 3000; seed++) {
        uint32_t numbers[WIRE_MOST_NUMBERS] = {0};
        uint8_t count = (uint8_t)(seed % (WIRE_MOST_NUMBERS + 1));
        for (uint8_t i = 0; i < count; i++) {
            numbers[i] = (uint32_t)(draw(seed, i) >> (32 + draw(seed, i) % 32));
        }
        tape = (tape_t){g_byte_array_new(), 0};
        wire_write(&TAPE, (uint8_t)seed, numbers, count, NULL, 0);
        wire_header_t header;
        assert_true(wire_read_header(&TAPE, &header));
        assert_int_equal(header.kind, (uint8_t)seed);
        assert_memory_equal(header.numbers, numbers, sizeof numbers);
        tape = (tape_t){g_byte_array_set_size(tape.bytes, (guint)(seed % tape.bytes->len)), 0};
        assert_false(wire_read_header(&TAPE, &header));
        g_byte_array_unref(tape.bytes);
    }
}

static void take_turn(alarm_t *alarm) {
    device_t *device = device_begin_turn(alarm);
    const char *trouble = NULL;
    turn_end_t end = agent_link_run_turn(&agent, device, &trouble);
    turn_ends[end]++;
    if (end == TURN_LOST) {
        device_note_crash(device, trouble);
    }
    device_end_turn(device, end);
}

static void do_nothing(device_t *device) {
    (void)device;
}

static void refuse_call(device_t *device, const char *reason) {
    (void)device;
    g_string_assign(agent.refusal, reason);
}

/* Nearly right messages get much further than noise does. */
static void record_nonsense(uint64_t seed) {
    static const uint8_t payload[700] = "probe";
    wire_write(&TAPE, WIRE_HELLO, (const uint32_t[]){0, WIRE_VERSION}, 2, NULL, 0);
    for (uint64_t i = 0; i < 40; i++) {
        uint64_t bits = draw(seed, i);
        uint32_t numbers[WIRE_CALL_NUMBERS] = {0};
        for (uint64_t n = WIRE_A; n < WIRE_CALL_NUMBERS; n++) {
            numbers[n] = (uint32_t)(draw(bits, n) >> (32 + MIN(draw(bits, n) % 64, 30)));
        }
        uint8_t call = (uint8_t)((WIRE_BEFORE_CALLS + 1 + bits % 20) | (bits >> 8 & WIRE_ASKS));
        wire_write(&TAPE, call, numbers, WIRE_CALL_NUMBERS, payload,
                   (uint32_t)(bits >> 16) % sizeof payload);
        numbers[WIRE_SPENT_US] = (uint32_t)(bits >> 32) % 510;
        numbers[WIRE_A] %= 100;
        wire_write(&TAPE, (uint8_t)(WIRE_RETURNED + (bits >> 48) % 3), numbers, WIRE_CALL_NUMBERS,
                   NULL, 0);
    }
    for (uint64_t i = 0; i < seed % 8; i++) {
        tape.bytes->data[draw(~seed, i) % tape.bytes->len] = (uint8_t)draw(seed + 1, i);
    }
}

static void whatever_an_agent_sends_its_device_stops_and_the_world_does_not(void **state) {
    (void)state;
    static const engine_t ENGINE = {take_turn, do_nothing, do_nothing, refuse_call,
                                    NULL,      NULL,       NULL};
    for (uint64_t seed = 0; seed < 12000; seed++) {
        tape = (tape_t){g_byte_array_new(), 0};
        record_nonsense(seed);
        agent_link_init(&agent, (wire_stream_t){read_tape, write_nowhere, NULL},
                        seed % 2 != 0 ? has_more : NULL);
        world_t *world = world_new(seed);
        radio_settings_t settings = radio_defaults((radio_profile_id_t)(seed % 3));
        radio_configure(radio_add(world), &settings);
        device_t *device = device_add(
            world, &(device_desc_t){.name = "d", .id = 1, .board = BOARDS, .loop_time_us = 100});
        device_set_engine(device, &ENGINE, NULL);
        device_power_on(device);
        world_run(world, 60000000);
        assert_true(!device_is_running(device) || device->waiting);
        world_free(world);
        agent_link_release(&agent);
        g_byte_array_unref(tape.bytes);
    }
    assert_true(turn_ends[TURN_RETURNED] > 500 && turn_ends[TURN_CRASHED] > 500 &&
                turn_ends[TURN_LOST] > 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_reads_as_it_was_written_and_no_part_of_it_does),
        cmocka_unit_test(whatever_an_agent_sends_its_device_stops_and_the_world_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
