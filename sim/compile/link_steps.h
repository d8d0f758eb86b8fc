/* The commands that make an image of objects. */
#pragma once

#include "compile.h"

/* An array of commands, to be run in turn. */
GPtrArray *link_steps(const firmware_source_t *source, const char *compiler,
                      const char *const *objects, const char *image);
/* Our own files that the link reads. */
GPtrArray *link_inputs(void);
