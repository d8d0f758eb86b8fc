/* The command lines that build an image. Each array owns its words. */
#pragma once

#include "compile.h"

/* Up to, but without, the source and the outputs. */
GPtrArray *toolchain_compile_command(const firmware_source_t *source, const char *compiler);
/* The same for the files of a port, which the firmware's defines and folders must not reach. */
GPtrArray *toolchain_port_command(const firmware_source_t *source, const char *compiler);
/* An array of commands, to be run in turn. */
GPtrArray *toolchain_link_steps(const firmware_source_t *source, const char *compiler,
                                const char *const *objects, const char *image);
/* Our own files that the link reads. */
GPtrArray *toolchain_link_inputs(void);
