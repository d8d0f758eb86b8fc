/* Runs a device's firmware in a process of its own, in lock-step over ENet. Nothing that the
 * firmware does can harm the simulator, and no such process outlives it. */
#pragma once

#include "hub.h"
#include "native.h"

typedef struct {
    program_t *program;  /* the plain build */
    GBytes *image;       /* the one to run, which may be instrumented */
    const char *preload; /* a library that the image needs loaded first, or NULL */
    bool debug;          /* under gdb, on the user's terminal */
} process_desc_t;

/* Makes this the device's engine. The process starts at its first turn. */
bool process_install(device_t *device, hub_t *hub, const process_desc_t *desc, GError **error);
