/* A device's own serial port. With nothing wired to it, what it writes goes to its log, a line at a
 * time. As a part, its traced state is a uart_heard_t. Left out: parity and flow control. */
#pragma once

#include "carrier.h"

#define UART_LINE_BYTES 255U
#define UART_USUAL_BAUD 1000000U /* until firmware opens it; a tile's service port has no other */

/* The latest line that came whole, and how many have. */
typedef struct {
    uint32_t count;
    char line[UART_LINE_BYTES];
} uart_heard_t;

typedef struct uart uart_t;

/* A port outside the world. */
typedef struct {
    void (*carry)(void *context, const void *bytes, uint16_t size);
    void (*open)(void *context, uint32_t baud);
    void *context;
} uart_outside_t;

carrier_t *uarts_of(world_t *world);
uart_t *uart_of(device_t *device);
part_t *uart_add_part(device_t *device, const char *name);
/* Both take the place of whatever was wired to it. `other` may be NULL. */
void uart_join(uart_t *uart, uart_t *other);
void uart_join_outside(uart_t *uart, uart_outside_t outside);
bool uart_is_outside(const uart_t *uart);
/* Bytes from outside the world, which come one after the other at its own speed. */
void uart_deliver(uart_t *uart, const uint8_t *bytes, size_t size);
/* A program has opened the other end, at which an Uno starts its bootloader. */
void uart_note_far_open(uart_t *uart);
/* At the end of a run: logs a line that has no end yet. */
void uart_flush_log(uart_t *uart);

/* ---- Within a device's turn */

void uart_open(uart_t *uart, uint32_t baud);
/* Returns how long it blocks. */
uint64_t uart_write(uart_t *uart, const void *bytes, uint16_t size);
uint16_t uart_read(uart_t *uart, void *bytes, uint16_t capacity);
/* Its interrupts are off for that long from now. */
void uart_blind(uart_t *uart, uint64_t duration_us);
/* The device has begun to wait for HAL_WAKE_UART. */
void uart_await(uart_t *uart);
