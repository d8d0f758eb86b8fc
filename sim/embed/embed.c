#include "include/hexbench/hexbench.h"

#include "base/duration.h"
#include "base/files.h"
#include "base/shipped.h"
#include "script/scenario.h"
#include "world/digest.h"

struct hexbench_world {
    char *path;
    shelf_t *shelf;
    bridge_t bridge;
    scenario_t *scenario;
    digest_t digest;
};

static void tell_nobody(const char *line) {
    (void)line;
}

hexbench_world_t *hexbench_open_with(const char *share, const char *scenario, uint64_t seed) {
    files_set_share(share);
    char *shipped = shipped_scenario(scenario);
    hexbench_world_t *world = g_new(hexbench_world_t, 1);
    *world = (hexbench_world_t){.path = shipped != NULL ? shipped : g_strdup(scenario),
                                .shelf = shelf_new(),
                                .bridge.tell = tell_nobody};
    world->scenario = scenario_new(&(scenario_options_t){.path = world->path,
                                                         .bridge = &world->bridge,
                                                         .seed = seed,
                                                         .shelf = world->shelf,
                                                         .wants_devices = true,
                                                         .stops_at_crash = true});
    digest_attach(&world->digest, &scenario_world(world->scenario)->trace);
    scenario_load(world->scenario);
    return world;
}

void hexbench_close(hexbench_world_t *world) {
    scenario_free(world->scenario);
    shelf_free(world->shelf);
    g_free(world->path);
    g_free(world);
}

const char *hexbench_failure(const hexbench_world_t *world) {
    return scenario_outcome(world->scenario)->message;
}

bool hexbench_wait_ms(hexbench_world_t *world, uint32_t ms) {
    scenario_advance(world->scenario, hexbench_now_us(world) + ms * US_PER_MS);
    return hexbench_failure(world) == NULL;
}

bool hexbench_do(hexbench_world_t *world, const char *lua) {
    scenario_perform(world->scenario, lua);
    return hexbench_failure(world) == NULL;
}

bool hexbench_probe(const hexbench_world_t *world, const char *device, const char *name,
                    int32_t *value) {
    const device_t *found = NULL;
    scenario_firmware_of(world->scenario, device, &found);
    const probe_t *probe = found != NULL ? probes_find((probes_t *)&found->probes, name) : NULL;
    probe_value_t settled = probe != NULL ? device_probe_value(found, probe) : (probe_value_t){0};
    *value = settled.value;
    return settled.published;
}

uint64_t hexbench_now_us(const hexbench_world_t *world) {
    return scenario_world(world->scenario)->now_us;
}

uint64_t hexbench_digest(const hexbench_world_t *world) {
    return world->digest.value;
}
