/* The ways in which C ends a program stop the device instead. The names are the C library's and
 * the compiler's. */
#include "runtime.h"

#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
_Noreturn void __stack_chk_fail(void);
_Noreturn void __ubsan_handle_divrem_overflow_abort(void *where, uintptr_t left, uintptr_t right);

_Noreturn void __ubsan_handle_builtin_unreachable(void *where);

void __ubsan_handle_builtin_unreachable(void *where) {
    (void)where;
    hal_native_stop("it came to __builtin_unreachable()");
}

void __assert_fail(const char *assertion, const char *file, unsigned line, const char *function) {
    (void)file;
    (void)line;
    (void)function;
    char reason[256];
    (void)snprintf(reason, sizeof reason, "assertion failed: %s", assertion);
    hal_native_stop(reason);
}

void __stack_chk_fail(void) {
    hal_native_stop("a write ran past the end of a local array");
}

void __ubsan_handle_divrem_overflow_abort(void *where, uintptr_t left, uintptr_t right) {
    (void)where;
    (void)left;
    (void)right;
    hal_native_stop("division by zero");
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

REPLACEABLE void abort(void) {
    hal_native_stop("abort() was called");
}

REPLACEABLE void exit(int status) {
    (void)status;
    hal_native_stop("exit() was called");
}
