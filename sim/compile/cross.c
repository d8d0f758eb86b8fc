#include "cross.h"

#include "words.h"

#include <glib.h>
#include <string.h>

#define LIBC "ports/libc/stop.c", "ports/libc/streams.c"
#define AGENT                                                                                      \
    "agent/agent.c", "agent/probe_memory.c", "agent/serial.c", "wire/wire.c", "wire/frames.c", LIBC

/* The RAM that is held back is for the stack, of which the agent alone needs about 150 bytes. */
#define AVR_PORT(flash_bytes)                                                                      \
    WORDS("-mmcu=atmega328p", "-mcall-prologues", "-Wl,--defsym=__DATA_REGION_LENGTH__=1792",      \
          ("-Wl,--defsym=__TEXT_REGION_LENGTH__=" #flash_bytes)),                                  \
        WORDS("ports/avr/port.c", AGENT), flash_bytes, 1792

/* Each row: name, title, tools, packages, flags, port, flash, RAM, HEX. The flash is what the
 * bootloader leaves. */
static const cross_t PORTS[] = {
    {"uno", "ATmega328P", "avr-", "gcc-avr and avr-libc", AVR_PORT(32256), true},
    {"nano", "ATmega328P", "avr-", "gcc-avr and avr-libc", AVR_PORT(30720), true},
    {"microbit", "nRF51822", "arm-none-eabi-", "gcc-arm-none-eabi and picolibc-arm-none-eabi",
     WORDS("-mcpu=cortex-m0", "-mthumb", "--specs=picolibc.specs", "-ftrivial-auto-var-init=zero",
           "-Wl,--defsym=__flash=0,--defsym=__flash_size=256K",
           "-Wl,--defsym=__ram=0x20000000,--defsym=__ram_size=16K"),
     WORDS("ports/microbit/port.c", AGENT), 256 * 1024, 16 * 1024, true},
};

/* A call that became a jump, or was merged with another, would leave a crash the wrong line. */
#define CHIP_FLAGS                                                                                 \
    "-gdwarf-4", "-fno-optimize-sibling-calls", "-fno-crossjumping", "-fno-tree-tail-merge"

static const cross_t CHIPS[] = {
    {"atmega328p", "ATmega328P", "avr-", "gcc-avr and avr-libc (or say --on native)",
     WORDS("-mmcu=atmega328p", CHIP_FLAGS, "-Wl,--defsym=__TEXT_REGION_LENGTH__=32256"),
     WORDS("ports/chip/port.c", LIBC), 32256, 2048, false},
    {"atmega168p", "ATmega168", "avr-", "gcc-avr and avr-libc (or say --on native)",
     WORDS("-mmcu=atmega168p", CHIP_FLAGS), WORDS("ports/chip/port.c", LIBC), 16384, 1024, false},
};

static const cross_t SMALLEST = {"atmega328p",
                                 "ATmega328P",
                                 "avr-",
                                 "gcc-avr and avr-libc",
                                 WORDS("-mmcu=atmega328p", "-Os", "-flto", "-w"),
                                 WORDS("ports/chip/port.c", LIBC),
                                 32768,
                                 2048,
                                 false};

const cross_t *cross_for_port(const char *board) {
    for (size_t i = 0; i < G_N_ELEMENTS(PORTS); i++) {
        if (g_ascii_strcasecmp(board, PORTS[i].name) == 0) {
            return &PORTS[i];
        }
    }
    return NULL;
}

const cross_t *cross_for_chip(const char *board) {
    return &CHIPS[strcmp(board, "blink") == 0];
}

const cross_t *cross_for_size(void) {
    return &SMALLEST;
}

bool cross_is_avr(const cross_t *cross) {
    return cross != NULL && strcmp(cross->tools, "avr-") == 0;
}
