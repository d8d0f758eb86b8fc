#include <avr/pgmspace.h>
