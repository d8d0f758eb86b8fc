/* What a scenario cannot do once parts or links are real. */
#pragma once

#include "script.h"

/* For what a bench with real parts cannot do: skips the test, or in play says so once. */
G_GNUC_PRINTF(2, 3) void bench_cannot(lua_State *lua, const char *format, ...);
/* Whether the radio is simulated; if not, as bench_cannot(). */
bool bench_lets_radio_change(lua_State *lua, const char *deed);
/* As bench_cannot(), if the infrared is real. */
void bench_guard_infrared(lua_State *lua, const char *deed);
/* The same if it is, and the world has a wall, or an emitter or receiver that is simulated. */
void bench_check_infrared(lua_State *lua);
