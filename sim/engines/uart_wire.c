#include "uart_wire.h"

#include <string.h>

#define RETRY_US 200000
#define STALE_BYTES 4096 /* all that a terminal holds */

static bool plug(uart_wire_t *wire, GError **error) {
    wire->tried_us = g_get_monotonic_time();
    wire->port = serial_port_open(wire->path, &(serial_settings_t){.baud = wire->baud}, error);
    return wire->port != NULL;
}

uart_wire_t *uart_wire_open(const char *device, const char *path, uint32_t baud,
                            void (*tell)(const char *line), GError **error) {
    uart_wire_t *wire = g_new(uart_wire_t, 1);
    bool is_offered = g_str_has_prefix(path, UART_WIRE_PTY);
    *wire = (uart_wire_t){.device = g_strdup(device),
                          .path = g_strdup(path + (is_offered ? strlen(UART_WIRE_PTY) : 0)),
                          .baud = baud != 0 ? baud : UART_USUAL_BAUD,
                          .has_own_baud = baud != 0,
                          .heard = g_byte_array_new(),
                          .is_offered = is_offered,
                          .tell = tell};
    if (is_offered ? !cable_open(&wire->cable, wire->path, 0, 1, error) : !plug(wire, error)) {
        g_clear_pointer(&wire, uart_wire_close);
    }
    return wire;
}

void uart_wire_close(uart_wire_t *wire) {
    if (wire->is_offered) {
        cable_close(&wire->cable);
    }
    g_clear_pointer(&wire->port, serial_port_close);
    g_byte_array_unref(wire->heard);
    g_free(wire->device);
    g_free(wire->path);
    g_free(wire);
}

static void carry(void *context, const void *bytes, uint16_t size) {
    uart_wire_t *wire = context;
    if (wire->is_offered) {
        cable_send(&wire->cable, wire->baud, bytes, size);
    } else if (wire->port != NULL) {
        serial_port_write(wire->port, bytes, size);
    }
}

/* What came before the firmware opened its port was read at another speed. */
static void discard_input(uart_wire_t *wire) {
    uint8_t bytes[STALE_BYTES];
    serial_port_read(wire->port, bytes, sizeof bytes, 0);
    g_byte_array_set_size(wire->heard, 0);
}

/* As a program on a PC would, which resets many boards. The first time, that has just happened. */
static void open_anew(void *context, uint32_t baud) {
    uart_wire_t *wire = context;
    wire->baud = wire->has_own_baud ? wire->baud : CLAMP(baud, SERIAL_LEAST_BAUD, SERIAL_MOST_BAUD);
    if (wire->port != NULL && wire->was_used) {
        g_clear_pointer(&wire->port, serial_port_close);
        plug(wire, NULL);
    } else if (wire->port != NULL) {
        serial_port_set_baud(wire->port, wire->baud);
        discard_input(wire);
    }
    wire->was_used = true;
}

void uart_wire_connect(uart_wire_t *wire, device_t *device) {
    uart_join_outside(uart_of(device), (uart_outside_t){carry, open_anew, wire});
}

int uart_wire_descriptor(const uart_wire_t *wire) {
    if (wire->is_offered) {
        return wire->cable.master;
    }
    return wire->port != NULL ? serial_port_descriptor(wire->port) : -1;
}

static void tell_of_port(const uart_wire_t *wire, const char *news) {
    g_autofree char *line = g_strdup_printf("%s's port %s is %s", wire->device, wire->path, news);
    wire->tell(line);
}

static void read_port(uart_wire_t *wire, GByteArray *heard) {
    uint8_t bytes[256] = {0};
    int size = wire->port != NULL ? serial_port_read(wire->port, bytes, sizeof bytes, 0) : 0;
    g_byte_array_append(heard, bytes, (guint)MAX(size, 0));
    if (size == SERIAL_GONE) {
        g_clear_pointer(&wire->port, serial_port_close);
        wire->was_unplugged = true;
        tell_of_port(wire, "unplugged");
    } else if (wire->port == NULL && g_get_monotonic_time() > wire->tried_us + RETRY_US &&
               plug(wire, NULL)) {
        tell_of_port(wire, "back");
    }
}

void uart_wire_attend(uart_wire_t *wire) {
    if (wire->is_offered) {
        wire->was_opened |= cable_was_opened(&wire->cable);
        cable_receive(&wire->cable, wire->baud, wire->heard);
    } else {
        read_port(wire, wire->heard);
    }
}
