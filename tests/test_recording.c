/* Recording, replaying and exporting, through the commands. */
#include "support/boards.h"

#include <signal.h>
#include <string.h>

#define SAMPLE SOURCE_FOLDER "/tests/recordings/format-1.hexrec"
#define CHATTERS                                                                                   \
    "local kind = '" TEST_FIRMWARE("chatter.lua") "'\n"                                            \
                                                  "local ada, bo = device { name = 'ada', kind = " \
                                                  "kind }, device { name = 'bo', kind = kind }\n"

static background_t game, guest;

static int clean_up(void **state) {
    stop(&game, SIGKILL);
    stop(&guest, SIGKILL);
    return unplug_all(state);
}

static void assert_replays(const char *arguments, const char *digest) {
    const char *output = shell(0, "hexbench replay %s --headless", arguments);
    g_autofree char *again = digest_of(output);
    assert_holds(output, "Run again, it is the same");
    assert_string_equal(again, digest);
}

static void each_game_replays_resumes_and_becomes_a_test(void **state) {
    (void)state;
    const char *const games[] = {"duel", "tiles", "tag", "towers", "chill"};
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++) {
        const char *run = "hexbench run %s --headless --for 12s --seed 5 %s";
        g_autofree char *idle = digest_of(shell(0, run, games[i], ""));
        g_autofree char *digest = digest_of(shell(0, run, games[i], "--random-inputs --record a"));
        assert_string_not_equal(digest, idle);
        assert_replays("a", digest);
        g_autofree char *same = digest_of(
            shell(0, "hexbench replay a --headless --resume 7s --same-inputs --record b"));
        assert_string_equal(same, digest);
        g_autofree char *other =
            digest_of(shell(0, "hexbench replay b --headless --resume 3s --record c"));
        assert_string_not_equal(other, digest);
        assert_replays("c", other);
        shell(0, "hexbench export a played.lua && grep -q expect played.lua && hexbench test "
                 "played.lua");
    }
}

static void write_counter(const char *step) {
    g_autofree char *source = g_strdup_printf(
        "#include <hal/hal.h>\nstatic int32_t n; void setup(void) {}\n"
        "void loop(void) { n += %s; hal_probe(\"n\", n); hal_log(\"tick\"); hal_delay_ms(100); }\n",
        step);
    put_file("game/count.c", source);
}

static void a_failed_test_leaves_a_recording_that_checks_the_fix(void **state) {
    (void)state;
    write_counter("n == 5 ? 2 : 1");
    put_file("game/count.lua", "local it = device { name = 'it', firmware = 'count.c' }\n"
                               "test('ten', function() wait '950ms' expect(it.probe.n, 10) end)\n");
    assert_holds(shell(1, "hexbench test game"), "rewind: hexbench replay /");
    const char *output = shell(0, "hexbench replay --headless");
    assert_holds(output, "[   0.900] it: tick\n");
    assert_holds(output, "It fails again: ");
    write_counter("1");
    output = shell(1, "cd / && hexbench replay --headless");
    assert_holds(output, "The firmware has changed: count.\nThe runs part at 500");
    assert_holds(output,
                 "recorded: [   0.500] it.probe.n = 7\n  now:      [   0.500] it.probe.n = 6\n");
    assert_holds(output, "The test failed then, and passes now.");
    write_counter("mistake");
    assert_holds(shell(2, "hexbench replay --headless"), "--only-show");
    /* As on a friend's machine. */
    output = shell(0, "rm -r game cache && HEXBENCH_CC=false hexbench replay --at 300ms "
                      "--screenshot a.png && test -s a.png");
    assert_holds(output, "its scenario is not at hand");
    assert_holds(output, "expected 10, got 11");
}

static void another_machines_recording_runs_nothing_unasked(void **state) {
    (void)state;
    const char *output = shell(0, "hexbench replay '" SAMPLE "' --headless");
    assert_holds(output, "It was not run again");
    assert_holds(output, "ada: looks for an opponent");
    g_autofree char *digest = digest_of(output);
    assert_string_equal(digest, "0f6da980f1222fad");
    assert_string_equal(shell(0,
                              "hexbench export '" SAMPLE
                              "' all.jsonl && jq -r '.link // empty' all.jsonl | sort -u | xargs"),
                        "faces infrared radio tcp uart\n");
    shell(0, "hexbench replay '" SAMPLE "' --at 2s --screenshot sample.png");
}

