/* An emulator, as a virtual board drives it. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct virtual_chip virtual_chip_t;
struct virtual_chip {
    /* From an Intel HEX file. The chip is reset afterwards. */
    bool (*load)(virtual_chip_t *chip, const char *image, GError **error);
    bool (*reset)(virtual_chip_t *chip, GError **error);
    /* Takes from `input` and adds to `output`. Returns how long it can be left alone, unless
     * `descriptor` becomes readable or input comes; or -1 with the error set. */
    gint64 (*run)(virtual_chip_t *chip, GError **error);
    /* A line that the user typed. False if it makes no sense. May be NULL. */
    bool (*obey)(virtual_chip_t *chip, const char *line);
    void (*free)(virtual_chip_t *chip);

    GByteArray *input, *output; /* the board's */
    uint32_t baud;
    int descriptor; /* -1 if it has none */
    bool resets_on_open;
};

/* An ATmega328P in simavr, with a bootloader. With `tell`, it reports its output pins. If it is
 * fast, its UART has no speed limit and the chip runs ahead of the clock while bytes flow. */
virtual_chip_t *virtual_uno_new(bool is_fast, void (*tell)(const char *line), GError **error);
/* simavr's own, for what is wired to an Uno. `pin` is from 0 to 19. */
struct avr_t *virtual_uno_core(virtual_chip_t *uno);
struct avr_irq_t *virtual_uno_pin(virtual_chip_t *uno, uint8_t pin);
/* QEMU's micro:bit, whose UART has no speed limit. */
virtual_chip_t *virtual_microbit_new(uint32_t baud, GError **error);
