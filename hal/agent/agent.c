#include "agent.h"

#include "probe_memory.h"

#include <string.h>

#define MILLION UINT32_C(1000000)
#define PASS_REPORT_US 10000U /* live, quick passes would otherwise fill a serial line */

static struct { uint16_t slice_us, call_us, pixel_us, send_us, log_us; } costs;

static struct {
    uint32_t id;
    uint16_t drift_ppm;
    bool is_slow;
} device;

/* The clock when the turn began, and the inputs as the world last gave them. */
static struct {
    uint32_t spent_us;
    uint32_t millis, drift;
    uint16_t micros;
    uint8_t pins[HAL_PIN_COUNT / 8], stale_pins[HAL_PIN_COUNT / 8];
    uint16_t quiet_us;           /* nothing can be received before this much is spent */
    uint16_t steady_us, pass_us; /* passes that start within steady_us need no grant */
    uint16_t send_size;
    uint8_t send_room;
} turn;

/* By its own clock, the agent asks for every input, and times its own waits. */
static struct {
    uint32_t loop_us; /* 0 in lock-step */
    uint32_t booted_ms, booted_us;
    uint32_t sent_us;   /* when what was held back last left */
    uint32_t waited_us; /* in this pass */
    uint16_t wait_number;
    uint8_t woken_by;
} live;

static volatile bool has_progressed;

#if AGENT_HAS_BOARD
agent_real_t agent_real;
#endif

static void note_progress(void) {
    has_progressed = true;
}

/* ---- Messages */

static void check_pointer(const void *pointer) {
    if (pointer == NULL) {
        port_leave(WIRE_NULL_POINTER);
    }
}

static void send(uint8_t kind, uint32_t a, uint32_t b, const void *data, uint32_t size,
                 uint16_t capacity) {
    /* A bad pointer must fault before the message has begun. On many chips a null one would not. */
    if (size > 0) {
        check_pointer(data);
        (void)((const volatile uint8_t *)data)[0];
        (void)((const volatile uint8_t *)data)[size - 1];
    }
    const uint32_t numbers[WIRE_CALL_NUMBERS] = {turn.spent_us, a, b, capacity};
    wire_write(&PORT_STREAM, kind, numbers, WIRE_CALL_NUMBERS, data, size);
}

static void receive(wire_header_t *header, void *out, uint16_t capacity) {
    if (!wire_read_header(&PORT_STREAM, header) || header->size > capacity ||
        (header->size > 0 && !PORT_STREAM.read(PORT_STREAM.context, out, header->size))) {
        port_leave(0);
    }
    if (header->kind >= WIRE_STOP) {
        port_leave(header->kind <= WIRE_QUIT ? header->kind : 0);
    }
    /* One that came too late for its wait matters only for a pin, whose change is reported once. */
    if (header->kind == WIRE_WAKE &&
        (header->numbers[1] == live.wait_number || header->numbers[0] == HAL_WAKE_PIN)) {
        live.woken_by |= (uint8_t)header->numbers[0];
    }
}

static void expect(uint8_t kind, wire_header_t *header, void *out, uint16_t capacity) {
    do {
        receive(header, out, capacity);
    } while (header->kind == WIRE_WAKE);
    if (header->kind != kind) {
        port_leave(0);
    }
}

/* From two numbers, the low one first. */
static void unpack_pins(uint8_t *pins, const uint32_t *numbers) {
    uint32_t bits = 0;
    for (uint8_t i = 0; i < HAL_PIN_COUNT / 8; i++, bits >>= 8) {
        bits = i % 4 == 0 ? *numbers++ : bits;
        pins[i] = (uint8_t)bits;
    }
}

static void take_inputs(const uint32_t *numbers) {
    if (live.loop_us != 0) {
        return;
    }
    unpack_pins(turn.pins, numbers + WIRE_PINS_LOW);
    memset(turn.stale_pins, 0, sizeof turn.stale_pins);
    turn.quiet_us = (uint16_t)numbers[WIRE_QUIET_US];
    turn.send_room = (uint8_t)numbers[WIRE_SEND_ROOM];
    turn.send_size = (uint16_t)numbers[WIRE_SEND_SIZE];
}

