/* A scenario file and the one world that it builds. Each test gets a new one of these.
 *
 * Make it, attach listeners to its world, load it, start a test or play, and advance it. */
#pragma once

#include "base/status.h"
#include "engines/tape.h"
#include "shelf.h"
#include "view/input.h"
#include "view/narrate.h"

#define FEW_DEVICES 8U

#define MOST_TILES 100000U /* in one field */

typedef struct scenario scenario_t;

typedef enum {
    ENGINE_NATIVE,
    ENGINE_CHIP,
    ENGINE_PROCESS,
    ENGINE_REMOTE,
    ENGINE_BOARD,
    ENGINE_TAPE,
} engine_kind_t;

/* By engine_kind_t, ending in NULL: a board goes by its port. */
extern const char *const ENGINE_NAMES[];

typedef struct {
    const char *device; /* NULL for all that have no choice of their own */
    engine_kind_t engine;
    board_line_t *line; /* for a board */
    const tape_t *tape;
} engine_choice_t;

extern const engine_choice_t ALL_NATIVE;

/* The options that name this board on a command line. */
void append_board_options(const board_spec_t *spec, GString *out);

/* What a hunt varies beside the faults. */
typedef enum {
    VARY_BOOT,    /* a device first gets power that much later, and the test waits for it */
    VARY_DRIFT,   /* of a device's clock, in ppm */
    VARY_WRAP,    /* a device's millis() wraps that long after it starts */
    VARY_TIMING,  /* the scenario's nth wait() is that much longer; the 0th is before the test */
    VARY_VERSION, /* sketches that name none get the nth of MESH_VERSIONS */
    VARY_COUNT,
} variation_t;

/* One from each run of painlessMesh's releases that behave alike, but for the newest. */
extern const char *const MESH_VERSIONS[];

extern const char *const VARIATION_NAMES[VARY_COUNT + 1];

typedef struct meddler meddler_t;
struct meddler {
    /* 0 changes nothing. `which` is a device's index or a wait's number; `most` bounds the amount
     * where the scenario knows a bound, and is 0 otherwise. */
    int64_t (*vary)(meddler_t *meddler, variation_t kind, uint32_t which, uint64_t most);
    void (*calm)(meddler_t *meddler);
};

typedef struct {
    const char *path;
    const char *shown_path;         /* as the user named it, for commands; may be NULL */
    const engine_choice_t *choices; /* a later one wins */
    uint32_t choice_count;
    bridge_t *bridge;       /* for any choice but native */
    bool prefers_processes; /* for the first FEW_DEVICES with no choice, but for AVR boards */
    bool has_windows;       /* so scenario_advance() returns early while it waits for a join */
    bool live_processes, live_remotes, live_boards;
    bool has_real, has_real_radio; /* on the boards */
    bool flashes;                  /* each board, before it is first used */
    const char *debugged;          /* the device under gdb, or NULL */
    instruments_t instruments;     /* for the devices that have processes */
    const char *const *fed;        /* the devices that get their packets as inputs; may be NULL */
    const char *const *wired; /* those whose serial port led outside in a recorded run; the same */
    meddler_t *meddler;       /* may be NULL */
    bool stops_at_crash;      /* in play too */
    bool defers_sockets;      /* until scenario_open_sockets() */
    uint64_t seed;
    shelf_t *shelf;
    const char *fault_list; /* a file that calls fault.list, or NULL */
    uint64_t timeout_us;    /* for a test: CPU time, or with boards real time; 0 for the default */
    bool wants_devices;     /* so a kind's file is a mistake, rather than a scenario of nothing */
    /* If `count` is not 0, `path` is firmware, and the scenario is that many copies of it. */
    uint32_t count;
    const char *board;
    const char *blinklib;  /* for a sketch; may be NULL */
    const char *libraries; /* the same */
    bool has_relay;        /* beside its tiles */
} scenario_options_t;

typedef struct {
    status_t status;
    char *message; /* begins with file and line; NULL while all is well; safe to print */
    bool timed_out;
    bool is_skipped; /* the message says why */
} outcome_t;

