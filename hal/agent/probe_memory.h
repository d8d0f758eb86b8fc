/* The probes that the world has been told. Firmware publishes all of them on every pass, which is
 * more than a serial line can carry. */
#ifndef HAL_AGENT_PROBE_MEMORY_H
#define HAL_AGENT_PROBE_MEMORY_H

#include <stdbool.h>
#include <stdint.h>

/* Whether this is news. One that there is no room for always is. */
bool probe_memory_note(const char *name, int32_t value);

#endif
