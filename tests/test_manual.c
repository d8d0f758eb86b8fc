/* The manual's examples. A block marked file=NAME is saved, and one marked `run` or `fails` is run,
 * in the order of its page. Of the others, Lua must parse, and commands must have their options. */
#include "support/program.h"

#include <string.h>

typedef struct {
    GString *script;
    guint runs, commands, fragments;
} page_t;

static GMatchInfo *find_all(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_DOTALL, 0, NULL);
    GMatchInfo *match = NULL;
    g_regex_match(regex, text, 0, &match);
    return match;
}

static void check_commands(page_t *page, const char *block) {
    g_autoptr(GMatchInfo) line = find_all("\\bhexbench ([a-z][a-z-]*) ([^\n#|']*)", block);
    for (; g_match_info_matches(line); g_match_info_next(line, NULL), page->commands++) {
        g_autofree char *command = g_match_info_fetch(line, 1);
        g_autofree char *rest = g_match_info_fetch(line, 2);
        const char *help = shell(0, "hexbench %s --help", command);
        g_autoptr(GMatchInfo) option = find_all("--[a-z-]+", rest);
        for (; g_match_info_matches(option); g_match_info_next(option, NULL)) {
            g_autofree char *name = g_match_info_fetch(option, 0);
            g_autofree char *listed = g_strconcat("\n  ", name, " ", NULL);
            assert_holds(help, listed);
        }
    }
}

static void take_block(page_t *page, const char *language, const char *mark, const char *block) {
    if (g_str_has_prefix(mark, "file=")) {
        g_string_append_printf(page->script, "cat >%s <<'END'\n%sEND\n", mark + strlen("file="),
                               block);
    } else if (g_str_equal(mark, "run") || g_str_equal(mark, "fails")) {
        g_string_append_printf(
            page->script,
            g_str_equal(mark, "run") ? "%s" : "if %sthen exit 1; else test $? = 1; fi\n", block);
        page->runs++;
    } else if (g_str_equal(language, "lua")) {
        g_autofree char *check = g_strdup_printf("assert(load [====[\n%s]====])\n", block);
        put_file("fragment.lua", check);
        shell(0, "hexbench run fragment.lua --headless --for 1ms || { cat fragment.lua; false; }");
        page->fragments++;
    } else if (g_str_equal(language, "sh")) {
        check_commands(page, block);
    }
}

static void each_example_works(void **state) {
    (void)state;
    g_auto(GStrv) paths = g_strsplit(
        shell(0, "ls '" SOURCE_FOLDER "'/README.md '" SOURCE_FOLDER "'/docs/*.md"), "\n", -1);
    g_autoptr(GString) script = g_string_new(NULL);
    page_t page = {.script = script};
    for (char **path = paths; **path != '\0'; path++) {
        g_autofree char *text = NULL;
        assert_true(g_file_get_contents(*path, &text, NULL, NULL));
        g_string_assign(script, "trap 'kill $! 2>/dev/null || true' EXIT\ncd $(mktemp -d -p .)\n");
        g_autoptr(GMatchInfo) block = find_all("^```(\\w+) ?([^\n]*)\n(.*?)^```", text);
        for (; g_match_info_matches(block); g_match_info_next(block, NULL)) {
            g_auto(GStrv) fields = g_match_info_fetch_all(block);
            take_block(&page, fields[1], fields[2], fields[3]);
        }
        put_file("page.sh", script->str);
        shell(0, "timeout 200 sh -e page.sh >log 2>&1 || { echo '%s'; tail -n 15 log; false; }",
              *path);
    }
    assert_true(page.runs >= 6 && page.commands >= 20 && page.fragments >= 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_example_works)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
