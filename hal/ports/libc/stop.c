/* The ways in which C ends a program stop the device instead. For avr-libc and picolibc. */
#include "../../wire/calls.h"

#include <stdint.h>
#include <stdlib.h>

void port_stop(uint8_t cause);

void abort(void) {
    for (;;) {
        port_stop(WIRE_CAUSE_ABORT);
    }
}

void exit(int status) {
    (void)status;
    for (;;) {
        port_stop(WIRE_CAUSE_EXIT);
    }
}

#ifndef __AVR__
#include <assert.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): picolibc's name
void __assert_func(const char *file, int line, const char *function, const char *assertion) {
    (void)file;
    (void)line;
    (void)function;
    (void)assertion;
    abort();
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the compiler's name
void __ubsan_handle_builtin_unreachable(void *where);
void __ubsan_handle_builtin_unreachable(void *where) {
    (void)where;
    abort();
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#endif