static uint8_t await_grant(void) {
    wire_header_t grant;
    expect(WIRE_GRANT, &grant, NULL, 0);
    take_inputs(grant.numbers);
    turn.spent_us = 0;
    turn.millis = grant.numbers[WIRE_GRANT_MILLIS];
    turn.micros = (uint16_t)grant.numbers[WIRE_GRANT_MICROS];
    turn.drift = grant.numbers[WIRE_GRANT_DRIFT];
    turn.steady_us = (uint16_t)grant.numbers[WIRE_GRANT_STEADY_US];
    turn.pass_us = (uint16_t)grant.numbers[WIRE_GRANT_PASS_US];
    return (uint8_t)grant.numbers[WIRE_RESULT];
}

static uint8_t end_turn(uint8_t kind, uint32_t a, uint32_t b) {
    send(kind, a, b, NULL, 0, 0);
    return await_grant();
}

static uint8_t wait_live(uint32_t duration_us, uint8_t wake_on) {
    uint32_t start_us = port_micros();
    uint32_t passed_us = 0;
    wire_header_t header;
    do {
        note_progress();
        if ((live.woken_by & wake_on) == 0 && port_await(duration_us - passed_us)) {
            receive(&header, NULL, 0);
        }
        live.sent_us = port_micros();
        passed_us = live.sent_us - start_us;
    } while ((live.woken_by & wake_on) == 0 && passed_us < duration_us);
    live.waited_us += passed_us;
    uint8_t woken_by = live.woken_by & wake_on;
    woken_by = (woken_by & HAL_WAKE_PIN) != 0 ? HAL_WAKE_PIN : woken_by;
    live.woken_by &= (uint8_t)~woken_by;
    return woken_by;
}

/* ---- Calls */

static void spend(uint32_t extra_us) {
    turn.spent_us += costs.call_us + extra_us;
}

static void begin_call(void) {
    note_progress();
    if (live.loop_us != 0) {
        turn.spent_us = 0;
        if (port_micros() - live.sent_us >= costs.slice_us) {
            wait_live(0, 0);
        }
    } else if (turn.spent_us >= costs.slice_us) {
        end_turn(WIRE_SLICE_SPENT, 0, 0);
    }
}

static uint32_t await_answer(void *out, uint16_t capacity, uint32_t *extra) {
    wire_header_t answer;
    expect(WIRE_ANSWER, &answer, out, capacity);
    take_inputs(answer.numbers);
    turn.spent_us = answer.numbers[WIRE_ANSWER_SPENT_US];
    /* The second result is an id, and no device has the id 0. */
    if (extra != NULL && answer.numbers[WIRE_ANSWER_EXTRA] != 0) {
        *extra = answer.numbers[WIRE_ANSWER_EXTRA];
    }
    return answer.numbers[WIRE_RESULT];
}

static uint32_t ask(uint8_t call, uint32_t a, const void *data, uint32_t size, void *out,
                    uint16_t capacity) {
    if (capacity > 0) {
        check_pointer(out);
    }
    send(call | WIRE_ASKS, a, 0, data, size, capacity);
    return await_answer(out, capacity, NULL);
}

static void tell(uint8_t call, uint32_t extra_us, uint16_t pin, uint32_t number, const void *data,
                 uint32_t size) {
    if (pin < HAL_PIN_COUNT) {
        turn.stale_pins[pin / 8] = (uint8_t)(turn.stale_pins[pin / 8] | 1U << pin % 8);
    } else if (pin != WIRE_NO_PIN) {
        /* The world refuses this, and should do so while the firmware is still at the call. */
        ask(call, pin, NULL, 0, NULL, 0);
    }
    send(call, pin == WIRE_NO_PIN ? 0 : pin, number, data, size, 0);
    spend(extra_us);
}

