#include "native_turn.h"

native_turn_t native_turn;
