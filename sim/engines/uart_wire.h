/* A device's own serial port, wired to a port of this machine or offered as a pty. Bytes pass as
 * they are, so the world must keep to the wall clock. */
#pragma once

#include "hil/serial_port.h"
#include "hil/virtual_cable.h"
#include "links/uart.h"

#define UART_WIRE_PTY "pty:"

typedef struct {
    char *device, *path;
    uint32_t baud;
    serial_port_t *port; /* NULL for a pty, and while it is unplugged */
    cable_t cable;
    bool is_offered;
    gint64 tried_us;
    bool was_used;
    bool has_own_baud; /* or else it follows the firmware's */
    /* Until the world has taken them: */
    GByteArray *heard;
    bool was_opened, was_unplugged;
    void (*tell)(const char *line);
} uart_wire_t;

/* `path` is a port, or UART_WIRE_PTY and the name of a link to make. `baud` may be 0. */
uart_wire_t *uart_wire_open(const char *device, const char *path, uint32_t baud,
                            void (*tell)(const char *line), GError **error);
void uart_wire_close(uart_wire_t *wire);
void uart_wire_connect(uart_wire_t *wire, device_t *device);
/* What to wait on; may be -1. */
int uart_wire_descriptor(const uart_wire_t *wire);
void uart_wire_attend(uart_wire_t *wire);
