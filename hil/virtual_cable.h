/* The USB cable of an emulated board: a pty at the computer's end, and what goes wrong on the way.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int master, slave;
    int watch; /* readable when the port has been opened or closed */
    char path[32];
    char *link; /* may be NULL */
    int users;
    double damage; /* the share of bytes that are flipped, lost or doubled */
    GRand *chance;
    uint64_t bytes, damaged, round_trips;
    bool was_asked; /* since the board last sent */
} cable_t;

/* `link`, if given, becomes a symbolic link to the pty. */
bool cable_open(cable_t *cable, const char *link, double damage, uint32_t seed, GError **error);
void cable_close(cable_t *cable);
/* Whether a program has opened the port while no other had it, since this was last asked. */
bool cable_was_opened(cable_t *cable);

/* `baud` is the board's. At another than the port's, both directions carry nonsense. */
void cable_receive(cable_t *cable, uint32_t baud, GByteArray *to_board);
void cable_send(cable_t *cable, uint32_t baud, const uint8_t *bytes, size_t size);
/* What a board may print as it boots: an ESP8266's boot ROM does, at a rate of its own. */
void cable_send_noise(cable_t *cable);
