/* A hunt's result is the same however its work is shared out, stopped and taken up again. */
#include "support/background.h"
#include "support/quarry.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

/* One test fails often, one seldom and one never, so only the first is hunted no further. */
#define MIXED                                                                                      \
    NO_GAP "test('some', function() " QUARRY_WAITS                                                 \
           "expect(bo.probe.heard + cy.probe.heard ~= 1) end)\n" SURVIVES
#define LONG_HUNT "a.lua --seeds 1..4000"

static const char *const HUNTS[] = {"a.lua --seeds 7..600", "a.lua --exhaustive 2",
                                    "a.lua --filter gap"};

static int prepare(void **state) {
    int status = enter_scratch_folder(state);
    put_quarry("a.lua", "", MIXED);
    return status;
}

/* Keeps the report and the cases of a command that finds something, as the folder NAME. */
static void keep(const char *name, const char *command) {
    shell(0,
          "rm -rf %s; %s >report; test $? = 1 && mv report hexbench-hunt && "
          "rm -f hexbench-hunt/*.shard && mv hexbench-hunt %s",
          name, command, name);
}

static void keep_hunt(const char *name, const char *arguments, const char *more) {
    g_autofree char *command = g_strdup_printf("hexbench hunt %s %s", arguments, more);
    keep(name, command);
}

static void any_number_of_jobs_gives_the_same(void **state) {
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(HUNTS); i++) {
        keep_hunt("one", HUNTS[i], "--jobs 1");
        keep_hunt("two", HUNTS[i], "--jobs 2");
        keep_hunt("five", HUNTS[i], "--jobs 5");
        shell(0, "ls one/*.lua one/*.hexrec && diff -r one two && diff -r one five");
    }
}

static void shards_merge_to_one_machine(void **state) {
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(HUNTS); i++) {
        keep_hunt("one", HUNTS[i], "");
        shell(i == 1, "grep 'no gap: 48 of .*which is enough' one/report");
        for (int shards = 1; shards <= 7; shards += shards == 1 ? 2 : 4) {
            shell(0,
                  "for i in $(seq %d); do hexbench hunt %s --shard $i/%d; test $? -le 1 || exit; "
                  "done",
                  shards, HUNTS[i], shards);
            keep_hunt("merged", HUNTS[i], "--merge");
            shell(0, "diff -r one merged");
        }
    }
}

static void unfit_shard_files_are_refused(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"rm 2-of-2.shard", "lacks the file of shard 2"},
        {"rm *", "lacks the file of shard 1"},
        {"cp 1-of-2.shard 2-of-2.shard", "lacks the file of shard 2"},
        {": >2-of-2.shard", "2-of-2.shard is damaged"},
        {"truncate -s 100 2-of-2.shard", "2-of-2.shard is damaged"},
        {"sed -i 's/(25, /(26, /' 2-of-2.shard", "2-of-2.shard is damaged"},
        {"hexbench hunt ../a.lua --seeds 1..51 --shard 2/2 --out .", "is of another hunt"},
        {"hexbench hunt ../a.lua --seeds 1..50 --shard 3/3 --out .", "another number of shards"},
    };
    const char *hunt = "hexbench hunt a.lua --seeds 1..50";
    shell(0, "%s --shard 1/2 --out whole; %s --shard 2/2 --out whole; true", hunt, hunt);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        shell(0, "rm -rf out; cp -r whole out && cd out && { %s; true; }", cases[i][0]);
        assert_holds(shell(2, "%s --merge --out out", hunt), cases[i][1]);
    }
    shell(0, "rm out/3-of-3.shard && sed -i 's/$/\\r/' out/1-of-2.shard && : >out/2-of-2.shard");
    assert_holds(shell(1, "%s --shard 2/2 --out out", hunt),
                 "starts anew, since its file is damaged");
    shell(1, "%s --merge --out out", hunt);
}

/* The child of that process, as soon as it has one whose command holds the text. */
static int child_of(int parent, const char *text) {
    return (int)strtol(
        shell(0, "timeout 60 sh -c 'until pgrep -n -P %d -f -- \"%s\"; do sleep 0.01; done'",
              parent, text),
        NULL, 10);
}

static void await_saved_progress(const char *file) {
    shell(0, "timeout 60 sh -c 'until grep -qs \" [1-9][0-9]*, false,\" %s; do sleep 0.01; done'",
          file);
}

/* Stops the shard's worker until the shard has saved, so that it cannot finish first. */
static int catch_shard_midway(int shard, const char *file) {
    int worker = child_of(shard, "hunt");
    shell(0, "timeout 60 sh -c 'until grep -q \"^syscw: [0-9][0-9]\" /proc/%d/io; do :; done'",
          worker);
    assert_int_equal(kill(worker, SIGSTOP), 0);
    await_saved_progress(file);
    return worker;
}

