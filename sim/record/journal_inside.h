/* What the files of the journal share. */
#pragma once

#include "coding.h"
#include "journal.h"
#include "looks.h"

#include <zstd.h>

#define LARGEST_CHUNK_BYTES (32ULL * 1024 * 1024)

/* Beside the kinds of event, and in their form. */
enum {
    RECORD_NAME = 64, /* data is the next name */
    RECORD_LOOK,      /* data is the next look; an EVENT_LOOK's `number` counts them from 1 */
    RECORD_MEANING,   /* of a packet, by the look `number`: data is `value` bytes, then the text */
    RECORD_FACTS,     /* data is a key file */
    RECORD_CLOCK,     /* only its time */
};

/* The fields that a record has. */
enum {
    HAS_PEER = 1,
    HAS_ORIGIN = 2,
    HAS_NUMBER = 4,
    HAS_CODE = 8,
    HAS_VALUE = 16,
    HAS_NAME = 32,
    HAS_DATA = 64,
    HAS_LINK = 128,
};

typedef struct {
    GBytes *packed; /* NULL until it is compressed, and once it is forgotten */
    uint8_t *raw;   /* NULL unless it is new, or was read lately */
    uint32_t size;
    uint64_t start_us, events_before;
} chunk_t;

typedef struct {
    const char *name;
    uint32_t look;    /* from 1, or 0 */
    GPtrArray *parts; /* their names */
} known_device_t;

typedef struct writer writer_t;

enum {
    UNPACKED_CHUNKS = 64
};

struct journal {
    GArray *chunks;
    uint32_t first_chunk;
    uint64_t event_count, end_us;
    GKeyFile *facts;
    GArray *inputs, *devices;
    GPtrArray *names, *looks, *memory;
    GHashTable *meanings; /* from a look's number and a packet's bytes, to text or NULL */
    uint32_t unpacked[UNPACKED_CHUNKS]; /* chunks' numbers plus 1 */
    uint32_t next_unpacked;
    ZSTD_DCtx *unpacker;
    GByteArray *aligned;
    writer_t *writer; /* NULL unless it listens */
    /* journal_file.c */
    char *path; /* NULL unless it is being written */
    int descriptor, write_error;
    uint64_t room_bytes;
};

static inline chunk_t *chunk_at(const journal_t *journal, uint32_t number) {
    return &g_array_index(journal->chunks, chunk_t, number);
}

/* ---- journal.c */

journal_t *journal_new(void);
/* Its bytes, or NULL if they do not unpack. */
const uint8_t *journal_unpack(journal_t *journal, uint32_t chunk);
/* Any record. Its data is not aligned, and a look is still a number. */
bool journal_scan(const journal_t *journal, scanner_t *scanner, uint64_t *world_us,
                  event_t *record);
/* Keeps what later records and readers refer to. False if it makes no sense. */
bool journal_note(journal_t *journal, const event_t *record);
/* Free it with g_bytes_unref(). */
GBytes *journal_meaning_key(uint32_t look, const void *bytes, uint32_t size);

/* ---- journal_file.c */

void journal_write_chunk(journal_t *journal, const chunk_t *chunk);
