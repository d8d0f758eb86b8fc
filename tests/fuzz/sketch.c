/* What the preprocessor made of a sketch, through each rewrite. */
#include "support/fuzz.h"

#include "compile/idle_loops.h"
#include "compile/longs.h"
#include "compile/prototypes.h"

#define MARKER "# 1 \"game.ino\"\n"

/* These two rewrites only insert. */
static void check_keeps(const char *text, GString *changed) {
    for (const char *at = changed->str; *at != '\0'; at++) {
        text += *at == *text;
    }
    g_assert_true(*text == '\0');
    g_string_free(changed, TRUE);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup((const char *)data, size);
    check_keeps(text, idle_loops_mark(text, size % 2 == 0));
    check_keeps(text, prototypes_add(text));
    g_autoptr(GString) narrowed = longs_narrow(text, size % 4 < 2);
    longs_restore(narrowed);
    return 0;
}

void fuzz_add_seeds(GPtrArray *seeds) {
    seeds_add_files(seeds, "firmware-shared/*/*/*.ino", MARKER);
    seeds_add_files(seeds, "tests/sketches/n*/*.ino", MARKER);
    seeds_add_text(seeds,
                   MARKER "auto s = R\"x(a)x\"; void (*t[])() = {f}; std::int64_t n = 0b1'0UL;\n"
                          "# 2 \"/usr/include/a.h\"\nlong a;\n# 3 \"b.ino\"\nextern \"C\" {}\n"
                          "void f() { do {} while (1); for (;;); while (n <<= 1e-1L) {;} }\n");
}
