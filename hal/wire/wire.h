/* The messages between an agent and the world, over any reliable stream of bytes. C99, no heap.
 * docs/protocol.md describes them. */
#ifndef HAL_WIRE_WIRE_H
#define HAL_WIRE_WIRE_H

#include "calls.h"

#include <stdbool.h>
#include <stdint.h>

#define WIRE_VERSION 1U
#define WIRE_MOST_NUMBERS 12U
#define WIRE_LARGEST_PAYLOAD (UINT32_C(65535) * 3)

#define WIRE_NUMBER_VOID(name, ...) WIRE_CALL_##name,
#define WIRE_NUMBER_VALUE(type, name, ...) WIRE_CALL_##name,

/* From the agent. */
enum {
    WIRE_HELLO = 1,
    WIRE_RETURNED,
    WIRE_SLICE_SPENT,
    WIRE_WAITS,
    WIRE_REBOOTS,
    WIRE_CRASHED,
    /* Live, from a board whose own parts or radio are in use: */
    WIRE_SENSED_PIN,
    WIRE_SENSED_ADC,
    WIRE_SENSED_IMU,
    WIRE_AIRED,
    WIRE_HEARD,
    WIRE_SENSED_PULSE,
    WIRE_IR_SENT,
    WIRE_IR_HEARD,
    WIRE_BEFORE_CALLS = 15,
    HAL_CALLS(WIRE_NUMBER_VOID, WIRE_NUMBER_VALUE, WIRE_NUMBER_VALUE, WIRE_NUMBER_VOID)
    WIRE_AFTER_CALLS,
    WIRE_ASKS = 0x80 /* added to a call that waits for its answer */
};

/* The numbers of each of those. */
enum {
    WIRE_SPENT_US,
    WIRE_A,
    WIRE_B,
    WIRE_CAPACITY,
    WIRE_CALL_NUMBERS
};

/* Added to WIRE_B of a wait, which holds its HAL_WAKE_ bits, unless WIRE_A is in microseconds. */
#define WIRE_IN_MS 0x100U

/* As WIRE_A of WIRE_RETURNED: the agent has begun the next pass without a grant. */
#define WIRE_GOES_ON 1U

/* As WIRE_B of WIRE_HELLO: what a board can do for real. As WIRE_BOOT_REAL: what it is to. */
#define WIRE_HAS_PINS 1U
#define WIRE_HAS_PIXELS 2U
#define WIRE_HAS_IMU 4U
#define WIRE_HAS_RADIO 8U
#define WIRE_HAS_IR 16U
#define WIRE_HAS_DISPLAY 32U
#define WIRE_HAS_SERVO 64U

/* From the world. */
enum {
    WIRE_BOOT = 1,
    WIRE_GRANT,
    WIRE_ANSWER,
    WIRE_WAKE,
    WIRE_STOP,
    WIRE_RESET,
    WIRE_QUIT,
    WIRE_NULL_POINTER /* no message: the agent's own reason to leave */
};

/* The numbers of WIRE_BOOT. */
enum {
    WIRE_BOOT_ID,
    WIRE_BOOT_SLICE_US,
    WIRE_BOOT_CALL_US,
    WIRE_BOOT_PIXEL_US,
    WIRE_BOOT_SEND_US,
    WIRE_BOOT_LOG_US,
    WIRE_BOOT_DRIFT_PPM,
    WIRE_BOOT_IS_SLOW,
    WIRE_BOOT_LIVE_LOOP_US, /* 0 in lock-step */
    WIRE_BOOT_REAL,
    WIRE_BOOT_REAL_PINS_LOW,
    WIRE_BOOT_REAL_PINS_HIGH,
    WIRE_BOOT_NUMBERS
};

/* The numbers of WIRE_GRANT and WIRE_ANSWER. */
enum {
    WIRE_RESULT, /* of the call, or of the wait */
    WIRE_PINS_LOW,
    WIRE_PINS_HIGH,
    WIRE_QUIET_US,
    WIRE_SEND_ROOM,
    WIRE_SEND_SIZE,
    WIRE_GRANT_MILLIS,
    WIRE_GRANT_MICROS,    /* within that millisecond */
    WIRE_GRANT_DRIFT,     /* millionths of a microsecond that the clock has drifted beyond that */
    WIRE_GRANT_STEADY_US, /* the inputs also hold for the passes that start within this time */
    WIRE_GRANT_PASS_US,
    WIRE_GRANT_NUMBERS,
    WIRE_ANSWER_EXTRA = WIRE_GRANT_MILLIS,
    WIRE_ANSWER_SPENT_US,
    WIRE_ANSWER_NUMBERS
};

typedef struct {
    /* Both block. `read` returns false if the stream has ended. */
    bool (*read)(void *context, void *bytes, uint32_t size);
    void (*write)(void *context, const void *bytes, uint32_t size);
    void *context;
} wire_stream_t;

typedef struct {
    uint8_t kind;
    uint32_t numbers[WIRE_MOST_NUMBERS]; /* those that were not sent are 0 */
    uint32_t size;                       /* of the payload, which is still to be read */
} wire_header_t;

/* The payload goes straight from the caller's memory. */
void wire_write(const wire_stream_t *stream, uint8_t kind, const uint32_t *numbers, uint8_t count,
                const void *payload, uint32_t size);
/* False if the stream has ended, or holds no message. */
bool wire_read_header(const wire_stream_t *stream, wire_header_t *header);

#endif
