/* Built images, kept in $HEXBENCH_CACHE or the user's cache folder.
 *
 * An entry is one file, replaced in one step, so any number of runs can share the cache. It holds
 * the image and a hash of each file that went into it. A damaged entry counts as none, and a cache
 * that cannot be written only costs time. */
#pragma once

#include <glib.h>

/* `recipe` is everything but the files' content that decides the image. NULL if out of date.
 * `paths`, unless it is NULL, gains those of its inputs. */
GBytes *cache_fetch(const char *recipe, GPtrArray *paths);
/* Stores nothing if one of `inputs` changed after `started_us`, in real time. */
void cache_store(const char *recipe, GBytes *image, const GPtrArray *inputs, gint64 started_us);
