/* There are no registers here. Many sketches include this, and use nothing from it. */
#include <stdint.h>

#define _BV(place) (1 << (place)) // NOLINT(bugprone-reserved-identifier,cert-dcl*)