static void a_lost_packet_is_delivered_after_all(void **state) {
    (void)state;
    put_file("lost.lua",
             CHATTERS "local cy = device { name = 'cy', kind = kind, at = { 500, 0 } }\n"
                      "fault.drop { packet = 2 }\nplay(function() ada:send { count = 3 } end)\n");
    assert_lacks(shell(0, "hexbench run lost.lua --headless --for 1s --record lost"), "bo: 1:2");
    assert_holds(shell(0, "hexbench replay lost --headless --deliver ada,2,bo --record spared"),
                 "bo: 1:2");
    shell(0, "hexbench export spared spared.lua && grep -q 'received, 3' spared.lua && hexbench "
             "test spared.lua");
    assert_lacks(shell(0, "hexbench replay lost --headless --on chip"), "has changed");
    assert_holds(shell(2, "hexbench replay lost --headless --deliver ada,2,cy"), "out of range");
    assert_holds(shell(2, "hexbench replay lost --headless --deliver ada,1,bo"), "has not lost");
    assert_holds(shell(2, "hexbench replay lost --resume 2s"), "ends at 1s");
}

static void a_live_board_replays_without_it_and_feeds_the_desktop(void **state) {
    (void)state;
    put_file("live.lua", CHATTERS "play(function() bo.blocked:set(0) wait '1s' for _ = 1, 3 do "
                                  "ada:send {} wait '300ms' end bo:send {} end)\n");
    plug_in("port", "live.lua --device bo");
    const char *output =
        shell(0, "hexbench run live.lua --on bo=./port --clock live --headless --for 3500ms");
    assert_holds(output, "bo: 1:3");
    assert_holds(output, "see it again with");
    g_autofree char *digest = digest_of(output);
    unplug_all(NULL);
    assert_replays("", digest);
    assert_holds(shell(0, "hexbench replay --headless"), "bo does what it did then");
    assert_holds(shell(2, "hexbench replay --headless --resume 1s"), "a device was on a board");
    output = shell(0, "printf 'break hal_log\\ncontinue\\nbacktrace\\ndelete\\ncontinue\\nquit\\n' "
                      "| hexbench replay --headless --debug bo");
    assert_holds(output, "in loop ()");
    assert_holds(output, "bo: 1:3");
    assert_holds(output, "given the packets that it got then");
}

static void live_processes_and_a_player_who_leaves_replay(void **state) {
    (void)state;
    g_autofree char *digest =
        digest_of(shell(0, "hexbench run duel --clock live --headless --for 2s --random-inputs"));
    assert_replays("", digest);
    start(&game, "sh -c 'exec hexbench run duel --on bo=remote --listen 127.0.0.1:0 --headless "
                 "--for 3s --record far 2>&1'");
    g_autofree char *join =
        g_strconcat("hexbench join --headless ", await(&game, "hexbench join "), NULL);
    start(&guest, join);
    await(&game, "bo: looks for");
    stop(&guest, SIGKILL);
    g_autofree char *far = g_strdup(await(&game, "digest "));
    stop(&game, 0);
    assert_replays("far", far);
}

static void a_kill_or_a_full_disk_leaves_what_came_before(void **state) {
    (void)state;
    start(&game, "hexbench run duel --clock live --headless --trace --record killed");
    await(&game, "[   2.");
    stop(&game, SIGKILL);
    const char *output = shell(0, "hexbench replay killed --headless --trace");
    assert_holds(output, "killed is cut short after");
    assert_holds(output, "[   1.0");
    assert_holds(output, "Run again, it is the same");
    output = shell(
        3, "trap '' XFSZ; ulimit -f 200; hexbench run tiles --headless --for 10s --record full");
    assert_holds(output, "the recording full is cut short: File too large");
    assert_holds(output, "digest ");
    assert_holds(shell(0, "hexbench replay full --headless"), "Run again, it is the same");
}

static void bad_files_are_named_and_none_is_replaced(void **state) {
    (void)state;
    put_file("notes.txt", "mine\n");
    assert_holds(shell(2, "hexbench run duel --headless --record notes.txt"), "is no recording");
    assert_string_equal(shell(0, "cat notes.txt"), "mine\n");
    assert_holds(shell(2, "hexbench replay notes.txt"), "is no recording");
    assert_holds(shell(2, "sed '1s/1$/2/' '" SAMPLE "' >new && hexbench replay new"),
                 "a newer hexbench");
    assert_holds(shell(2, "sed 's/$/\\r/' '" SAMPLE "' >crlf && hexbench replay crlf"),
                 "line ends");
    assert_holds(shell(2, "cp '" SAMPLE
                          "' hurt && printf 0123456789 | dd of=hurt bs=1 conv=notrunc status=none "
                          "seek=$(($(wc -c <hurt) * 3 / 4)) && hexbench replay hurt --headless"),
                 "is damaged after");
    assert_holds(shell(2, "hexbench export '" SAMPLE "' notes.txt"), "must say what to write");
    put_file("mine.lua", "wait '1s'\n");
    assert_holds(shell(2, "hexbench export '" SAMPLE "' mine.lua"), "is a source file");
}

