/* A scenario file and the one world that it builds. Each test gets a new one of these.
 *
 * Make it, attach listeners to its world, load it, start a test or play, and advance it. */
#pragma once

#include "base/status.h"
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
} engine_kind_t;

/* By engine_kind_t, ending in NULL: a board goes by its port. */
extern const char *const ENGINE_NAMES[];

typedef struct {
    const char *device; /* NULL for all that have no choice of their own */
    engine_kind_t engine;
    board_line_t *line; /* for a board */
} engine_choice_t;

extern const engine_choice_t ALL_NATIVE;

/* The options that name this board on a command line. */
void append_board_options(const board_spec_t *spec, GString *out);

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
    uint64_t seed;
    shelf_t *shelf;
    const char *fault_list; /* a file that calls fault.list, or NULL */
    uint64_t timeout_us;    /* for a test: CPU time, or with boards real time; 0 for the default */
    bool wants_devices;     /* so a kind's file is a mistake, rather than a scenario of nothing */
    /* If `count` is not 0, `path` is firmware, and the scenario is that many copies of it. */
    uint32_t count;
    const char *board;
    const char *blinklib; /* for a sketch; may be NULL */
    bool has_relay;       /* beside its tiles */
} scenario_options_t;

typedef struct {
    status_t status;
    char *message; /* begins with file and line; NULL while all is well; safe to print */
    bool timed_out;
    bool is_skipped; /* the message says why */
} outcome_t;

scenario_t *scenario_new(const scenario_options_t *options);
void scenario_free(scenario_t *scenario);
world_t *scenario_world(const scenario_t *scenario);
narrator_t scenario_narrator(scenario_t *scenario);

/* Runs the top level of the file. */
bool scenario_load(scenario_t *scenario);
uint32_t scenario_test_count(const scenario_t *scenario);
const char *scenario_test_name(const scenario_t *scenario, uint32_t number);
bool scenario_has_demo(const scenario_t *scenario);
/* A world with a live device advances no faster than the wall clock. */
bool scenario_is_live(const scenario_t *scenario);
bool scenario_has_boards(const scenario_t *scenario);
bool scenario_is_all_native(const scenario_t *scenario);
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
void scenario_input(scenario_t *scenario, const input_t *input);
/* Traces them, for its window. */
void scenario_show_variables(const scenario_t *scenario, uint32_t index);
/* Ends it here, and fails it if a test is unfinished or a rule was never judged. */
void scenario_finish(scenario_t *scenario);

/* Traces the log lines that have no end yet, and notes on what a real radio did. */
void scenario_sum_up(const scenario_t *scenario);

bool scenario_is_over(const scenario_t *scenario);
const outcome_t *scenario_outcome(const scenario_t *scenario);
/* Whether firmware has crashed or a device was lost, which ends a test but not play. */
status_t scenario_device_status(const scenario_t *scenario);