static uint32_t text_size(const char *text) {
    check_pointer(text);
    uint16_t size = 0;
    while (size < WIRE_LONGEST_TEXT && text[size] != '\0') {
        size++;
    }
    return size;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the lists bring their own
#define SPREAD(...) __VA_ARGS__
#define DEFINE_VOID(name, parameters, arguments, sent, cost, received)                             \
    void AGENT_CALL(name) parameters {                                                             \
        begin_call();                                                                              \
        tell(WIRE_CALL_##name, cost, SPREAD sent);                                                 \
    }
#define DEFINE_VALUE(type, name, parameters, arguments, sent, received, returned)                  \
    type AGENT_CALL(name) parameters {                                                             \
        begin_call();                                                                              \
        return (type)ask(WIRE_CALL_##name, SPREAD sent);                                           \
    }
#define WRITTEN_BELOW(...)
// NOLINTEND(bugprone-macro-parentheses)

HAL_CALLS(DEFINE_VOID, DEFINE_VALUE, WRITTEN_BELOW, WRITTEN_BELOW)

/* Microseconds past turn.millis. */
static uint16_t read_clock(void) {
    begin_call();
    uint32_t drifted_us = (turn.drift + turn.spent_us * device.drift_ppm) / MILLION;
    uint32_t past_us = turn.micros + turn.spent_us;
    spend(0);
    return (uint16_t)(device.is_slow ? past_us - drifted_us : past_us + drifted_us);
}

uint32_t AGENT_CALL(millis)(void) {
    uint16_t past_us = read_clock();
    return live.loop_us != 0 ? port_millis() - live.booted_ms : turn.millis + past_us / 1000U;
}

uint32_t AGENT_CALL(micros)(void) {
    uint16_t past_us = read_clock();
    return live.loop_us != 0 ? port_micros() - live.booted_us : turn.millis * 1000 + past_us;
}

uint32_t AGENT_CALL(device_id)(void) {
    begin_call();
    spend(0);
    return device.id;
}

bool AGENT_CALL(pin_read)(uint8_t pin) {
    begin_call();
    if (live.loop_us != 0 || pin >= HAL_PIN_COUNT ||
        (turn.stale_pins[pin / 8] >> pin % 8 & 1) != 0) {
        return ask(WIRE_CALL_pin_read, pin, NULL, 0, NULL, 0) != 0;
    }
    spend(0);
    return (turn.pins[pin / 8] >> pin % 8 & 1) != 0;
}

bool AGENT_CALL(radio_broadcast)(const void *data, uint16_t size) {
    begin_call();
    if (turn.send_room == 0 || size == 0 || size > turn.send_size) {
        return ask(WIRE_CALL_radio_broadcast, 0, data, size, NULL, 0) != 0;
    }
    turn.send_room--;
    tell(WIRE_CALL_radio_broadcast, costs.send_us, WIRE_NO_PIN, 0, data, size);
    return true;
}

uint16_t AGENT_CALL(radio_receive)(void *data, uint16_t capacity, uint32_t *from) {
    begin_call();
    if (capacity > 0) {
        check_pointer(data);
    }
    if (turn.spent_us < turn.quiet_us) {
        /* The world still hears of it, because the call services a mesh. */
        tell(WIRE_CALL_radio_receive, 0, WIRE_NO_PIN, 0, NULL, 0);
        return 0;
    }
    send(WIRE_CALL_radio_receive | WIRE_ASKS, 0, 0, NULL, 0, capacity);
    return (uint16_t)await_answer(data, capacity, from);
}

void AGENT_CALL(probe)(const char *name, int32_t value) {
    begin_call();
    check_pointer(name);
    if (probe_memory_note(name, value)) {
        send(WIRE_CALL_probe, 0, (uint32_t)value, name, text_size(name), 0);
    }
    spend(0);
}

/* ---- Calls that end the turn */

uint8_t AGENT_CALL(sleep_ms)(uint32_t ms, uint8_t wake_on) {
    begin_call();
    if (live.loop_us == 0) {
        return end_turn(WIRE_WAITS, ms, wake_on | (uint32_t)WIRE_IN_MS);
    }
    live.woken_by &= HAL_WAKE_PIN;
    send(WIRE_WAITS, 0, wake_on, NULL, 0, ++live.wait_number);
    uint8_t woken_by = HAL_WAKE_TIME;
    /* In parts whose microseconds fit 32 bits. */
    do {
        uint32_t part_ms = ms < MILLION ? ms : MILLION;
        woken_by = wait_live(part_ms * 1000, wake_on);
        ms -= part_ms;
    } while (ms > 0 && woken_by == HAL_WAKE_TIME);
    if (wake_on != 0 && woken_by == HAL_WAKE_TIME) {
        send(WIRE_WAITS, 0, 0, NULL, 0, 0);
    }
    return woken_by;
}

void AGENT_CALL(delay_ms)(uint32_t ms) {
    AGENT_CALL(sleep_ms)(ms, HAL_WAKE_TIME);
}

void AGENT_CALL(delay_us)(uint32_t us) {
    begin_call();
    if (live.loop_us != 0) {
        wait_live(us, 0);
    } else {
        end_turn(WIRE_WAITS, us, HAL_WAKE_TIME);
    }
}

void AGENT_CALL(reboot)(void) {
    begin_call();
    end_turn(WIRE_REBOOTS, 0, 0);
}

/* ---- For the port */

static void await_boot(void) {
    wire_header_t boot;
    uint8_t abilities = 0;
#if AGENT_HAS_BOARD
    abilities = agent_real.abilities;
#endif
    send(WIRE_HELLO, WIRE_VERSION, abilities, HEXBENCH_FIRMWARE, text_size(HEXBENCH_FIRMWARE), 0);
    expect(WIRE_BOOT, &boot, NULL, 0);
#if AGENT_HAS_BOARD
    agent_real.abilities = (uint8_t)boot.numbers[WIRE_BOOT_REAL];
    unpack_pins(agent_real.pins, boot.numbers + WIRE_BOOT_REAL_PINS_LOW);
#endif
    live.booted_ms = port_millis();
    live.booted_us = port_micros();
    live.loop_us = boot.numbers[WIRE_BOOT_LIVE_LOOP_US];
    device.id = boot.numbers[WIRE_BOOT_ID];
    device.drift_ppm = (uint16_t)boot.numbers[WIRE_BOOT_DRIFT_PPM];
    device.is_slow = boot.numbers[WIRE_BOOT_IS_SLOW] != 0;
    costs.slice_us = (uint16_t)boot.numbers[WIRE_BOOT_SLICE_US];
    costs.call_us = (uint16_t)boot.numbers[WIRE_BOOT_CALL_US];
    costs.pixel_us = (uint16_t)boot.numbers[WIRE_BOOT_PIXEL_US];
    costs.send_us = (uint16_t)boot.numbers[WIRE_BOOT_SEND_US];
    costs.log_us = (uint16_t)boot.numbers[WIRE_BOOT_LOG_US];
}

static void end_pass(void) {
    uint32_t took_us = turn.spent_us > turn.pass_us ? turn.spent_us : turn.pass_us;
    if (took_us >= turn.steady_us) {
        end_turn(WIRE_RETURNED, 0, 0);
        return;
    }
    send(WIRE_RETURNED, WIRE_GOES_ON, 0, NULL, 0, 0);
    uint16_t step_us = (uint16_t)took_us;
    turn.spent_us = 0;
    turn.steady_us = (uint16_t)(turn.steady_us - step_us);
    turn.quiet_us = (uint16_t)(turn.quiet_us > step_us ? turn.quiet_us - step_us : 0);
    turn.micros = (uint16_t)(turn.micros + step_us);
}

static void run_live(void (*loop_firmware)(void)) {
    uint32_t reported_us = port_micros() - PASS_REPORT_US;
    for (uint16_t unreported = 0;; unreported++) {
        uint32_t start_us = port_micros();
        live.waited_us = 0;
        loop_firmware();
        uint32_t end_us = port_micros();
        if (end_us - reported_us >= PASS_REPORT_US) {
            send(WIRE_RETURNED, 0, unreported, NULL, 0, 0);
            reported_us = end_us;
            unreported = UINT16_MAX;
        }
        uint32_t worked_us = end_us - start_us - live.waited_us;
        wait_live(worked_us < live.loop_us ? live.loop_us - worked_us : 0, 0);
    }
}

void agent_run(void (*setup_firmware)(void), void (*loop_firmware)(void)) {
    await_boot();
    if (live.loop_us != 0) {
        setup_firmware();
        run_live(loop_firmware);
    }
    await_grant();
    setup_firmware();
    for (;;) {
        note_progress();
        end_pass();
        loop_firmware();
    }
}

void agent_report_crash(uint8_t cause, const char *description) {
    send(WIRE_CRASHED, cause, 0, description, text_size(description), 0);
    await_grant();
    port_leave(0);
}

bool agent_has_progressed(void) {
    bool has = has_progressed;
    has_progressed = false;
    return has;
}

#if AGENT_HAS_BOARD
void agent_begin_call(void) {
    begin_call();
}

void agent_note_progress(void) {
    note_progress();
}

void agent_send(uint8_t kind, uint32_t a, uint32_t b, const void *data, uint16_t size) {
    send(kind, a, b, data, size, 0);
}

void agent_wake(uint8_t event) {
    live.woken_by |= event;
}
#endif
