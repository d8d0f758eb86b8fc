/* Comes before each file of an Arduino build, for what the build itself writes into it. */
#ifndef SKETCH_PRELUDE_H
#define SKETCH_PRELUDE_H

#include <limits.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

void sketch_halt(void);
void sketch_spin(void);

#ifdef __cplusplus
}
#endif

/* The build narrows `long` to 32 bits; see sim/compile/longs.h. */
#ifndef __AVR__
#include <inttypes.h>

#if defined(__cplusplus) && !defined(ARDUINO_ARCH_AVR)
/* The library's ready-made std::string would bring its exceptions along. */
#include <bits/c++config.h>
#undef _GLIBCXX_EXTERN_TEMPLATE
#define _GLIBCXX_EXTERN_TEMPLATE (-1) // NOLINT(bugprone-reserved-identifier,cert-dcl*)
#endif

typedef long long sketch_int64_t;
typedef unsigned long long sketch_uint64_t;

#undef LONG_MIN
#undef LONG_MAX
#undef ULONG_MAX
#undef INT64_C
#undef UINT64_C
#undef __PRI64_PREFIX
#define LONG_MIN (-2147483647L - 1)
#define LONG_MAX 2147483647L
#define ULONG_MAX 4294967295UL
#define INT64_C(value) value##LL
#define UINT64_C(value) value##ULL
#define __PRI64_PREFIX "ll" // NOLINT(bugprone-reserved-identifier,cert-dcl*)
#endif

#endif
