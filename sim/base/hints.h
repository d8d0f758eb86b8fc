/* What the compiler is told about the few paths that every pass goes through. */
#pragma once

/* Unlike GLib's, these reach each term of an && or an ||. */
#define LIKELY(condition) __builtin_expect((condition), 1)
#define UNLIKELY(condition) __builtin_expect((condition), 0)

#define INLINES_ALL __attribute__((flatten))