static void the_folder_keeps_only_the_latest(void **state) {
    (void)state;
    put_file("no.lua", "device { kind = 'wand' }\ntest('no', function() error 'no' end)\n");
    put_file("recordings/mine.hexrec", "kept");
    shell(0, "truncate -s 600M recordings/20200101-000000.000000-large.hexrec");
    shell(1, "hexbench test no.lua --repeat 205");
    assert_string_equal(
        shell(0, "ls recordings | grep -c -- -no.hexrec; ls recordings | grep -v -- -no.hexrec"),
        "200\nmine.hexrec\n");
}

static void other_tools_read_the_exports_and_text_stays_text(void **state) {
    (void)state;
    put_file("odd.c", "#include <hal/hal.h>\n#define ODD \"</text>&\\\"\\033[2J\\n$end \\377\"\n"
                      "void setup(void) { hal_log(ODD); hal_probe(ODD, -7); "
                      "hal_radio_broadcast(ODD, sizeof ODD); }\n"
                      "void loop(void) { char byte; hal_radio_receive(&byte, 1, 0); }\n");
    put_file("odd.lua", "local kind = { firmware = 'odd.c', decode = function(bytes) return { type "
                        "= 'odd', text = bytes, n = 3 } end }\n"
                        "device { name = 'a<b> $end', kind = kind } device { name = 'c', kind = "
                        "kind }\nfault.drop { from = 'c' }\n");
    shell(0, "hexbench run odd.lua --headless --for 10ms --record odd && for form in pcapng vcd "
             "jsonl svg; do hexbench export odd out.$form; done");
    assert_string_equal(
        shell(0, "tshark -X 'lua_script:" SOURCE_FOLDER
                 "/assets/wireshark/hexbench.lua' -r out.pcapng -Y 'hexbench.field == \"n=3\"' "
                 "-T fields -e frame.time_epoch -e hexbench.event -e hexbench.from -e "
                 "hexbench.reason 2>/dev/null | cut -c1-5,12- | tr '\\t' '|'"),
        "0.000|sent|a<b> $end|\n0.000|sent|c|\n0.000|lost|c|injected drop\n0.001|received|a<b> "
        "$end|\n");
    assert_holds(shell(0, "vcd2fst out.vcd out.fst && fst2vcd out.fst"),
                 "b11111111111111111111111111111001 ");
    assert_string_equal(shell(0, "fst2vcd out.fst | grep -c '^.scope'"), "2\n");
    assert_string_equal(
        shell(0, "jq -r 'select(.kind == \"log\" and .device == \"c\").line' out.jsonl"),
        "</text>&\"\\x1b[2J\\x0a$end \\xff\n");
    assert_string_equal(shell(0, "xmllint --xpath 'count(//*[local-name() = "
                                 "\"text\"][starts-with(., \"</text>&\")])' out.svg"),
                        "2\n");
    shell(1, "grep -l \"$(printf '\\033')\" out.vcd out.jsonl out.svg");
    assert_string_equal(
        shell(
            0,
            "hexbench export odd part.jsonl --filter 'MISSES -range' && jq -r .reason part.jsonl"),
        "injected drop\n");
    assert_string_equal(
        shell(0, "hexbench export odd part.jsonl --filter 'radio sends' && jq -r .kind part.jsonl"),
        "send\nsend\n");
    assert_string_equal(
        shell(0, "hexbench export odd part.jsonl --filter 'infrared sends' && cat part.jsonl"), "");
}

static void a_decoder_that_fails_shows_the_bytes_and_its_error(void **state) {
    (void)state;
    put_file("one.c", "#include <hal/hal.h>\nvoid setup(void) { hal_radio_broadcast(\"\\7\", 1); "
                      "}\nvoid loop(void) {}\n");
    put_file(
        "one.lua",
        "device { kind = { firmware = 'one.c', decode = function() error('no idea') end } }\n");
    assert_holds(shell(0, "hexbench run one.lua --headless --for 1ms --trace"),
                 "07 (decode failed: one.lua:1: no idea)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_game_replays_resumes_and_becomes_a_test),
        cmocka_unit_test(another_machines_recording_runs_nothing_unasked),
        cmocka_unit_test(a_lost_packet_is_delivered_after_all),
        cmocka_unit_test_teardown(a_live_board_replays_without_it_and_feeds_the_desktop, clean_up),
        cmocka_unit_test_teardown(live_processes_and_a_player_who_leaves_replay, clean_up),
        cmocka_unit_test_teardown(a_kill_or_a_full_disk_leaves_what_came_before, clean_up),
        cmocka_unit_test(bad_files_are_named_and_none_is_replaced),
        cmocka_unit_test(other_tools_read_the_exports_and_text_stays_text),
        cmocka_unit_test(a_decoder_that_fails_shows_the_bytes_and_its_error),
        cmocka_unit_test(a_failed_test_leaves_a_recording_that_checks_the_fix),
        cmocka_unit_test(the_folder_keeps_only_the_latest),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
