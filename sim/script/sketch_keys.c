#include "sketch_keys.h"

#include "args.h"

#include "links/wifi.h"

/* A text that is in each firmware which starts a painlessMesh. */
#define MESH_MARK "a device runs one painlessMesh at a time"

static const char *const LIBRARY_NAMES[HAL_LIBRARY_COUNT + 1] = {
    [HAL_LIBRARY_MESH] = "painlessMesh", [HAL_LIBRARY_IRREMOTE] = "IRremote"};

/* False unless there are `count` numbers below 256. */
static bool parse_bytes(const char *text, const char *between, guint base, uint8_t *bytes,
                        guint count) {
    g_auto(GStrv) numbers = g_strsplit(text, between, (gint)count + 1);
    bool is_good = g_strv_length(numbers) == count;
    for (guint i = 0; is_good && i < count; i++) {
        guint64 number = 0;
        is_good = g_ascii_string_to_unsigned(numbers[i], base, 0, UINT8_MAX, &number, NULL);
        bytes[i] = (uint8_t)number;
    }
    return is_good;
}

static void read_mac(lua_State *lua, const char *text, uint8_t *mac) {
    if (!parse_bytes(text, ":", 16, mac, HAL_MAC_BYTES)) {
        raise_mistake(lua, "'mac' must be like \"24:D7:EB:11:90:28\", not \"%s\"", text);
    }
    if ((mac[0] & 1) != 0) {
        raise_mistake(lua, "%s is the address of a group, since its first byte is odd", text);
    }
    const device_t *other = wifi_device_with_mac(scenario_of(lua)->world, mac);
    if (other != NULL) {
        raise_mistake(lua, "%s has the address %s already", other->name, text);
    }
}

static void read_versions(lua_State *lua, int table, uint32_t *versions) {
    arg_options(lua, table, "versions", LIBRARY_NAMES, 0);
    for (unsigned i = 0; i < HAL_LIBRARY_COUNT; i++) {
        const char *text = field_name(lua, table, LIBRARY_NAMES[i], NULL);
        uint8_t parts[3] = {0};
        if (text != NULL && (!parse_bytes(text, ".", 10, parts, 3) || parts[0] == 0)) {
            raise_mistake(lua, "the version of %s must be like \"1.4.2\", from 1.0.0; not \"%s\"",
                          LIBRARY_NAMES[i], text);
        }
        versions[i] = HAL_VERSION(parts[0], parts[1], parts[2]);
    }
}

sketch_keys_t sketch_keys_read(lua_State *lua, int mac_holder, int versions_holder,
                               bool is_sketch) {
    const char *mac = field_name(lua, mac_holder, "mac", NULL);
    bool has_versions = push_field(lua, versions_holder, "versions");
    sketch_keys_t keys = {.is_sketch = is_sketch, .has_mac = mac != NULL};
    if (!is_sketch) {
        if (mac != NULL || has_versions) {
            raise_mistake(lua, "'%s' is for an Arduino sketch", mac != NULL ? "mac" : "versions");
        }
        return keys;
    }
    keys.versions = world_alloc(scenario_of(lua)->world, HAL_LIBRARY_COUNT * sizeof(uint32_t));
    if (has_versions) {
        read_versions(lua, lua_gettop(lua), keys.versions);
    }
    if (mac != NULL) {
        read_mac(lua, mac, keys.mac);
    }
    return keys;
}

void sketch_keys_apply(const sketch_keys_t *keys, device_t *device) {
    device->versions = keys->versions;
    if (keys->is_sketch) {
        wifi_add(device, keys->has_mac ? keys->mac : NULL);
    }
}

void sketch_keys_vary(const sketch_keys_t *keys, scenario_t *scenario, const device_t *device) {
    if (!keys->is_sketch || keys->versions[HAL_LIBRARY_MESH] != 0 ||
        (scenario->options.meddler == NULL && scenario->variations == NULL) ||
        !device->engine->mentions(device, MESH_MARK)) {
        return;
    }
    if (scenario->mesh_version == 0) {
        int64_t number =
            varying_amount(scenario, VARY_VERSION, 0, NULL, g_strv_length((char **)MESH_VERSIONS));
        scenario->mesh_version = number > 0 ? number : -1;
    }
    uint8_t parts[3] = {0};
    if (scenario->mesh_version > 0) {
        parse_bytes(MESH_VERSIONS[scenario->mesh_version - 1], ".", 10, parts, 3);
    }
    keys->versions[HAL_LIBRARY_MESH] = HAL_VERSION(parts[0], parts[1], parts[2]);
}
