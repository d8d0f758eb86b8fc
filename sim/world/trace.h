/* The one stream of everything that happens. Windows, checks, logs and the digest listen to it.
 *
 * Listeners hear an event as it is made. A device runs a little ahead of the world within its
 * turn, so times may come out of order by that much; trace_order.h sorts them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Devices are named by their index in the world. */
#define NO_DEVICE UINT32_MAX

/* Digests and recordings depend on these numbers: add at the end. Each line names the fields in
 * use. For a packet between tiles, `code` is the face of `device`, or for a loss that of `peer`,
 * plus 1. */
typedef enum {
    EVENT_DEVICE,  /* a new device: name; data is its board's name; value its id */
    EVENT_PART,    /* a new part: number, name; code is its part_kind_t, value its pin */
    EVENT_PLACE,   /* data is a place_t */
    EVENT_POWER,   /* code is a power_t */
    EVENT_CRASH,   /* data is the text */
    EVENT_INPUT,   /* the state of a part: number, name, code as for EVENT_PART; data */
    EVENT_OUTPUT,  /* the same, set by firmware */
    EVENT_PROBE,   /* name, value; number is its slot in the device */
    EVENT_LOG,     /* data is the line */
    EVENT_STORE,   /* value is the offset; data */
    EVENT_SEND,    /* origin, number, data; peer is the addressee, or NO_DEVICE for all */
    EVENT_FLIGHT,  /* origin, number, data go from device to peer; value is the arrival time */
    EVENT_RECEIVE, /* firmware takes origin's packet: number, data; value is a real one's latency */
    EVENT_LOST,    /* origin, number, data, between device and peer; name is the reason */
    EVENT_FAULT,   /* data is a fault_t */
    EVENT_RADIO,   /* the radio's settings: name is the profile; data is a radio_settings_t */
    EVENT_TOPOLOGY,  /* device's uplink to peer came (value 1) or went (0); name is the reason */
    EVENT_CONTROL,   /* a person used a device's control: data is its label */
    EVENT_MARK,      /* the scenario sets a value for a drawing: name, value */
    EVENT_NOTE,      /* the scenario prints: data is the line */
    EVENT_LOOK,      /* how the device is drawn: data is a look_t */
    EVENT_TROUBLE,   /* the bench has lost the device: data is the text */
    EVENT_BOARD,     /* the device runs on a board: data is the text that says how */
    EVENT_LOSS,      /* that a link other than the radio has by itself: link; data is a double */
    EVENT_VARIABLES, /* for a window: data has a line for each, with a tab before its value */
    EVENT_YIELD, /* the device has ended a pass or begun a wait; only after device_trace_yields() */
    EVENT_WALL,  /* number; data is a wall_t, or there is none if it is taken away */
    EVENT_SCORES,  /* for the arena: data has a title, and then a line for each row, with tabs */
    EVENT_WINDOWS, /* that open first: data is their devices, as uint32_t; value 1 adds the arena */
    EVENT_SPRITE,  /* of the device's screen: number; data is a square of RGBA */
    EVENT_OUTSIDE, /* for a socket outside the world: code is a tcp_news_t; see tcp.h */
    EVENT_BLOCKED, /* firmware waits for the time alone, or is in a long call: value is how long */
    EVENT_HAND,    /* something from outside the world: as input_to_event() has it */
    EVENT_AGENT,   /* data is a message of a device outside; without any, its turn has ended */
    EVENT_KIND_COUNT,
} event_kind_t;

typedef enum {
    LINK_RADIO,
    LINK_FACES,
    LINK_INFRARED,
    LINK_TCP,
    LINK_UART,
    LINK_ANY, /* for a rule */
} link_id_t;

typedef uint64_t event_mask_t;
#define EVENT_BIT(kind) (UINT64_C(1) << (kind))
#define EVENT_ALL (EVENT_BIT(EVENT_KIND_COUNT) - 1)

typedef struct {
    uint64_t time_us;
    event_kind_t kind;
    uint32_t device, peer, origin;
    uint32_t number, code;
    int64_t value;
    const char *name; /* lives as long as the world */
    const void *data; /* lives only through the call */
    uint32_t size;
    uint8_t link; /* of a packet: a link_id_t */
} event_t;

typedef struct listener listener_t;
struct listener {
    event_mask_t mask;
    void (*hear)(listener_t *listener, const event_t *event);
    listener_t *next;
};

typedef struct {
    event_mask_t mask; /* what anyone listens to */
    listener_t *listeners;
} trace_t;

/* The listener stays the caller's, and must stay alive while events are made. */
void trace_attach(trace_t *trace, listener_t *listener);
void trace_detach(trace_t *trace, const listener_t *listener);
/* Adds kinds to a listener that is attached. */
void trace_widen(trace_t *trace, listener_t *listener, event_mask_t mask);
void trace_send(const trace_t *trace, const event_t *event);

static inline bool trace_wants_any(const trace_t *trace, event_mask_t kinds) {
    return __builtin_expect((trace->mask & kinds) != 0, 0) != 0;
}

static inline bool trace_wants(const trace_t *trace, event_kind_t kind) {
    return trace_wants_any(trace, EVENT_BIT(kind));
}

/* Builds the event from designated initialisers, and only if someone listens. */
#define TRACE(trace, event_kind, ...)                                                              \
    do {                                                                                           \
        if (trace_wants((trace), (event_kind))) {                                                  \
            trace_send((trace), &(const event_t){.kind = (event_kind), __VA_ARGS__});              \
        }                                                                                          \
    } while (0)
