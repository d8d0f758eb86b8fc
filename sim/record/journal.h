/* The whole trace of one run, compressed, in memory and in a file: a recording. It needs nothing of
 * the world that made it. docs/recordings.md has the format.
 *
 * Events stand in the order in which they were made, each with the world's time then, which is at
 * most a turn before its own. */
#pragma once

#include "view/input.h"
#include "view/narrate.h"

#define JOURNAL_SUFFIX ".hexrec"
#define JOURNAL_FORMAT 1U

typedef struct journal journal_t;

/* Before an event. All zero is the start. */
typedef struct {
    uint32_t chunk, offset;
    uint64_t world_us; /* of the event before */
} bookmark_t;

typedef struct {
    uint64_t time_us;
    input_t input; /* its bytes are the journal's */
} stamped_input_t;

void journal_free(journal_t *journal);
/* What was run, and how it ended. Whoever writes the journal fills them in. */
GKeyFile *journal_facts(const journal_t *journal);
/* How far the world had got. */
uint64_t journal_end_us(const journal_t *journal);
/* Of stamped_input_t: all, even if older events are forgotten. */
const GArray *journal_inputs(const journal_t *journal);
narrator_t journal_narrator(journal_t *journal);
/* The name of the part, or the key of the control, that the input is for; or NULL. */
const char *journal_name_of_handle(const journal_t *journal, const input_t *input);
uint32_t journal_device_count(const journal_t *journal);

/* Moves the bookmark over the next event; false if there is none yet. The event's data is valid
 * until the next call. */
bool journal_next(journal_t *journal, bookmark_t *bookmark, event_t *event);
/* Chunks are numbered from 0, and those before the first have been forgotten. */
uint32_t journal_first_chunk(const journal_t *journal);
/* The last one may still grow. */
uint32_t journal_chunk_count(const journal_t *journal);
/* The last that starts no later than that, or the first. */
uint32_t journal_chunk_at(const journal_t *journal, uint64_t time_us);
uint64_t journal_events_before(const journal_t *journal, uint32_t chunk);

/* ---- Writing (journal_write.c) */

/* Listens to the world, before anything is in it. Old chunks are forgotten beyond `kept_bytes`. */
journal_t *journal_begin(world_t *world, decoder_t decoder, size_t kept_bytes);
/* Between two steps of the world, and often: compresses, and at least twice a second writes. */
void journal_tick(journal_t *journal);
/* Takes in the facts as they now are, and writes all. */
void journal_flush(journal_t *journal);
/* Before the world goes. */
void journal_leave_world(journal_t *journal);

/* ---- Files (journal_file.c) */

/* Writes what it has, and from now on the rest, up to `most_bytes`. It refuses to replace a file
 * that is no recording. */
bool journal_write_to(journal_t *journal, const char *path, uint64_t most_bytes, GError **error);
/* False if not all could be written. */
bool journal_close_file(journal_t *journal, GError **error);

typedef enum {
    JOURNAL_WHOLE,
    JOURNAL_CUT_SHORT,
    JOURNAL_DAMAGED,
} journal_health_t;

/* One that is cut short or damaged opens as far as it is sound. */
journal_t *journal_open(const char *path, journal_health_t *health, GError **error);