scenario_t *scenario_new(const scenario_options_t *options);
void scenario_free(scenario_t *scenario);
const scenario_options_t *scenario_given_options(const scenario_t *scenario);
world_t *scenario_world(const scenario_t *scenario);
narrator_t scenario_narrator(scenario_t *scenario);

/* Runs the top level of the file. */
bool scenario_load(scenario_t *scenario);
uint32_t scenario_test_count(const scenario_t *scenario);
const char *scenario_test_name(const scenario_t *scenario, uint32_t number);
bool scenario_test_is_for_hunts(const scenario_t *scenario, uint32_t number);
/* What its hunt{} has chosen: a bit for each fault_kind_t and variation_t, or -1 if it has not. */
typedef struct {
    int64_t faults, variations;
} hunt_wishes_t;
hunt_wishes_t scenario_hunt_wishes(const scenario_t *scenario);
/* The last of the test's own waits in which time has passed. */
typedef struct {
    uint64_t start_us, limit_us;
    bool is_check; /* so it may have ended before its limit */
} wait_span_t;
wait_span_t scenario_last_wait(const scenario_t *scenario);
/* Whether the test has waited without a limit, or very often. */
bool scenario_may_be_endless(const scenario_t *scenario);
radio_profile_id_t scenario_radio_profile(const scenario_t *scenario);
bool scenario_has_demo(const scenario_t *scenario);
/* A world with a live device advances no faster than the wall clock. */
bool scenario_is_live(const scenario_t *scenario);
bool scenario_is_all_native(const scenario_t *scenario);
typedef struct {
    const char *name;
    bool is_taped, is_live, is_wired;
    const char *real; /* as in a tape_t */
} outsider_t;
/* Of outsider_t: the devices that have, or had, something outside this machine's own say. */
const GArray *scenario_outsiders(const scenario_t *scenario);
/* Adds the path of each Lua file and device's file that it has read. */
void scenario_list_files(const scenario_t *scenario, GPtrArray *paths);
/* How to join a remote device that has no player, or NULL. */
const char *scenario_invitation(const scenario_t *scenario);
/* NULL if there is no device of that name. */
firmware_t *scenario_firmware_of(const scenario_t *scenario, const char *name,
                                 const device_t **device);

/* A test is over when its function returns, or at the first failure or crash. */
void scenario_start_test(scenario_t *scenario, uint32_t number);
/* Play is over when the demo returns, if it runs, or at the first failed check. */
void scenario_start_play(scenario_t *scenario, bool with_demo);
void scenario_advance(scenario_t *scenario, uint64_t until_us);
/* Runs Lua as a player, and advances until that returns. */
void scenario_perform(scenario_t *scenario, const char *lua);
/* Sets the input's number to that of its device's part or key of that name. False if there is none.
 */
bool scenario_aim_input(const scenario_t *scenario, input_t *input, const char *name);
/* After scenario_advance(). Given again at the same times, inputs make the same run. */
void scenario_input(scenario_t *scenario, const input_t *input);
/* Something that a person could do now, decided by the seed and the time. With faults, it may cut a
 * link or the power, or set a loss. False if the device that was drawn has nothing to play with. */
bool scenario_random_input(const scenario_t *scenario, bool with_faults, input_t *input);
/* When the one after an input at that time is due. */
uint64_t scenario_next_random_input_us(const scenario_t *scenario, uint64_t time_us);
/* Lets the bridge's real sockets reach the world. Only one world at a time can have them. */
void scenario_open_sockets(scenario_t *scenario);
/* Traces them, for its window. */
void scenario_show_variables(scenario_t *scenario, uint32_t index);
/* Ends it here, and fails it if a test is unfinished or a rule was never judged. */
void scenario_finish(scenario_t *scenario);

/* Traces the log lines that have no end yet, and notes on what a real radio did. */
void scenario_sum_up(const scenario_t *scenario);

bool scenario_is_over(const scenario_t *scenario);
const outcome_t *scenario_outcome(const scenario_t *scenario);
/* Whether firmware has crashed or a device was lost, which ends a test but not play. */
status_t scenario_device_status(const scenario_t *scenario);
