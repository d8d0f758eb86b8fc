/* The state that windows draw, folded from the trace and from nothing else.
 * Its memory is bounded for each device. */
#pragma once

#include "links/tile.h"
#include "links/walls.h"
#include "look.h"
#include "narrate.h"
#include "parts/imu.h"

#define VIEW_LOG_LINES 32U
#define VIEW_FLIGHTS 2048U
#define VIEW_ROWS 6U

typedef struct {
    const char *name;
    uint32_t number;
    part_kind_t kind;
    uint8_t pin;
    GByteArray *state;   /* as traced; empty until the first event */
    uint64_t changed_us; /* for an emitter, when it last sent; 0 if never */
} view_part_t;

typedef struct {
    const char *name;
    int32_t value;
    bool known;
    bool is_mark;
    uint64_t changed_us;
    bool has_changed; /* since it was first published */
} view_value_t;

typedef struct {
    uint64_t time_us;
    char text[]; /* safe to show */
} view_line_t;

typedef struct {
    uint32_t index, id;
    const char *name;
    char *board;
    look_t look;
    place_t place;
    power_t power;
    char *crash;
    char *hardware; /* how it runs on a board, or NULL */
    uint64_t stalled_until_us;
    uint32_t uplink; /* NO_DEVICE if it has none */

    bool is_tile, is_removed, is_pressed;
    hal_tile_look_t faces;
    char **variables; /* a name, a tab and a value each; may be NULL */

    GPtrArray *sprites; /* of GBytes or NULL, by number */
    GArray *parts;      /* of view_part_t, by number */
    GArray *values;     /* of view_value_t */
    GQueue log;         /* of view_line_t, the latest last */
} view_device_t;

/* A packet on one hop, or its loss. */
typedef struct {
    uint32_t from, to; /* `to` is NO_DEVICE if the sender's radio refused a broadcast */
    uint32_t origin, number;
    uint64_t start_us, arrival_us;
    const char *loss; /* the reason, or NULL */
    uint32_t size, code;
    uint8_t link;
    uint8_t *bytes;
} view_flight_t;

/* Equal packets on the same way, as one row. */
typedef struct {
    view_flight_t latest;
    uint32_t repeats;
} view_row_t;

typedef struct {
    listener_t listener;
    view_row_t rows[VIEW_ROWS]; /* the latest first; `repeats` is 0 where there is none yet */
    GPtrArray *devices;
    radio_settings_t radio;
    link_id_t
        link; /* that the arena is about at first: the radio if it is used, or else the latest */
    uint32_t links;          /* a bit for each that is in use */
    double losses[LINK_ANY]; /* but the radio's */
    GArray *walls;           /* of wall_t */
    char **scores;           /* a title, and then rows with tabs; may be NULL */
    GArray *windows;         /* the devices that the scenario has chosen; may be NULL */
    bool hides_arena;
    uint32_t tile_count;
    radio_counts_t counts;
    GPtrArray *partitions; /* of fault_t */
    view_flight_t flights[VIEW_FLIGHTS];
    uint64_t flight_count; /* ever; the latest VIEW_FLIGHTS are kept */
} view_t;

view_t *view_new(void);
view_t *view_copy(const view_t *original);
void view_free(view_t *view);
void view_clear_part(void *part);

static inline const view_device_t *view_device(const view_t *view, uint32_t index) {
    return view->devices->pdata[index];
}

static inline bool view_is_table(const view_t *view) {
    return view->tile_count > 0 && view->tile_count == view->devices->len;
}

/* `age` 0 is the latest. NULL past the oldest that is kept. */
const view_flight_t *view_flight(const view_t *view, uint32_t age);
bool view_separated(const view_t *view, uint32_t from, uint32_t to);
/* NULL if there is none. */
const view_part_t *view_part_named(const view_device_t *device, const char *name);
/* A button or LED as 0 or 1, a speaker's pitch, an analog value. */
int32_t view_part_value(const view_part_t *part);
/* Of a probe, mark or part; 0 if there is none. */
int32_t view_value_named(const view_device_t *device, const char *name);
/* When that last changed; 0 if it never has. */
uint64_t view_change_us(const view_device_t *device, const char *name);
/* NULL if there is none. */
const view_part_t *view_part_of_kind(const view_device_t *device, part_kind_t kind);
/* `number` counts from 0. Black past the end. */
color_t view_pixel(const view_part_t *part, uint32_t number);
attitude_t view_attitude(const view_part_t *part, uint64_t time_us);
