/* One board in the world: its power, its clock and its turns.
 *
 * A turn starts at the world's time. Each HAL call moves the device's own `now_us` on, and what it
 * does is stamped with that. It sees its pins as they were when the turn began, so a turn is cut
 * after DEVICE_SLICE_US: less than any radio takes by default, which keeps packets exact. */
#pragma once

#include "board.h"
#include "engine.h"
#include "part.h"
#include "probes.h"
#include "world.h"

#define DEVICE_SLICE_US 500U
#define DEVICE_LONGEST_WORK_US 100000U
#define DEVICE_MAX_DRIFT_PPM 50000

typedef enum {
    POWER_OFF,
    POWER_BOOTING,
    POWER_RUNNING,
    POWER_CRASHED,
} power_t;

/* As scenarios have them. */
extern const char *const POWER_NAMES[POWER_CRASHED + 1];

typedef struct {
    double x_m, y_m;
    double heading_deg; /* anticlockwise from the x axis */
} place_t;

typedef struct {
    const char *name;
    uint32_t id;
    const board_t *board;
    place_t place;
    uint32_t loop_time_us;
    uint64_t boot_time_us;   /* from power to setup() */
    uint64_t clock_start_us; /* what its clock reads at setup() */
    int32_t drift_ppm;       /* above 0 its clock runs fast */
} device_desc_t;

/* One bit a pin. */
typedef struct {
    uint64_t output, pulled_up, written_high;
    uint64_t driven, driven_high; /* by a part */
} pins_t;

static inline uint64_t pins_levels(const pins_t *pins) {
    uint64_t inputs = (pins->driven & pins->driven_high) | (~pins->driven & pins->pulled_up);
    return (pins->output & pins->written_high) | (~pins->output & inputs);
}

struct device {
    /* Every turn touches these, which fill two lines of the processor's cache. */
    alarm_t alarm;
    world_t *world;
    void *runner; /* the engine's */
    struct radio_node *radio;
    part_t *parts;
    uint64_t now_us;
    uint64_t slice_end_us;
    uint64_t pass_end_us; /* the earliest start of the next pass */
    uint64_t due_us;      /* when the alarm rings */
    uint64_t passes;
    uint64_t worked_us; /* its latest call that cost more than a call */
    const board_t *board;
    uint32_t loop_time_us;
    uint32_t call_us;
    uint32_t index;
    uint32_t id;
    uint8_t power; /* power_t */
    bool waiting;
    bool set_up;
    uint8_t wake_on, woke_by; /* HAL_WAKE_ bits */
    bool pin_changed;
    bool has_own_inputs; /* what it does in one pass may change its pins for the next */

    int32_t drift_ppm;
    uint64_t clock_offset_us;
    uint64_t random_key, random_draws;
    const engine_t *engine;
    struct tile *tile; /* NULL unless it is one */
    pins_t pins;
    probes_t probes;
    uint64_t
        cut_slice_us; /* the slice_end_us of the latest turn that was cut in the middle of work */
    uint64_t work_start_us; /* of the first turn of that work */
    uint64_t resumed_us;    /* when that work goes on */
    uint64_t booted_us;
    uint64_t stalled_until_us;
    uint64_t boot_time_us, clock_start_us;
    uint8_t *storage;        /* NULL until first used */
    struct uart *uart;       /* NULL until first used */
    struct station *station; /* its sockets; the same */
    GHashTable *files;       /* from a name to GBytes; may be NULL */
    GBytes *open_file;
    uint64_t offline_until_us;
    const char *address;      /* for TCP; NULL is 10.0.0.0 plus its id */
    const uint32_t *versions; /* by HAL_LIBRARY_ number; may be NULL */
    const char *name;
    const char *crash; /* NULL unless POWER_CRASHED */
    place_t place;
    alarm_t boot_alarm, reboot_alarm;
};

/* The device starts switched off, and needs an engine before it is switched on. */
device_t *device_add(world_t *world, const device_desc_t *desc);
void device_set_engine(device_t *device, const engine_t *engine, void *runner);
void device_release(device_t *device);

/* ---- Between turns */

