/* The files in this folder are linked into each firmware image. They replace the parts of the C
 * library that keep state, so that the state is among the globals that each device has its own of.
 * These two calls are what they need from the simulator. */
#pragma once

#include <stddef.h>

/* The device's zeroed heap. Called at most once after each boot. */
void *hal_native_heap(size_t *size);
_Noreturn void hal_native_stop(const char *reason);

/* Firmware may bring its own of any of them. */
#define REPLACEABLE __attribute__((weak))
