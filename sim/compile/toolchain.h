/* The command lines that build an image. Each array owns its words. */
#pragma once

#include "plan.h"

/* For one file: up to, but without, its language, its path and the outputs. */
GPtrArray *toolchain_compile_command(const firmware_source_t *source, const plan_t *plan,
                                     const char *compiler, const unit_t *unit);
/* What a sketch's tabs include without saying so. */
char *toolchain_sketch_header(const firmware_source_t *source);
bool toolchain_is_cpp(const unit_t *unit);
/* An array of commands, to be run in turn. */
GPtrArray *toolchain_link_steps(const firmware_source_t *source, const char *compiler,
                                const char *const *objects, const char *image);
/* Our own files that the link reads. */
GPtrArray *toolchain_link_inputs(void);
