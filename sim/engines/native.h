/* Runs firmware as host code inside the simulator.
 *
 * A fault of the processor, a failed assertion or an endless loop stops that device alone. A wild
 * write that happens to hit the simulator's own memory is not caught. */
#pragma once

#include "world/device.h"

/* One firmware, for any number of devices in any number of worlds. */
typedef struct program program_t;

/* `file` is what compile_firmware() made. */
program_t *program_load(GBytes *file, GError **error);
/* After the worlds that use it. */
void program_free(program_t *program);
GBytes *program_file(const program_t *program);
/* Equal for equal sources, on any machine. */
uint64_t image_identity(GBytes *file);
uint64_t program_identity(const program_t *program);

/* Whether the text is one of its constants. */
bool program_mentions(const program_t *program, const char *text);

/* Makes this the device's engine. */
void native_install(device_t *device, program_t *program);
/* While a run that is known to hang is repeated, the watchdog waits a tenth as long. */
void native_expect_hang(bool is_expected);
