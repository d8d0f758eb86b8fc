/* Speaks the captions of the first few devices through espeak-ng, one after the other. */
#pragma once

#include "platform/child.h"
#include "view/view.h"

typedef struct {
    child_t speaker;
    GQueue waiting;
    uint64_t heard_until_us;
    bool is_missing;
} voice_t;

/* Once a frame. */
void voice_update(voice_t *voice, const view_t *view, uint64_t now_us);
void voice_close(voice_t *voice);
