/* The command lines that build an image for the native engine. Each array owns its words. */
#pragma once

#include "compile.h"

/* Up to, but without, the source and the outputs. */
GPtrArray *toolchain_compile_command(const firmware_source_t *source, const char *compiler);
/* The objects go between these two. */
GPtrArray *toolchain_link_command(const char *compiler);
GPtrArray *toolchain_link_libraries(void);
/* Our own files that the link reads. */
GPtrArray *toolchain_link_inputs(void);
