/* A serial port, through libserialport. Nothing here blocks, but for the waits that say so. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define SERIAL_USUAL_BAUD 115200U
#define SERIAL_LEAST_BAUD 300U
#define SERIAL_MOST_BAUD 4000000U
#define SERIAL_GONE (-1)

typedef struct serial_port serial_port_t;

typedef struct {
    uint32_t baud;
    bool dtr_off, rts_off;
} serial_settings_t;

/* For this program alone. Many boards reset at this. */
serial_port_t *serial_port_open(const char *path, const serial_settings_t *settings,
                                GError **error);
void serial_port_close(serial_port_t *port);
bool serial_port_set_baud(serial_port_t *port, uint32_t baud);
/* Resets an Arduino, an ESP or a micro:bit by the control lines. It takes a fifth of a second. */
void serial_port_pulse_reset(serial_port_t *port);

int serial_port_descriptor(const serial_port_t *port);
bool serial_port_is_pty(const serial_port_t *port);

/* Both return how many bytes passed, or SERIAL_GONE after an unplug. The read waits up to that long
 * for its first byte. */
int serial_port_read(serial_port_t *port, uint8_t *bytes, size_t capacity, uint64_t wait_us);
int serial_port_write(serial_port_t *port, const uint8_t *bytes, size_t size);
