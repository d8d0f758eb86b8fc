/* A recording, through the history and each export. An input that lacks the first line is records,
 * which get their compression and checksum here; CUT parts its chunks. */
#include "support/fuzz.h"

#include "base/memory.h"
#include "record/export.h"
#include "record/history.h"
#include "record/journal_inside.h"

#include <unistd.h>

#define FIRST_LINE "hexbench recording 1\n"
#define CUT "|cut|"
#define LARGEST_SEED 8192U

static GString *pack(const uint8_t *data, size_t size) {
    GString *file = g_string_new(FIRST_LINE);
    for (size_t at = 0, length = 0; at < size; at += length + strlen(CUT)) {
        const uint8_t *cut = memmem(data + at, size - at, CUT, strlen(CUT));
        length = cut != NULL ? (size_t)(cut - data) - at : size - at;
        g_autofree char *packed = g_malloc(ZSTD_compressBound(length));
        uint32_t packed_size =
            (uint32_t)ZSTD_compress(packed, ZSTD_compressBound(length), data + at, length, -5);
        g_string_append_len(file, (const char *)&packed_size, sizeof packed_size);
        g_string_append_len(file, packed, packed_size);
    }
    return file;
}

static void use(journal_t *journal, bool is_filtered) {
    static const exporter_t EXPORTERS[] = {export_pcapng, export_vcd, export_json_lines,
                                           export_chart};
    history_t *history = history_new(journal);
    g_autoptr(GString) lua = g_string_new(NULL);
    export_inputs(journal_inputs(journal), history_present(history), UINT64_MAX, lua);
    export_expectations(history_view_at(history, journal_end_us(journal) / 2), lua);
    view_free(view_copy(history_present(history)));
    history_free(history);
    FILE *nowhere = fopen("/dev/null", "we");
    for (size_t i = 0; i < G_N_ELEMENTS(EXPORTERS); i++) {
        EXPORTERS[i](&(excerpt_t){.journal = journal,
                                  .to_us = UINT64_MAX,
                                  .filter = is_filtered ? "e -z" : NULL},
                     nowhere, NULL);
    }
    (void)fclose(nowhere);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bool is_file = size >= 8 && memcmp(data, FIRST_LINE, 8) == 0;
    g_autoptr(GString) file =
        is_file ? g_string_new_len((const char *)data, (gssize)size) : pack(data, size);
    int descriptor = memory_file_new(file->str, file->len);
    g_autofree char *path = memory_file_path(descriptor);
    g_autoptr(GError) error = NULL;
    journal_health_t health = JOURNAL_WHOLE;
    journal_t *journal = journal_open(path, &health, &error);
    g_assert_true((journal == NULL) == (error != NULL));
    if (journal != NULL) {
        use(journal, size % 4 == 0);
        journal_free(journal);
    }
    close(descriptor);
    return 0;
}

/* It has every field, so that one changed byte reaches any of them. */
static GByteArray *add_record(GByteArray *seed, int kind, uint8_t device, uint8_t number,
                              uint8_t code, const void *data, uint8_t size) {
    const uint8_t head[] = {(uint8_t)kind, 0xFF, 0, 0, device + 1U, 2,   1,
                            number,        code, 0, 0, 0,           size};
    return g_byte_array_append(g_byte_array_append(seed, head, sizeof head), data, size);
}

/* A name, and two devices, of which the first has a part. */
static GByteArray *begin_seed(uint8_t part) {
    const uint8_t name[] = {RECORD_NAME, HAS_DATA, 0, 0, 0, 1, 'a'};
    GByteArray *seed = g_byte_array_append(g_byte_array_new(), name, sizeof name);
    add_record(add_record(seed, EVENT_DEVICE, 0, 0, 0, "", 0), EVENT_DEVICE, 1, 0, 0, "", 0);
    return add_record(seed, EVENT_PART, 0, 0, part, "", 0);
}

static void add_seed(GPtrArray *seeds, GByteArray *seed) {
    g_ptr_array_add(seeds, g_byte_array_free_to_bytes(seed));
}

/* What the sample lacks: each kind of event, part, input and fault. */
static void add_made_seeds(GPtrArray *seeds) {
    uint8_t data[sizeof(fault_t) + 8] = {0};
    for (uint8_t i = 0; i < (uint8_t)EVENT_KIND_COUNT; i++) {
        add_seed(seeds, add_record(begin_seed(0), i, 0, 0, 0, data, 40));
        add_seed(seeds, add_record(begin_seed(i), EVENT_OUTPUT, 0, 0, i, data, 12));
        add_seed(seeds, add_record(begin_seed(0), EVENT_HAND, 0, 0, i, data, 48));
    }
    for (fault_kind_t kind = 0; kind < FAULT_KIND_COUNT; kind++) {
        memcpy(data, &(fault_t){.kind = kind, .from_count = 1, .member_count = 2},
               offsetof(fault_t, members));
        add_seed(seeds, add_record(begin_seed(0), EVENT_FAULT, 0, 0, 0, data, sizeof data));
    }
}

/* Of the sample: names, devices, parts, and one of each other sort. A look is a seed of its own. */
static GByteArray *abridge(journal_t *journal, GPtrArray *seeds) {
    GByteArray *seed = g_byte_array_new();
    bool is_seen[RECORD_CLOCK + 1][LINK_ANY][32] = {{{false}}};
    for (uint32_t chunk = 0; chunk < journal->chunks->len; chunk++) {
        const uint8_t *start = journal_unpack(journal, chunk);
        scanner_t scanner = {start, start + chunk_at(journal, chunk)->size, false};
        uint64_t world_us = 0;
        for (event_t record; journal_scan(journal, &scanner, &world_us, &record);
             start = scanner.at) {
            bool *seen = &is_seen[record.kind][record.link][record.code % 32];
            guint size = (guint)(scanner.at - start);
            if ((int)record.kind == RECORD_LOOK && size < LARGEST_SEED) {
                GByteArray *look = g_byte_array_append(begin_seed(0), start, size);
                add_record(look, EVENT_LOOK, 0, 1, 0, "", 0);
                add_seed(seeds,
                         add_record(look, EVENT_HAND, 0, 0, INPUT_CONTROL, (uint8_t[48]){0}, 48));
            } else if ((int)record.kind != RECORD_LOOK && record.kind != EVENT_LOOK &&
                       (!*seen || record.kind <= EVENT_PART || (int)record.kind == RECORD_NAME)) {
                g_byte_array_append(seed, start, size);
            }
            *seen = true;
        }
    }
    return seed;
}

void fuzz_add_seeds(GPtrArray *seeds) {
    journal_health_t health = JOURNAL_DAMAGED;
    journal_t *journal =
        journal_open(SOURCE_FOLDER "/tests/recordings/format-1.hexrec", &health, NULL);
    g_assert_true(health == JOURNAL_WHOLE);
    GByteArray *plain = abridge(journal, seeds);
    g_ptr_array_add(seeds, g_string_free_to_bytes(pack(plain->data, plain->len)));
    add_seed(seeds, plain);
    journal_free(journal);
    add_made_seeds(seeds);
    GByteArray *cut = g_byte_array_append(begin_seed(0), (const guint8 *)CUT, sizeof CUT - 1);
    add_seed(seeds, add_record(cut, EVENT_LOG, 0, 0, 0, "hi", 2));
}