static void gnu_parallel_resumes_a_killed_shard(void **state) {
    (void)state;
    keep_hunt("one", LONG_HUNT, "");
    background_t script;
    start(&script, "sh -c 'PARALLEL=-j1 exec \"$0\" 2 " LONG_HUNT " 2>&1 >report' " SOURCE_FOLDER
                   "/scripts/hunt-parallel");
    int shard = child_of(child_of(script.pid, "/parallel"), "1/2");
    while (*shell(0, "grep -x hexbench /proc/%d/comm || true", shard) == '\0') {
        shard = child_of(shard, "1/2");
    }
    catch_shard_midway(shard, "hexbench-hunt/1-of-2.shard");
    assert_int_equal(kill(shard, SIGKILL), 0);
    await(&script, "shard 1/2 goes on after");
    await(&script, "Shard 2/2 is done");
    assert_int_equal(WEXITSTATUS(stop(&script, 0)), 1);
    /* A kill in the middle of saving leaves a temporary file. */
    shell(0, "rm hexbench-hunt/*.shard* && mv report hexbench-hunt && diff -r one hexbench-hunt && "
             "rm -r hexbench-hunt");
}

static void options_reach_the_shards_as_text(void **state) {
    (void)state;
    put_quarry("b {}.lua", "", "test('{#} {= 1 =} $HOME `id`', function() wait '2s' end)");
    assert_holds(shell(0,
                       SOURCE_FOLDER "/scripts/hunt-parallel 2 'b {}.lua' --seeds 1..4 --out '{.}' "
                                     "--filter '{#} {= 1 =} $HOME `id`'"),
                 "0 of 4 seeds failed");
}

static void a_worker_that_is_killed_is_no_finding(void **state) {
    (void)state;
    background_t hunt;
    start(&hunt, "hexbench hunt " LONG_HUNT " --filter survives --jobs 1 --shard 1/1 --out killed");
    assert_int_equal(kill(catch_shard_midway(hunt.pid, "killed/1-of-1.shard"), SIGKILL), 0);
    await(&hunt, "is done, and 0 runs failed");
    assert_int_equal(stop(&hunt, 0), 0);
    assert_holds(shell(0, "hexbench hunt " LONG_HUNT " --filter survives --merge --out killed"),
                 "0 of 4000 seeds");
}

static void a_stopped_shard_goes_on(void **state) {
    (void)state;
    const char *command = "hexbench hunt " LONG_HUNT " --filter survives --jobs 1 --out stopped";
    g_autofree char *as_shard = g_strconcat(command, " --shard 1/1", NULL);
    background_t hunt;
    start(&hunt, as_shard);
    int worker = catch_shard_midway(hunt.pid, "stopped/1-of-1.shard");
    kill(hunt.pid, SIGTERM);
    kill(worker, SIGKILL);
    await(&hunt, "was stopped");
    assert_int_equal(WEXITSTATUS(stop(&hunt, 0)), 3);
    assert_holds(shell(2, "%s --merge", command), "is not finished");
    assert_holds(shell(0, "%s", as_shard), "goes on after");
    assert_holds(shell(0, "%s --merge", command), "0 of 4000 seeds");
}

static void editing_the_scenario_changes_no_hunt_under_way(void **state) {
    (void)state;
    put_quarry("edited.lua", "", SURVIVES);
    background_t hunt;
    start(&hunt, "hexbench hunt edited.lua --seeds 1..4000 --jobs 1 --shard 1/1 --out edited");
    int worker = catch_shard_midway(hunt.pid, "edited/1-of-1.shard");
    put_file("edited.lua", "half a line (");
    kill(worker, SIGCONT);
    await(&hunt, "is done, and 0 runs failed");
    assert_int_equal(stop(&hunt, 0), 0);
}

static void ctrl_c_keeps_what_was_found(void **state) {
    (void)state;
    background_t hunt;
    start(&hunt, "hexbench hunt a.lua --seeds 1..1000000000 --jobs 1 --out kept");
    int worker = child_of(hunt.pid, "hunt");
    /* It writes once for each run. */
    shell(0,
          "timeout 60 sh -c 'until grep -q \"^syscw: [0-9]\\{4\\}\" /proc/%d/io; do sleep 0.01; "
          "done'",
          worker);
    kill(worker, SIGINT);
    kill(hunt.pid, SIGINT);
    await(&hunt, "shrunk to 1 faults:");
    await(&hunt, "The hunt was stopped before its end");
    await(&hunt, " distinct failure");
    assert_int_equal(WEXITSTATUS(stop(&hunt, 0)), 1);
    assert_holds(shell(1, "hexbench test kept"), "FAIL  ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_jobs_gives_the_same),
        cmocka_unit_test(shards_merge_to_one_machine),
        cmocka_unit_test(unfit_shard_files_are_refused),
        cmocka_unit_test(gnu_parallel_resumes_a_killed_shard),
        cmocka_unit_test(options_reach_the_shards_as_text),
        cmocka_unit_test(a_worker_that_is_killed_is_no_finding),
        cmocka_unit_test(a_stopped_shard_goes_on),
        cmocka_unit_test(editing_the_scenario_changes_no_hunt_under_way),
        cmocka_unit_test(ctrl_c_keeps_what_was_found),
    };
    return cmocka_run_group_tests(tests, prepare, leave_scratch_folder);
}
