/* Drives a world from a C program, such as a cmocka test. Link to hexbench::world.
 *
 * Use it from one thread. It catches the processor's faults within firmware, and SIGVTALRM. */
#ifndef HEXBENCH_HEXBENCH_H
#define HEXBENCH_HEXBENCH_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hexbench_world hexbench_world_t;

/* `scenario` is a .lua file, or the name of a shipped one. Its rules hold; its tests and play() do
 * not run. Never NULL: ask hexbench_failure(). The CMake target defines HEXBENCH_SHARE. */
#define hexbench_open(scenario, seed) hexbench_open_with(HEXBENCH_SHARE, (scenario), (seed))
hexbench_world_t *hexbench_open_with(const char *share, const char *scenario, uint64_t seed);
void hexbench_close(hexbench_world_t *world);

/* The first mistake, failed check, broken rule or crash; NULL while there is none. After one, the
 * next two calls do nothing and return false. */
const char *hexbench_failure(const hexbench_world_t *world);
bool hexbench_wait_ms(hexbench_world_t *world, uint32_t ms);
/* Runs Lua as a test would, until it returns. `devices.NAME` is a device. */
bool hexbench_do(hexbench_world_t *world, const char *lua);

/* False if there is no such device, or it has not published that probe since power-on. */
bool hexbench_probe(const hexbench_world_t *world, const char *device, const char *name,
                    int32_t *value);
uint64_t hexbench_now_us(const hexbench_world_t *world);
uint64_t hexbench_digest(const hexbench_world_t *world);

#ifdef __cplusplus
}
#endif

#endif
