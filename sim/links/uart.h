/* A device's own serial port, such as a tile's service port. What it writes goes to its log, a line
 * at a time, unless something is wired to it. */
#pragma once

#include "world/device.h"

#define UART_LINE_BYTES 255U
#define UART_MOST_BUFFERED 63U

typedef struct uart uart_t;
struct uart {
    device_t *device;
    void (*carry)(void *context, const void *bytes, uint16_t size); /* NULL unless it is wired */
    void *context;
    alarm_t alarm; /* for a line that never ends */
    uint8_t received[UART_MOST_BUFFERED];
    uint8_t received_count, line_length;
    char line[UART_LINE_BYTES];
};

uart_t *uart_of(device_t *device);
/* From the wire. What finds the buffer full is lost. */
void uart_deliver(uart_t *uart, const uint8_t *bytes, size_t size);

/* ---- Within a device's turn */

void uart_write(uart_t *uart, const void *bytes, uint16_t size);
uint16_t uart_read(uart_t *uart, void *bytes, uint16_t capacity);
