#include "allowance.h"
#include "journal_inside.h"
#include "soundness.h"

#include "base/duration.h"
#include "base/status.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define FIRST_LINE "hexbench recording "

enum {
    FIRST_LINE_ROOM = 32,
    SIZE_BYTES = 4,
};

/* ---- Writing */

static void write_bytes(journal_t *journal, const void *bytes, size_t size) {
    for (const char *at = bytes; journal->write_error == 0 && size > 0;) {
        ssize_t written = write(journal->descriptor, at, size);
        journal->write_error = written < 0 && errno != EINTR ? errno : 0;
        at += MAX(written, 0);
        size -= (size_t)MAX(written, 0);
    }
}

void journal_write_chunk(journal_t *journal, const chunk_t *chunk) {
    uint32_t size = (uint32_t)g_bytes_get_size(chunk->packed);
    if (journal->path == NULL || journal->write_error != 0) {
        return;
    }
    if (size + SIZE_BYTES > journal->room_bytes) {
        journal->write_error = EFBIG;
        return;
    }
    journal->room_bytes -= size + SIZE_BYTES;
    write_bytes(journal, &(uint32_t){GUINT32_TO_LE(size)}, SIZE_BYTES);
    write_bytes(journal, g_bytes_get_data(chunk->packed, NULL), size);
}

static bool holds_something_else(const char *path) {
    char start[sizeof FIRST_LINE - 1];
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
    size_t size = file != NULL ? fread(start, 1, sizeof start, file) : 0;
    if (file != NULL) {
        (void)fclose(file);
    }
    return size > 0 && memcmp(start, FIRST_LINE, size) != 0;
}

bool journal_write_to(journal_t *journal, const char *path, uint64_t most_bytes, GError **error) {
    if (holds_something_else(path)) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "%s is there already, and is no recording; name another file", path);
        return false;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0777);
    /* Another run may have the old one mapped. */
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        g_unlink(path);
    }
    journal->descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (journal->descriptor < 0) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT, "cannot write %s: %s", path,
                    g_strerror(errno));
        return false;
    }
    char line[FIRST_LINE_ROOM];
    journal->path = g_strdup(path);
    journal->room_bytes = most_bytes;
    journal->write_error = journal->first_chunk > 0 ? EFBIG : 0;
    write_bytes(journal, line,
                (size_t)g_snprintf(line, sizeof line, FIRST_LINE "%u\n", JOURNAL_FORMAT));
    for (uint32_t i = 0; i < journal->chunks->len && chunk_at(journal, i)->packed != NULL; i++) {
        journal_write_chunk(journal, chunk_at(journal, i));
    }
    return true;
}

bool journal_close_file(journal_t *journal, GError **error) {
    g_autofree char *path = g_steal_pointer(&journal->path);
    if (path != NULL && close(journal->descriptor) != 0 && journal->write_error == 0) {
        journal->write_error = errno;
    }
    if (path != NULL && journal->write_error != 0) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "the recording %s is cut short: %s", path,
                    g_strerror(journal->write_error));
        return false;
    }
    return true;
}

/* ---- Reading */

/* Returns how many of its bytes are sound. */
static uint32_t take_records(journal_t *journal, soundness_t *soundness, allowance_t *allowance,
                             const uint8_t *raw, chunk_t *chunk) {
    scanner_t scanner = {raw, raw + chunk->size, false};
    uint64_t world_us = 0;
    uint32_t sound = 0;
    event_t record;
    while (sound < chunk->size && journal_scan(journal, &scanner, &world_us, &record) &&
           world_us >= journal->end_us && world_us <= DURATION_MAX_US &&
           record.time_us <= 2 * DURATION_MAX_US &&
           (record.kind >= EVENT_KIND_COUNT || soundness_accepts(soundness, &record)) &&
           allowance_takes_record(allowance, &record) && journal_note(journal, &record)) {
        chunk->start_us = sound == 0 ? world_us : chunk->start_us;
        sound = (uint32_t)(scanner.at - raw);
        journal->end_us = world_us;
        journal->event_count++;
    }
    return sound;
}