void device_power_on(device_t *device);
/* RAM, outputs and probes are lost; storage stays. */
void device_power_off(device_t *device);
void device_reboot(device_t *device);
/* The processor does nothing for that long; its clock and its radio carry on. */
void device_stall(device_t *device, uint64_t duration_us);
/* Its connections are lost, and nobody is told. */
void device_lose_wifi(device_t *device, uint64_t duration_us);
void device_move(device_t *device, place_t place);
/* Ends a wait for `event` at `time_us`, unless it ends sooner. */
void device_wake(device_t *device, uint8_t event, uint64_t time_us);
/* A part holds the pin at this level. */
void device_drive_pin(device_t *device, uint8_t pin, bool high);
/* From now on. Other devices pay nothing for it. */
void device_trace_yields(device_t *device);
/* All of the board's storage. */
uint8_t *device_storage(device_t *device);
/* The range must fit. Returns how many bytes changed. */
uint16_t device_store(device_t *device, uint16_t offset, const void *data, uint16_t size);

/* ---- Within a turn */

device_t *device_begin_turn(alarm_t *alarm);
void device_end_turn(device_t *device, turn_end_t end);

/* The one way to block: until the device's clock has gone on by `duration_us`, or an event in
 * `wake_on` comes. The engine then ends the turn; `woke_by` says which it was. */
void device_wait(device_t *device, uint64_t duration_us, uint8_t wake_on);
void device_note_crash(device_t *device, const char *description);

static inline bool device_slice_is_spent(const device_t *device) {
    return device->now_us >= device->slice_end_us;
}

static inline uint64_t device_clock_at_us(const device_t *device, uint64_t time_us) {
    uint64_t clock_us = time_us + device->clock_offset_us;
    if (UNLIKELY(device->drift_ppm != 0)) {
        int64_t elapsed_us = (int64_t)(time_us - device->booted_us);
        clock_us += (uint64_t)(elapsed_us * device->drift_ppm / 1000000);
    }
    return clock_us;
}

static inline uint64_t device_clock_us(const device_t *device) {
    return device_clock_at_us(device, device->now_us);
}

/* ---- At any time */

static inline bool device_is_running(const device_t *device) {
    return device->power == POWER_RUNNING;
}

/* Whether its turn was cut although the firmware has not yielded. Spinning on cheap calls counts
 * as yielding, and so does work that goes on for longer than DEVICE_LONGEST_WORK_US. */
static inline bool device_is_in_mid_pass(const device_t *device) {
    return device_is_running(device) && device->cut_slice_us != 0 &&
           device->cut_slice_us == device->slice_end_us && device->due_us == device->resumed_us;
}

/* Whether the probe has changed in a pass that is not over yet. */
static inline bool device_probe_is_unsettled(const device_t *device, const probe_t *probe) {
    return device_is_in_mid_pass(device) && probe->changed_us >= device->work_start_us;
}

/* As it was when the firmware last yielded. */
static inline probe_value_t device_probe_value(const device_t *device, const probe_t *probe) {
    return device_probe_is_unsettled(device, probe)
               ? probe->settled
               : (probe_value_t){probe->value, probe->published};
}

/* Within a turn: when the firmware last went on after yielding. */
static inline uint64_t device_work_start_us(const device_t *device) {
    uint64_t start_us = device->slice_end_us - DEVICE_SLICE_US;
    return device->cut_slice_us != 0 && device->resumed_us == start_us ? device->work_start_us
                                                                       : start_us;
}

/* The time for something that the device does now: never before its earlier events. */
static inline uint64_t device_stamp(const device_t *device) {
    return MAX(device->world->now_us, MIN(device->now_us, device->slice_end_us));
}

/* NULL if there is none. */
static inline void *device_part(const device_t *device, part_kind_t kind, uint8_t pin) {
    part_t *part = device->parts;
    while (part != NULL && (part->kind != kind || part->pin != pin)) {
        part = part->next;
    }
    return part;
}

/* NULL if there is none. */
static inline part_t *device_part_numbered(const device_t *device, uint32_t number) {
    part_t *part = device->parts;
    while (part != NULL && part->number != number) {
        part = part->next;
    }
    return part;
}
