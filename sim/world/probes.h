/* The named values that one device's firmware has published. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define PROBES_MAX 1024U
#define PROBE_NAME_MAX 63U

typedef struct {
    int32_t value;
    bool published;
} probe_value_t;

typedef struct {
    const char *name;
    int32_t value;
    bool published; /* since the latest boot */
    bool has_changed;
    uint64_t changed_us;
    probe_value_t settled; /* as it was when the firmware last yielded before that change */
} probe_t;

typedef struct {
    probe_t *slots; /* a name keeps its slot through reboots */
    uint16_t count;
    uint16_t likely; /* firmware tends to publish in the same order on each pass */
} probes_t;

/* NULL if the name never appeared. */
probe_t *probes_find(probes_t *probes, const char *name);
/* `name` must outlast the probes. */
probe_t *probes_add(probes_t *probes, const char *name);
void probes_forget_values(probes_t *probes);
void probes_release(probes_t *probes);
