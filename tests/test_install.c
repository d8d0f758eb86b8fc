/* hexbench as it is installed, moved and packaged. Nothing may lead back to the checkout. */
#include "support/program.h"

static int install(void **state) {
    int result = enter_scratch_folder(state);
    shell(0, "cmake --install '" BUILD_FOLDER "' --prefix \"$PWD/first\" && mv first 'my prefix'");
    g_autofree char *here = g_get_current_dir();
    g_autofree char *path = g_strconcat(here, "/my prefix/bin:", g_getenv("PATH"), NULL);
    g_setenv("PATH", path, TRUE);
    return result;
}

static void it_plays_each_game_from_its_own_files(void **state) {
    (void)state;
    assert_string_equal(shell(0, "find 'my prefix' -type l \\( -xtype l -o -lname '/*' \\)"), "");
    shell(0, "for game in duel tiles tag towers chill; do hexbench run $game --headless --for 1s "
             "|| exit; done");
    shell(0, "hexbench run duel --on process --headless --for 1s && hexbench flash duel --export "
             "sketches");
    /* The cache names each file that went into a firmware. */
    shell(0, "grep -q 'my prefix/share/hexbench/.*firmware-shared' cache/*");
    shell(1, "grep -l '" SOURCE_FOLDER
             "/\\(hal\\|firmware-shared\\|assets\\)' cache/* 'my prefix'/lib/cmake/*/*");
}

static void another_project_finds_it_and_drives_a_world(void **state) {
    (void)state;
    assert_holds(shell(0,
                       "cmake -S '" SOURCE_FOLDER
                       "/tests/consumer' -B consumer -DCMAKE_PREFIX_PATH=\"$PWD/my prefix\" && "
                       "cmake --build consumer && ctest --test-dir consumer --output-on-failure"),
                 "0 tests failed out of 2");
}

static void the_package_holds_the_same_and_names_its_needs(void **state) {
    (void)state;
    const char *needs = shell(
        0,
        "cpack --config '" BUILD_FOLDER
        "/CPackConfig.cmake' -D CPACK_DEBIAN_COMPRESSION_TYPE=zstd -B package >log && dpkg-deb -x "
        "package/*.deb root && dpkg-deb -f package/*.deb Depends");
    assert_holds(needs, "libsimavr2");
    assert_holds(needs, "gcc-avr");
    shell(0, "root/usr/bin/hexbench test duel --filter 'two wands'");
}

static void the_man_page_and_the_completion_know_each_option(void **state) {
    (void)state;
    assert_string_equal(
        shell(0, "groff -man -ww -Tascii -P-cbou 'my prefix/share/man/man1/hexbench.1' >page"), "");
    assert_holds(shell(0, "cat page"), "--exhaustive K");
    put_file("complete",
             ". 'my prefix/share/bash-completion/completions/hexbench'\n"
             "COMP_WORDS=(hexbench \"$@\") COMP_CWORD=$#\n_hexbench\necho \"${COMPREPLY[@]}\"\n");
    assert_string_equal(shell(0, "bash complete r"), "run replay\n");
    assert_string_equal(shell(0, "bash complete hunt --ex"), "--exhaustive\n");
    assert_string_equal(shell(0, "bash complete run to"), "towers\n");
    assert_string_equal(shell(0, "bash complete run --board esp"), "esp32 esp8266\n");
    assert_string_equal(shell(0, "bash complete run --on bo = c"), "chip\n");
    assert_string_equal(shell(0, "touch tomato.lua && bash complete run to"), "\n");
}

static void no_link_of_the_manual_is_dead(void **state) {
    (void)state;
    assert_string_equal(
        shell(0, "cd 'my prefix/share/doc/hexbench' && for page in *.md docs/*.md; do "
                 "for link in $(grep -o '](\\([^)#:]\\+\\)[)#]' $page | sed 's/^..//; s/.$//'); do "
                 "test -e $(dirname $page)/$link || echo $page $link; done; done"),
        "");
}

static void the_annotations_have_each_global(void **state) {
    (void)state;
    put_file("globals.lua", "for name in pairs(_G) do print(name) end\n");
    const char *missing =
        shell(0, "hexbench run globals.lua --headless | sed -n 's/.*scenario: //p' >names && grep "
                 "-q within names && "
                 "for name in $(grep -vxE "
                 "'_G|_VERSION|assert|error|[gs]etmetatable|i?pairs|load|math|next|x?pcall|print|"
                 "raw.*|require|select|string|table|to.*(ber|ing)|type|utf8|warn' names); do "
                 "grep -qE \"^(function )?$name[( ]\" 'my "
                 "prefix/share/hexbench/assets/editors/hexbench.lua' || echo $name; done");
    assert_string_equal(missing, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_plays_each_game_from_its_own_files),
        cmocka_unit_test(another_project_finds_it_and_drives_a_world),
        cmocka_unit_test(the_package_holds_the_same_and_names_its_needs),
        cmocka_unit_test(the_man_page_and_the_completion_know_each_option),
        cmocka_unit_test(no_link_of_the_manual_is_dead),
        cmocka_unit_test(the_annotations_have_each_global),
    };
    return cmocka_run_group_tests(tests, install, leave_scratch_folder);
}
