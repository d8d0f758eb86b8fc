/* What fuzzing, and inputs of hostile shape, have found. */
#include "support/program.h"

#include "compile/idle_loops.h"
#include "compile/longs.h"
#include "compile/prototypes.h"
#include "compile/sketch.h"
#include "compile/tokens.h"
#include "record/journal_inside.h"
#include "world/faults.h"

#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#define MARKER "# 1 \"game.ino\"\n"
#define RUN "hexbench run --board uno --headless --for 10ms "

static GString *repeat(GString *text, const char *piece, size_t count) {
    for (; count > 0; count--) {
        g_string_append(text, piece);
    }
    return text;
}

/* ---- Sketches */

static void nothing_is_read_before_the_text(void **state) {
    (void)state;
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_int_equal(mprotect(pages, page, PROT_NONE), 0);
    const char *const texts[] = {"\"a\"", "#1 \"\na"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_strlcpy(pages + page, texts[i], page);
        g_autoptr(GArray) tokens = tokens_split(pages + page, TOKENS_OF_SOURCES);
        assert_int_equal(tokens->len, 0);
    }
    munmap(pages, 2 * page);
}

static void only_its_prefix_makes_a_string_raw(void **state) {
    (void)state;
    g_autoptr(GString) out =
        longs_narrow(MARKER "a(ERROR\"(\"); long b; c(u8R\"x(\" long )\")x\"); long d;", false);
    assert_string_equal(out->str, MARKER "a(ERROR\"(\"); int b; c(u8R\"x(\" long )\")x\"); int d;");
}

static void the_while_of_an_outer_do_is_no_halt(void **state) {
    (void)state;
    g_autoptr(GString) out =
        idle_loops_mark(MARKER "do do a(); while (b); while (1); while (1);", true);
    assert_string_equal(out->str,
                        MARKER "do do a(); while (b); while (1); while (1)sketch_halt();");
}

/* In quadratic time, each of these takes minutes. */
static void rewriting_takes_linear_time(void **state) {
    (void)state;
    const char *const pieces[] = {"while(", "do ", "do{", "R\"x(", "R\"", "1'", "long "};
    for (size_t i = 0; i < G_N_ELEMENTS(pieces); i++) {
        g_autoptr(GString) text = repeat(g_string_new(MARKER), pieces[i], 1000000);
        g_string_append(text, "1L");
        clock_t start = clock();
        g_string_free(idle_loops_mark(text->str, true), TRUE);
        g_string_free(longs_narrow(text->str, true), TRUE);
        assert_in_range((clock() - start) / CLOCKS_PER_SEC, 0, 9);
    }
    g_autoptr(GString) messages = repeat(g_string_new(NULL), "wchar_t char32_t ", 400000);
    clock_t start = clock();
    longs_restore(messages);
    assert_in_range((clock() - start) / CLOCKS_PER_SEC, 0, 9);
    assert_int_equal(messages->len, 400000 * strlen("long unsigned long "));
}

static void prose_without_an_end_is_read_once(void **state) {
    (void)state;
    g_autofree char *code = sketch_without_prose("\"open \\\"\na /* b */ c /* d /* e");
    assert_string_equal(code, " \na   c  ");
}

static void prototypes_do_not_repeat_the_files_name(void **state) {
    (void)state;
    g_autoptr(GString) text = repeat(g_string_new("# 1 \""), "a", 4000);
    repeat(g_string_append(text, ".ino\"\n"), "int f() {}\n", 1000);
    g_autoptr(GString) out = prototypes_add(text->str);
    assert_in_range(out->len, text->len + 1, 4 * text->len);
    put_file("lines.ino", "void setup() {}\nvoid loop() {}\n\nvoid f(Unknown u) {}\n");
    assert_holds(shell(2, RUN "lines.ino"), "lines.ino:4:");
}

static void a_sketch_that_swells_is_refused(void **state) {
    (void)state;
    g_autoptr(GString) text = repeat(g_string_new("#define A "), "a", 100000);
    repeat(g_string_append_c(text, '\n'), "A ", 340);
    put_file("swells.ino", text->str);
    assert_holds(shell(2, RUN "swells.ino"), "it has more than 32 MiB");
}

static void check_project(GString *ini, const char *refusal) {
    shell(0, "mkdir -p pio/src");
    put_file("pio/src/main.cpp", "void setup() {}\nvoid loop() {}\n");
    put_file("pio/platformio.ini", ini->str);
    g_string_free(ini, TRUE);
    assert_holds(shell(2, RUN "pio"), refusal);
}

static void a_platformio_ini_that_swells_is_refused(void **state) {
    (void)state;
    const char *swells = "pio/platformio.ini grows beyond 32 MiB";
    check_project(repeat(g_string_new(NULL), ";", (1 << 20) + 1), "has more than 1 MiB");
    check_project(g_string_new("[env]\nbuild_flags = ${env.build_flags} -DA\n"), swells);
    GString *ini = repeat(g_string_new("["), "a", 10000);
    check_project(repeat(g_string_append(ini, "]\n"), "key=\n", 10000), swells);
    ini = repeat(g_string_new("[env]\nplatform = "), "a", 10000);
    check_project(repeat(ini, "\n[env:a]", 10000), swells);
}

/* ---- Recordings */

/* At time 0, of the first device. */
static GByteArray *add_record(GByteArray *chunk, int kind, uint32_t name, const void *data,
                              uint32_t size) {
    const uint8_t head[] = {(uint8_t)kind, HAS_DATA | (name > 0 ? HAS_NAME : 0), 0, 0, 1};
    g_byte_array_append(chunk, head, sizeof head);
    if (name > 0) {
        append_number(chunk, name - 1);
    }
    append_number(chunk, size);
    return g_byte_array_append(chunk, data, size);
}

