#include "tape.h"

#include "base/duration.h"

#include <string.h>

#define AFTER_THE_END_US (US_PER_S * 24 * 3600)

typedef struct {
    tape_t tape;
    agent_link_t agent;
    enum {
        AT_MESSAGE,
        AT_END_OF_TURN,
        AT_TROUBLE,
        AT_END
    } position;
    GByteArray *item;
    uint32_t taken; /* of the item's bytes */
} deck_t;

static void wind_on(deck_t *deck) {
    event_t event = {0};
    if (!deck->tape.next(deck->tape.context, &event)) {
        deck->position = AT_END;
        return;
    }
    deck->position = event.size > 0 ? AT_MESSAGE : AT_END_OF_TURN;
    deck->position = event.kind == EVENT_TROUBLE ? AT_TROUBLE : deck->position;
    g_byte_array_append(g_byte_array_set_size(deck->item, 0), event.data, event.size);
    deck->taken = 0;
}

static bool read_bytes(void *context, void *bytes, uint32_t size) {
    deck_t *deck = context;
    if (deck->position != AT_MESSAGE || size > deck->item->len - deck->taken) {
        return false;
    }
    memcpy(bytes, deck->item->data + deck->taken, size);
    deck->taken += size;
    if (deck->taken == deck->item->len) {
        wind_on(deck);
    }
    return true;
}

static void write_nowhere(void *context, const void *bytes, uint32_t size) {
    (void)context;
    (void)bytes;
    (void)size;
}

static bool has_more(void *deck) {
    return ((const deck_t *)deck)->position != AT_END_OF_TURN;
}

static void note_trouble(deck_t *deck, device_t *device) {
    g_autofree char *recorded = deck->position == AT_TROUBLE && deck->item->len > 0
                                    ? g_strndup((const char *)deck->item->data, deck->item->len)
                                    : NULL;
    device_note_crash(device,
                      recorded != NULL ? recorded : "the recording does not hold what it did next");
    if (recorded != NULL) {
        wind_on(deck);
    }
    deck->agent.greeted = false;
}

static void take_turn(alarm_t *alarm) {
    device_t *device = device_begin_turn(alarm);
    deck_t *deck = device->runner;
    const char *trouble = NULL;
    turn_end_t end = agent_link_run_turn(&deck->agent, device, &trouble);
    if (end == TURN_LOST && deck->position == AT_END && deck->tape.live) {
        /* Beside a device that runs anew, it may come to its last recorded turn a little early. */
        device_wait(device, AFTER_THE_END_US, 0);
        end = TURN_WAITS;
    } else if (end == TURN_LOST) {
        note_trouble(deck, device);
    } else if (end == TURN_WAITS && deck->position == AT_END_OF_TURN) {
        wind_on(deck);
    }
    device_end_turn(device, end);
}

static void reset(device_t *device) {
    ((deck_t *)device->runner)->agent.greeted = false;
}

static void release(device_t *device) {
    deck_t *deck = device->runner;
    agent_link_release(&deck->agent);
    g_byte_array_unref(deck->item);
}

static void refuse_call(device_t *device, const char *reason) {
    g_string_assign(((deck_t *)device->runner)->agent.refusal, reason);
}

/* Without the firmware, no name can be called misspelt. */
static bool mentions(const device_t *device, const char *text) {
    (void)device;
    (void)text;
    return true;
}

static const engine_t TAPE_ENGINE = {take_turn, reset, release, refuse_call, mentions, NULL, NULL};

void tape_install(device_t *device, const tape_t *tape) {
    deck_t *deck = world_alloc(device->world, sizeof *deck);
    *deck = (deck_t){.tape = *tape, .item = g_byte_array_new()};
    agent_link_init(&deck->agent, (wire_stream_t){read_bytes, write_nowhere, deck},
                    tape->live ? has_more : NULL);
    wind_on(deck);
    device_set_engine(device, &TAPE_ENGINE, deck);
}

void tape_use_real(device_t *device, const real_t *real) {
    ((deck_t *)device->runner)->agent.real = *real;
}