static bool take_chunk(journal_t *journal, soundness_t *soundness, allowance_t *allowance,
                       GBytes *packed) {
    unsigned long long size =
        ZSTD_getFrameContentSize(g_bytes_get_data(packed, NULL), g_bytes_get_size(packed));
    if (size > LARGEST_CHUNK_BYTES || size == 0) {
        return size == 0;
    }
    if (!allowance_takes_chunk(allowance, g_bytes_get_size(packed), size)) {
        return false;
    }
    g_array_append_val(journal->chunks, ((chunk_t){g_bytes_ref(packed), NULL, (uint32_t)size,
                                                   journal->end_us, journal->event_count}));
    chunk_t *chunk = chunk_at(journal, journal->chunks->len - 1);
    const uint8_t *raw = journal_unpack(journal, journal->chunks->len - 1);
    uint32_t sound = raw != NULL ? take_records(journal, soundness, allowance, raw, chunk) : 0;
    if (sound < size) {
        /* What is sound stays unpacked for good, since the chunk no longer has its size. */
        chunk->size = sound;
        g_clear_pointer(&chunk->packed, g_bytes_unref);
        journal->unpacked[(journal->next_unpacked - 1) % UNPACKED_CHUNKS] = 0;
    }
    return sound == size;
}

static journal_health_t take_chunks(journal_t *journal, allowance_t *allowance, GBytes *file,
                                    gsize offset) {
    g_autoptr(soundness_t) soundness = soundness_new();
    gsize length = 0;
    const char *bytes = g_bytes_get_data(file, &length);
    for (uint32_t size = 0; length - offset >= SIZE_BYTES; offset += size) {
        memcpy(&size, bytes + offset, SIZE_BYTES);
        size = GUINT32_FROM_LE(size);
        offset += SIZE_BYTES;
        if (size > length - offset) {
            bool goes_on =
                !ZSTD_isError(ZSTD_findFrameCompressedSize(bytes + offset, length - offset));
            return goes_on ? JOURNAL_DAMAGED : JOURNAL_CUT_SHORT;
        }
        g_autoptr(GBytes) packed = g_bytes_new_from_bytes(file, offset, size);
        if (!take_chunk(journal, soundness, allowance, packed)) {
            return JOURNAL_DAMAGED;
        }
    }
    return g_key_file_has_group(journal->facts, "end") ? JOURNAL_WHOLE : JOURNAL_CUT_SHORT;
}

/* Returns its length, or 0. */
static gsize check_first_line(const char *path, GBytes *file, GError **error) {
    char line[FIRST_LINE_ROOM] = "";
    if (g_bytes_get_size(file) > 0) {
        memcpy(line, g_bytes_get_data(file, NULL), MIN(g_bytes_get_size(file), sizeof line - 1));
    }
    char *end = NULL;
    guint64 format = g_str_has_prefix(line, FIRST_LINE)
                         ? g_ascii_strtoull(line + strlen(FIRST_LINE), &end, 10)
                         : 0;
    if (format > 0 && *end == '\r') {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "%s is damaged: its line ends were changed, as if it were text", path);
    } else if (format == 0 || *end != '\n') {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT, "%s is no recording of hexbench",
                    path);
    } else if (format > JOURNAL_FORMAT) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "%s has the format %" G_GUINT64_FORMAT ", which takes a newer hexbench", path,
                    format);
    } else {
        return (gsize)(end + 1 - line);
    }
    return 0;
}

journal_t *journal_open(const char *path, journal_health_t *health, GError **error) {
    bool is_plain = g_file_test(path, G_FILE_TEST_IS_REGULAR);
    g_autoptr(GMappedFile) mapped = is_plain ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    if (mapped == NULL) {
        const char *cause = g_strerror(errno);
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT, "cannot read %s: %s", path,
                    !is_plain && g_file_test(path, G_FILE_TEST_EXISTS) ? "it is no plain file"
                                                                       : cause);
        return NULL;
    }
    g_autoptr(GBytes) file = g_mapped_file_get_bytes(mapped);
    gsize offset = check_first_line(path, file, error);
    if (offset == 0) {
        return NULL;
    }
    journal_t *journal = journal_new();
    g_autoptr(allowance_t) allowance = allowance_new();
    *health = take_chunks(journal, allowance, file, offset);
    if (allowance_excess(allowance) != NULL) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT, "%s is too large to open: %s", path,
                    allowance_excess(allowance));
        g_clear_pointer(&journal, journal_free);
    } else if (journal->devices->len == 0 && *health != JOURNAL_WHOLE) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "%s is %s before its first device, so nothing of it can be shown", path,
                    *health == JOURNAL_DAMAGED ? "damaged" : "cut short");
        g_clear_pointer(&journal, journal_free);
    }
    return journal;
}
