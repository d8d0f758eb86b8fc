/* Whether the events of a file are such as a world makes. All readers of a journal rely on that. */
#pragma once

#include "world/trace.h"

#include <glib.h>

typedef struct soundness soundness_t;

soundness_t *soundness_new(void);
void soundness_free(soundness_t *soundness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(soundness_t, soundness_free)
/* Takes them in order. Their data may lie at any address. */
bool soundness_accepts(soundness_t *soundness, const event_t *event);
