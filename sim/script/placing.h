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
