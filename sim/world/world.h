/* The deterministic world: virtual time, the devices, the links between them and the trace.
 * It reads no wall clock and does no input or output. */
#pragma once

#include "agenda.h"
#include "base/hints.h"
#include "draw.h"
#include "trace.h"

#include <glib.h>

#define WORLD_MAX_DEVICES 1000000U

typedef struct device device_t;
typedef struct faults faults_t;

/* What the world tells a link, whose model lives a layer above. */
typedef struct link link_t;
struct link {
    void (*device_added)(link_t *link, device_t *device);
    void (*device_moved)(link_t *link, device_t *device);
    /* After device_is_running() changed. */
    void (*device_switched)(link_t *link, device_t *device);
    void (*release)(link_t *link);
    link_t *next;
};

typedef struct world {
    uint64_t now_us;
    uint64_t begun_us;        /* the latest instant in which a device or a model has acted */
    uint64_t steady_until_us; /* before this, nothing but an alarm will change a device's inputs */
    uint64_t until_us;        /* of the run under way; 0 once it is interrupted */
    bool interrupted;
    trace_t trace;
    agenda_t agenda;
    uint64_t seed;
    faults_t *faults;
    link_t *links;
    link_t *carriers[LINK_ANY]; /* those but the radio, each NULL until it is first used */
    GPtrArray *devices;
    GHashTable *devices_by_id;
    GStringChunk *strings;
    GPtrArray *blocks;
    char *block_next;
    size_t block_left;
} world_t;

world_t *world_new(uint64_t seed);
void world_free(world_t *world);

/* Zeroed memory that lasts as long as the world. What is asked for together lies together. */
void *world_alloc(world_t *world, size_t size);
/* A copy that lasts as long as the world; equal strings share one. */
const char *world_intern(world_t *world, const char *text);
/* It hears only of what happens from now on. */
void world_add_link(world_t *world, link_t *link);

/* Runs all that is due before `until_us`, and moves the clock there; or returns after the alarm
 * during which it was interrupted. Where a run is split makes no difference to it. */
void world_run(world_t *world, uint64_t until_us);

/* From an alarm's function: does what world_run() would do next, if that is to ring a turn with the
 * same function, and leaves the ringing to the caller. Else NULL. */
alarm_t *world_take_turn(world_t *world, ring_t ring);

static inline void world_interrupt(world_t *world) {
    world->interrupted = true;
    world->until_us = 0;
}

static inline device_t *world_device(const world_t *world, uint32_t index) {
    return world->devices->pdata[index];
}

/* NULL if no device has that id. */
device_t *world_device_with_id(const world_t *world, uint32_t id);