static void append_chunk(GString *file, const GByteArray *chunk, unsigned count) {
    g_autofree char *packed = g_malloc(ZSTD_compressBound(chunk->len));
    uint32_t size =
        (uint32_t)ZSTD_compress(packed, ZSTD_compressBound(chunk->len), chunk->data, chunk->len, 1);
    for (; count > 0; count--) {
        g_string_append_len(file, (const char *)&size, sizeof size);
        g_string_append_len(file, packed, size);
    }
}

/* A device, and then that chunk so many times. */
static journal_t *open_with(const GByteArray *chunk, unsigned count, GError **error) {
    g_autoptr(GString) file = g_string_new("hexbench recording 1\n");
    g_autoptr(GByteArray) device = add_record(g_byte_array_new(), EVENT_DEVICE, 0, "", 0);
    append_chunk(file, device, 1);
    append_chunk(file, chunk, count);
    assert_true(g_file_set_contents("made", file->str, (gssize)file->len, NULL));
    journal_health_t health = JOURNAL_WHOLE;
    journal_t *journal = journal_open("made", &health, error);
    assert_true(journal == NULL || health == JOURNAL_CUT_SHORT);
    return journal;
}

static void check_limit(const GByteArray *chunk, unsigned most, const char *refusal) {
    journal_t *journal = open_with(chunk, most, NULL);
    assert_non_null(journal);
    journal_free(journal);
    g_autoptr(GError) error = NULL;
    assert_null(open_with(chunk, most + 1, &error));
    assert_holds(error->message, refusal);
}

static void a_small_recording_cannot_stand_for_gigabytes(void **state) {
    (void)state;
    g_autofree char *zeros = g_malloc0(30 << 20);
    g_autoptr(GByteArray) log = add_record(g_byte_array_new(), EVENT_LOG, 0, zeros, 30 << 20);
    check_limit(log, 4, "made is too large to open: it unpacks to more than 128 MiB plus 4096");
    journal_t *journal = open_with(log, 2, NULL);
    assert_null(chunk_at(journal, 1)->raw);
    journal_free(journal);

    g_autoptr(GByteArray) names = g_byte_array_new();
    for (int i = 0; i < 1100000; i++) {
        add_record(names, RECORD_NAME, 0, "", 0);
    }
    check_limit(names, 1, "its names, parts and inputs take more than 128 MiB plus 64");
}

static void what_the_view_searches_is_bounded(void **state) {
    (void)state;
    const fault_t partition = {.kind = FAULT_PARTITION};
    g_autoptr(GByteArray) fault =
        add_record(g_byte_array_new(), EVENT_FAULT, 0, &partition, sizeof partition);
    check_limit(fault, 4096, "more than 4096 partitions stand at once");
    add_record(fault, EVENT_FAULT, 0, &(fault_t){.kind = FAULT_HEAL}, sizeof partition);
    journal_t *journal = open_with(fault, 5000, NULL);
    assert_non_null(journal);
    journal_free(journal);

    g_autoptr(GByteArray) probes = g_byte_array_new();
    for (uint32_t name = 1; name <= 2048; name++) {
        add_record(add_record(probes, RECORD_NAME, 0, "a", 1), EVENT_PROBE, name, "", 0);
    }
    journal = open_with(probes, 2, NULL);
    assert_non_null(journal);
    journal_free(journal);
    add_record(add_record(probes, RECORD_NAME, 0, "a", 1), EVENT_MARK, 2049, "", 0);
    check_limit(probes, 0, "a device has more than 2048 probes and marks");
}

static void a_long_name_is_cut(void **state) {
    (void)state;
    g_autoptr(GString) name = repeat(g_string_new(NULL), "a", 100000);
    g_autoptr(GByteArray) chunk =
        add_record(g_byte_array_new(), RECORD_NAME, 0, name->str, (uint32_t)name->len);
    journal_t *journal = open_with(chunk, 1, NULL);
    assert_int_equal(strlen(journal->names->pdata[0]), 4096);
    journal_free(journal);
}

static void a_look_gets_no_room_for_items_that_it_lacks(void **state) {
    (void)state;
    g_autoptr(GByteArray) packed = look_pack(&(look_t){.size = {1, 1}});
    g_autoptr(GPtrArray) memory = g_ptr_array_new_with_free_func(g_free);
    assert_non_null(look_unpack(packed->data, packed->len, memory));
    guint blocks = memory->len;
    /* Its last byte counts the controls. */
    append_number(g_byte_array_set_size(packed, packed->len - 1), 999999);
    assert_null(look_unpack(packed->data, packed->len, memory));
    assert_int_equal(memory->len, 2 * blocks);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_read_before_the_text),
        cmocka_unit_test(only_its_prefix_makes_a_string_raw),
        cmocka_unit_test(the_while_of_an_outer_do_is_no_halt),
        cmocka_unit_test(rewriting_takes_linear_time),
        cmocka_unit_test(prose_without_an_end_is_read_once),
        cmocka_unit_test(prototypes_do_not_repeat_the_files_name),
        cmocka_unit_test(a_sketch_that_swells_is_refused),
        cmocka_unit_test(a_platformio_ini_that_swells_is_refused),
        cmocka_unit_test(a_small_recording_cannot_stand_for_gigabytes),
        cmocka_unit_test(what_the_view_searches_is_bounded),
        cmocka_unit_test(a_long_name_is_cut),
        cmocka_unit_test(a_look_gets_no_room_for_items_that_it_lacks),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
