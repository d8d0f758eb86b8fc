/* The keys of device{} that the link libraries of a sketch ask for: `mac` and `versions`. */
#pragma once

#include "script.h"

#include <hal/hal.h>

typedef struct {
    bool is_sketch, has_mac;
    uint8_t mac[HAL_MAC_BYTES];
    uint32_t *versions; /* as device_t has them */
} sketch_keys_t;

/* Each holder is the table in which to look for that key. */
sketch_keys_t sketch_keys_read(lua_State *lua, int mac_holder, int versions_holder, bool is_sketch);
void sketch_keys_apply(const sketch_keys_t *keys, device_t *device);
/* Once the device has its engine. */
void sketch_keys_vary(const sketch_keys_t *keys, scenario_t *scenario, const device_t *device);
