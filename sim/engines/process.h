/* Runs a device's firmware in a process of its own, here or under `hexbench join`, over ENet.
 * Nothing that the firmware does can harm the simulator, and no such process outlives it. */
#pragma once

#include "bridge.h"
#include "native.h"
#include "platform/child.h"

typedef struct {
    program_t *program;  /* the plain build */
    GBytes *image;       /* the one to run, which may be instrumented */
    const char *preload; /* a library that the image needs loaded first, or NULL */
    bool debug;          /* under gdb, on the user's terminal */
    bool remote;
    bool live; /* by its own clock, rather than in lock-step */
} process_desc_t;

/* Makes this the device's engine. The process starts at its first turn. */
bool process_install(device_t *device, bridge_t *bridge, const process_desc_t *desc,
                     GError **error);

typedef struct {
    int image_descriptor;
    uint32_t heap_bytes;
    ENetAddress world;
    uint32_t token;
} launch_t;

bool process_launch(child_t *child, const launch_t *launch, const process_desc_t *desc,
                    GError **error);
