/* The options that every command which runs a world has. */
#pragma once

#include "board_options.h"

typedef struct {
    char *seed, *fault_list, *timeout, *debugged, *clock, *listen;
    char **places, **wired, **accepted, **routed;
    char *relay; /* the port of the device relay1, or NULL */
    gboolean sanitize, coverage, flash;
    board_options_t boards;
    GArray *choices; /* read from `places` */
    bridge_t bridge;
} world_options_t;

#define COVERAGE_FOLDER "hexbench-coverage"

// clang-format off
#define WORLD_OPTIONS(options)                                                                     \
    VALUE_OPTION("seed", (options).seed, "decides all chance (default 1)", "N"),                   \
    VALUE_OPTION("with-faults", (options).fault_list,                                              \
                 "turn chance off, and have exactly the faults in FILE", "FILE"),                  \
    VALUE_OPTION("timeout", (options).timeout, "for a test: CPU time; on boards, real", "TIME"),   \
    VALUE_OPTION("clock", (options).clock, "of devices outside this process", "lock-step|live"),   \
    VALUE_OPTION("listen", (options).listen, "for remote devices (127.0.0.1)", "HOST[:PORT]"),     \
    VALUE_OPTION("debug", (options).debugged, "run that device under gdb", "DEVICE"),              \
    FLAG_OPTION("sanitize", (options).sanitize, "build firmware with ASan and UBSan"),             \
    FLAG_OPTION("coverage", (options).coverage, "write gcov's data to ./" COVERAGE_FOLDER),        \
    {"on", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(options).places,                                   \
     "where firmware runs: native, chip, process, remote, or a port", "[DEVICE=]ENGINE"},          \
        {"serial", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(options).wired,                                \
     "wire a device's own serial port to PORT, or offer it as pty:PATH", "DEVICE=PORT"},           \
    {"accept", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(options).accepted,                             \
     "let real TCP clients reach a simulated server, or none", "[HOST:]PORT"},                     \
    {"connect", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(options).routed,                              \
     "send TCP connections for NAME to a real server", "NAME=[HOST:]PORT"},                        \
    BOARD_OPTIONS((options).boards),                                                               \
    FLAG_OPTION("flash", (options).flash, "build and upload each board's firmware first"),         \
    {"real", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(options).boards.real,                            \
     "use a board's own: radio, infrared, DEVICE.PART or DEVICE", "WHAT"}
// clang-format on

bool world_options_read(world_options_t *given, scenario_options_t *options, GError **error);
/* Whether each device that --on names is in the world. */
bool world_options_check_devices(const world_options_t *given, const world_t *world,
                                 GError **error);

/* That the bench file has put a device on a board. It complains of each board that plays none. */
bool world_options_check_bench(const world_options_t *given, GError **error);
void complain_of_unused_board(const board_spec_t *spec);
/* Whether something outside this machine's say takes part, so that no two runs are the same. */
bool options_reach_outside(const scenario_options_t *options);
/* The options that choose these engines and boards, each after a space. */
void append_places(GString *out, const scenario_options_t *options);
