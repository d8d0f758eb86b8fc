/* Where a device's firmware runs. */
#pragma once

#include "script.h"

typedef struct {
    engine_kind_t engine;
    firmware_t *firmware;
    chip_program_t *chip;
    process_desc_t process;
    board_line_t *line;
    const tape_t *tape;
} placing_t;

/* Chooses the engine and builds for it, before the device exists. */
placing_t placing_prepare(lua_State *lua, firmware_t *firmware, const device_desc_t *desc);
void placing_install(lua_State *lua, device_t *device, const placing_t *placing);
/* When the device has its parts. */
void placing_fit_parts(lua_State *lua, device_t *device, const placing_t *placing);

/* ---- bench.c: devices on boards */

bool bench_install(scenario_t *scenario, device_t *device, const placing_t *placing,
                   GError **error);
/* Also for a tape. */
bool bench_fit_parts(const scenario_t *scenario, device_t *device, const placing_t *placing,
                     GError **error);
/* For what a bench with real parts cannot do: skips the test, or in play says so once. */
G_GNUC_PRINTF(2, 3) void bench_cannot(lua_State *lua, const char *format, ...);
/* Whether the radio is simulated; if not, as bench_cannot(). */
bool bench_lets_radio_change(lua_State *lua, const char *deed);
/* As bench_cannot(), if the infrared is real. */
void bench_guard_infrared(lua_State *lua, const char *deed);
/* The same if it is, and the world has a wall, or an emitter or receiver that is simulated. */
void bench_check_infrared(lua_State *lua);
