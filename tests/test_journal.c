/* The reader of recordings, and all that takes its events, on damaged files. Damage is done beneath
 * the compression, whose checksum would stop it otherwise. FUZZ_ROUNDS makes it run longer. */
#include "support/program.h"

#include "record/export.h"
#include "ui/ui.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#define SAMPLE SOURCE_FOLDER "/tests/recordings/format-1.hexrec"
#define FIRST_LINE "hexbench recording 1\n"

enum {
    USUAL_ROUNDS = 300,
    DRAWN_ONE_IN = 100,
};

static GPtrArray *unpack_sample(void) {
    g_autofree char *file = NULL;
    gsize length = 0;
    assert_true(g_file_get_contents(SAMPLE, &file, &length, NULL));
    GPtrArray *chunks = g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref);
    for (gsize at = strlen(FIRST_LINE); at < length;) {
        uint32_t size = 0;
        memcpy(&size, file + at, sizeof size);
        at += sizeof size;
        GByteArray *raw = g_byte_array_set_size(g_byte_array_new(),
                                                (guint)ZSTD_getFrameContentSize(file + at, size));
        assert_int_equal(ZSTD_decompress(raw->data, raw->len, file + at, size), raw->len);
        g_ptr_array_add(chunks, raw);
        at += size;
    }
    return chunks;
}

static void write_damaged(const GPtrArray *chunks, GRand *random) {
    g_autoptr(GString) file = g_string_new(FIRST_LINE);
    guint victim = (guint)g_rand_int_range(random, 0, (gint32)chunks->len);
    for (guint i = 0; i < MIN(chunks->len, victim + 2); i++) {
        const GByteArray *raw = chunks->pdata[i];
        uint8_t *bytes = g_memdup2(raw->data, raw->len);
        for (int left = g_rand_int_range(random, 1, 4); i == victim && raw->len > 0 && left > 0;
             left--) {
            uint8_t *byte = &bytes[g_rand_int_range(random, 0, (gint32)raw->len)];
            *byte = g_rand_boolean(random)
                        ? (uint8_t)g_rand_int(random)
                        : *byte ^ (uint8_t)(1U << g_rand_int_range(random, 0, 8));
        }
        char *packed = g_malloc(ZSTD_compressBound(raw->len));
        uint32_t size =
            (uint32_t)ZSTD_compress(packed, ZSTD_compressBound(raw->len), bytes, raw->len, -5);
        g_string_append_len(g_string_append_len(file, (const char *)&size, sizeof size), packed,
                            size);
        g_free(packed);
        g_free(bytes);
    }
    assert_true(g_file_set_contents_full("damaged", file->str, (gssize)file->len,
                                         G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static const char *no_ending(void *context) {
    (void)context;
    return NULL;
}

static void use_all_of(journal_t *journal, unsigned round, FILE *nowhere) {
    static const exporter_t EXPORTERS[] = {export_pcapng, export_vcd, export_json_lines,
                                           export_chart};
    history_t *history = history_new(journal);
    const ui_host_t host = {.title = "",
                            .view = history_present(history),
                            .history = history,
                            .decoder = journal_narrator(journal).decoder,
                            .ending = no_ending,
                            .opens_timeline = true};
    g_autoptr(GString) lua = g_string_new(NULL);
    export_inputs(journal_inputs(journal), host.view, UINT64_MAX, lua);
    export_expectations(history_view_at(history, journal_end_us(journal) / 2), lua);
    EXPORTERS[round % G_N_ELEMENTS(EXPORTERS)](
        &(excerpt_t){.journal = journal, .to_us = UINT64_MAX}, nowhere, NULL);
    if (round % DRAWN_ONE_IN == 0) {
        assert_true(ui_screenshot(&host, UINT64_MAX, nowhere, NULL));
    }
    history_free(history);
}

static void damage_is_refused_or_harmless(void **state) {
    (void)state;
    g_autoptr(GPtrArray) chunks = unpack_sample();
    FILE *nowhere = fopen("/dev/null", "we");
    unsigned rounds = g_getenv("FUZZ_ROUNDS") != NULL
                          ? (unsigned)strtoul(g_getenv("FUZZ_ROUNDS"), NULL, 10)
                          : USUAL_ROUNDS;
    unsigned noticed = 0;
    unsigned opened = 0;
    for (unsigned round = 0; round < rounds; round++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(round);
        write_damaged(chunks, random);
        journal_health_t health = JOURNAL_WHOLE;
        g_autoptr(GError) error = NULL;
        journal_t *journal = journal_open("damaged", &health, &error);
        assert_true((journal == NULL) == (error != NULL));
        noticed += health == JOURNAL_DAMAGED;
        if (journal != NULL) {
            opened++;
            use_all_of(journal, round, nowhere);
            journal_free(journal);
        }
    }
    assert_in_range(noticed, rounds / 20, rounds - 1);
    assert_true(opened > rounds / 2);
    assert_int_equal(fclose(nowhere), 0);
}

static uint64_t packets_at(history_t *history, uint64_t time_us) {
    const view_t *view = history_view_at(history, time_us);
    return view->counts.sent * 1000003 + view->counts.received;
}

static void any_instant_is_what_folding_from_the_start_gives(void **state) {
    (void)state;
    shell(0, "hexbench run tiles --on native --headless --for 40s --random-inputs --record long");
    journal_health_t health = JOURNAL_DAMAGED;
    journal_t *journal = journal_open("long", &health, NULL);
    assert_int_equal(health, JOURNAL_WHOLE);
    history_t *history = history_new(journal);
    history_present(history);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 20; round++) {
        uint64_t time_us = (uint64_t)g_rand_int_range(random, 0, 40000000);
        uint64_t packets = 0;
        bookmark_t bookmark = {0};
        for (event_t event;
             journal_next(journal, &bookmark, &event) && bookmark.world_us <= time_us;) {
            packets += event.kind == EVENT_SEND ? 1000003 : event.kind == EVENT_RECEIVE;
        }
        assert_int_equal(packets_at(history, time_us), packets);
    }
    history_free(history);
    journal_free(journal);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damage_is_refused_or_harmless),
        cmocka_unit_test(any_instant_is_what_folding_from_the_start_gives),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
