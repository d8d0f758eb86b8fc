/* One loaded copy of a firmware's shared object, as engines/runtime/firmware.ld lays it out. */
#pragma once

#include "traps.h"

#include <glib.h>

typedef void (*entry_t)(void);

typedef struct {
    entry_t setup, loop;
    const entry_t *constructors, *constructors_end;
    char *ram; /* all its globals; the size is a multiple of IMAGE_RAM_STEP */
    size_t ram_size;
    const char *constants, *constants_end;
    void *handle;
    const char *base; /* where the file's address 0 lies */
    int descriptor;
} image_t;

enum {
    IMAGE_RAM_STEP = 32
};

/* Each load is a copy with globals of its own. */
bool image_load(image_t *image, GBytes *file, GError **error);
/* Its constructors, and then setup(). */
void image_start(const image_t *image);
void image_unload(image_t *image);
/* Appends "\n  at file:line in function()" for the frames that lie in the firmware's source. */
void image_append_frames(const image_t *image, const backtrace_t *backtrace, GString *out);
