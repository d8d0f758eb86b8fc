/* What the files of the UART's model share. */
#pragma once

#include "uart.h"

typedef struct {
    uint64_t time_us;
    uint32_t origin, number; /* of the write that it is part of */
    uint32_t byte_ns;
    uint8_t byte;
    bool ends_write;
    bool is_unsent; /* its sender lost power first */
} coming_t;

struct uart {
    device_t *device;
    carrier_t *carrier; /* NULL until bytes come or go */
    uart_t *other;
    uart_outside_t outside;
    uint32_t baud;
    uint64_t sent_until_ns;
    alarm_t open_alarm;
    /* uart.c: the line for the log */
    alarm_t log_alarm;
    uint8_t log_length;
    char log_line[UART_LINE_BYTES];
    /* uart_receiver.c */
    GArray *coming; /* of coming_t, in order */
    guint first_coming;
    GByteArray *buffer, *kept, *lost; /* the last two are of the write that is arriving */
    const char *loss;
    alarm_t alarm;
    uint64_t blind_from_us, blind_until_us;
    uint8_t blind_bytes;
    part_t *part; /* may be NULL */
    uart_heard_t heard;
    uint8_t line_length;
    char line[UART_LINE_BYTES];
};

static inline uint64_t uart_byte_ns(const uart_t *uart) {
    return UINT64_C(10000000000) / uart->baud;
}

/* ---- uart.c */

/* Gives it its buffers. */
void uart_prepare(uart_t *uart);

/* ---- uart_receiver.c */

/* The first byte starts at that time, or behind those that are on their way. */
void uart_expect(uart_t *uart, const parcel_t *parcel, uint64_t start_us, uint64_t byte_ns);
/* The sender has just stopped, in the middle of a line perhaps. */
void uart_cut_off(uart_t *uart, const device_t *sender);
/* Takes in what has arrived by then. */
void uart_settle(uart_t *uart, uint64_t time_us);
