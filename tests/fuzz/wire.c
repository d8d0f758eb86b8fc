/* Two agents, which take turns to read one stream, and the world behind them. The first byte
 * chooses the bench. Whatever they send, the world must trace only what a recording may hold. */
#include "support/fuzz.h"

#include "engines/agent_link.h"
#include "links/infrared.h"
#include "links/real_infrared.h"
#include "links/tile.h"
#include "links/uart.h"
#include "parts/button.h"
#include "parts/display.h"
#include "parts/imu.h"
#include "parts/piezo.h"
#include "parts/sonar.h"
#include "record/coding.h"
#include "record/soundness.h"

enum {
    IS_LIVE = 1,
    IS_REAL = 2,
    IS_TILE = 4,
    PAUSE = 0xFF, /* between a live agent's messages */
};

static scanner_t tape;
static agent_link_t agents[2];
static soundness_t *soundness;

static bool read_tape(void *context, void *bytes, uint32_t size) {
    (void)context;
    const uint8_t *taken = take_bytes(&tape, size);
    return taken != NULL && memcpy(bytes, taken, size) != NULL;
}

static void write_bytes(void *array, const void *bytes, uint32_t size) {
    g_byte_array_append(array, bytes, size);
}

static bool has_more(void *context) {
    (void)context;
    bool pauses = tape.at < tape.end && *tape.at == PAUSE;
    tape.at += pauses;
    return !pauses;
}

static void take_turn(alarm_t *alarm) {
    device_t *device = device_begin_turn(alarm);
    const char *trouble = NULL;
    turn_end_t end = agent_link_run_turn(&agents[device->index], device, &trouble);
    if (end == TURN_LOST) {
        device_note_crash(device, trouble);
    }
    device_end_turn(device, end);
}

static void forget(device_t *device) {
    agents[device->index].greeted = false;
}

static void refuse_call(device_t *device, const char *reason) {
    g_string_assign(agents[device->index].refusal, reason);
}

static void check_event(listener_t *listener, const event_t *event) {
    (void)listener;
    if (!soundness_accepts(soundness, event)) {
        g_error("a recording may not hold this event of the kind %d", event->kind);
    }
}

static device_t *add_device(world_t *world, uint32_t index, uint8_t bench) {
    static const engine_t ENGINE = {take_turn, forget, forget, refuse_call, NULL, NULL, NULL};
    device_t *device = device_add(world, &(device_desc_t){.name = index == 0 ? "a" : "b",
                                                          .id = index + 1,
                                                          .board = &BOARDS[(bench >> 6) % 3],
                                                          .place = {index, 0, 0},
                                                          .loop_time_us = 100});
    if ((bench & IS_TILE) != 0) {
        tile_add(device, "faces");
    }
    button_add(device, "button", 0, false);
    piezo_add(device, "piezo", 1, (piezo_desc_t){.decay_us = 2000, .hz = 1000});
    sonar_add(device, "sonar", 2, (sonar_desc_t){.echo_pin = 3});
    imu_add(device, "imu", 0);
    display_add(device, "oled", index == 0 ? display_oled(128, 32) : display_lcd(16, 2), 10);
    ir_emitter_add(device, "out", 4, IR_ALL_AROUND)->part.is_real = (bench & IS_REAL) != 0;
    ((part_t *)ir_receiver_add(device, "in", 5, IR_ALL_AROUND))->is_real = (bench & IS_REAL) != 0;
    device_set_engine(device, &ENGINE, NULL);
    device_power_on(device);
    return device;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t bench = size > 0 ? data[0] : 0;
    tape = (scanner_t){data + (size > 0), data + size, false};
    g_autoptr(GByteArray) answers = g_byte_array_new();
    listener_t listener = {.mask = EVENT_ALL & ~EVENT_BIT(EVENT_OUTSIDE), .hear = check_event};
    world_t *world = world_new(1);
    soundness = soundness_new();
    trace_attach(&world->trace, &listener);
    radio_t *radio = radio_add(world);
    radio_settings_t settings = radio_defaults((radio_profile_id_t)((bench >> 3 & 3) % 3));
    radio_configure(radio, &settings);
    real_t real = {0};
    if ((bench & IS_REAL) != 0) {
        real = (real_t){0x3F, WIRE_HAS_IMU, real_radio_add(world, radio)};
        real_infrared_start(world);
    }
    device_t *devices[2];
    for (uint32_t i = 0; i < 2; i++) {
        agent_link_init(&agents[i], (wire_stream_t){read_tape, write_bytes, answers},
                        (bench & IS_LIVE) != 0 ? has_more : NULL);
        agents[i].real = real;
        agents[i].is_taped = true;
        devices[i] = add_device(world, i, bench);
    }
    uart_join(uart_of(devices[0]), uart_of(devices[1]));
    for (uint64_t step = 1; step <= 20; step++) {
        world_run(world, step * step * 5000);
        device_wake(devices[step % 2], WAKE_FOR_AGENT, world->now_us);
    }
    world_free(world);
    soundness_free(soundness);
    agent_link_release(&agents[0]);
    agent_link_release(&agents[1]);
    return 0;
}

/* Each agent greets, sends one kind of message, and ends its turn. */
static GBytes *make_seed(uint8_t bench, uint8_t kind, uint32_t size) {
    static const uint8_t PAYLOAD[sizeof(hal_datagram_t)] = "b";
    GByteArray *seed = g_byte_array_append(g_byte_array_new(), &bench, 1);
    const wire_stream_t stream = {.write = write_bytes, .context = seed};
    for (int agent = 0; agent < 2; agent++) {
        wire_write(&stream, WIRE_HELLO, (const uint32_t[]){0, WIRE_VERSION}, 2, NULL, 0);
        wire_write(&stream, kind, (const uint32_t[]){0, 4, 1, size}, 4, PAYLOAD, size);
        wire_write(&stream, WIRE_RETURNED, (const uint32_t[]){400}, 1, NULL, 0);
        g_byte_array_append(seed, &(const uint8_t){PAUSE}, bench & IS_LIVE);
    }
    return g_byte_array_free_to_bytes(seed);
}

void fuzz_add_seeds(GPtrArray *seeds) {
    static const uint32_t SIZES[] = {6, sizeof(hal_tile_look_t), sizeof(hal_shape_t),
                                     sizeof(hal_station_t), sizeof(hal_datagram_t)};
    for (unsigned kind = WIRE_RETURNED; kind < WIRE_AFTER_CALLS; kind++) {
        for (size_t i = 0; i < G_N_ELEMENTS(SIZES); i++) {
            bool is_call = kind > WIRE_BEFORE_CALLS;
            uint8_t bench = (uint8_t)(i << 3 | IS_TILE | (is_call ? i % 2 : IS_LIVE | IS_REAL));
            g_ptr_array_add(
                seeds, make_seed(bench, (uint8_t)(kind | (is_call ? WIRE_ASKS : 0)), SIZES[i]));
        }
    }
}
