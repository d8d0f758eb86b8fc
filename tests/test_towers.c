/* The Nerf towers and the TCP link across seeds and engines, and with real sockets. */
#include "support/boards.h"
#include "support/loopback.h"

#include <signal.h>
#include <stdlib.h>

#define TCP_TESTS SOURCE_FOLDER "/tests/scenarios/tcp.lua"
#define PROPERTY "across outages, reboots and reconnects no hit is lost or counted twice"

static background_t game;

static int stop_all(void **state) {
    stop(&game, SIGKILL);
    return unplug_all(state);
}

static void the_tests_pass_on_many_seeds(void **state) {
    (void)state;
    shell(0, "hexbench test towers " TCP_TESTS " --seed 2 --repeat 10");
}

static void a_demo_has_a_winner(void **state) {
    (void)state;
    assert_holds(shell(0, "hexbench run towers --demo --headless"), "base has fallen, game over!");
}

static void processes_give_the_same_digests(void **state) {
    (void)state;
    assert_native_digests("towers " TCP_TESTS, "--on process");
}

static void an_emulated_uno_gives_the_same_digests(void **state) {
    (void)state;
    plug_in("uno", "towers --device red1 --fast");
    assert_native_digests("towers --filter 'two reboots'", "--on red1=./uno");
    assert_holds(shell(0, "cat out"), "red1 is the emulated uno on ./uno, in lock-step");
}

static void saved_faults_give_the_same_digest(void **state) {
    (void)state;
    const char *const runs[] = {
        TCP_TESTS " --test 'both streams stay whole through every fault at once'",
        "towers --test '" PROPERTY "'",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        g_autofree char *first =
            digest_of(shell(0, "hexbench run %s --headless --save-faults faults.lua", runs[i]));
        g_autofree char *second =
            digest_of(shell(0, "hexbench run %s --headless --with-faults faults.lua", runs[i]));
        assert_string_equal(first, second);
        assert_holds(shell(0, "cat faults.lua"), "kind = \"drop\", link = \"tcp\"");
    }
    assert_holds(shell(0, "cat faults.lua"), "kind = \"outage\"");
}

static void the_simulated_server_takes_real_clients(void **state) {
    (void)state;
    put_file("open.lua", "local server = device { name = 'server', kind = 'tower_server' }\n"
                         "play(function()\n"
                         "  server:wait_log('target 7 joins', '5min')\n"
                         "  server:assign({ id = 7 }, 'red')\n"
                         "  server:press 'right'\n"
                         "  wait_until(function() return server.probe.online > 200 end)\n"
                         "  print 'crowded'\n"
                         "end)\n");
    start(&game, "sh -c 'exec hexbench run open.lua --headless --for 10min --accept 0=9000 2>&1'");
    int port = (int)strtol(await(&game, "the port 9000 at 127.0.0.1:"), NULL, 10);
    int target = loopback_connect(port);
    loopback_send(target, "I:7,1;");
    loopback_await(target, "T343;");
    int crowd[200];
    for (size_t i = 0; i < G_N_ELEMENTS(crowd); i++) {
        crowd[i] = loopback_connect(port);
    }
    await(&game, "crowded");
    loopback_send_rubbish(crowd[0]);
    loopback_send(crowd[0], ";I:9,1;");
    loopback_await(crowd[0], "A:1,0;");
    assert_holds(shell(0, "printf 'I:7,1;\\nH:20;\\n' | timeout 60 nc -N 127.0.0.1 %d", port),
                 "A:1,20;");
    await(&game, "server: red base has fallen");
    assert_int_equal(recv(target, &(char){0}, 1, 0), 0);
    for (size_t i = 0; i < G_N_ELEMENTS(crowd); i++) {
        close(crowd[i]);
    }
    close(target);
}

static void a_simulated_target_finds_a_plain_server_and_its_way_back(void **state) {
    (void)state;
    int port = 0;
    int door = loopback_bind(&port);
    put_file("lone.lua", "local target = device { name = 'target', kind = 'target' }\n"
                         "play(function()\n"
                         "  wait '200ms'\n"
                         "  print(target.oled:row(4))\n"
                         "  wait_until(function() return target.probe.trigger == 100 end)\n"
                         "  target:hit(200)\n"
                         "end)\n");
    g_autofree char *command =
        g_strdup_printf("hexbench run lone.lua --headless --for 10min --connect server=%d", port);
    start(&game, command);
    await(&game, "seeking the server");
    assert_int_equal(listen(door, 1), 0);
    int target = accept(door, NULL, NULL);
    loopback_await(target, "I:1,");
    loopback_send(target, "T: 100 ;");
    loopback_await(target, "H:1;");
    close(target);
    /* A plain server would count a repeated H. */
    char greeting[64] = {0};
    target = accept(door, NULL, NULL);
    assert_true(recv(target, greeting, sizeof greeting - 1, 0) > 0);
    assert_holds(greeting, "I:1,");
    assert_lacks(greeting, "H");
    close(target);
    close(door);
}

static void mistakes_in_the_options_are_named(void **state) {
    (void)state;
    int port = 0;
    int taken = loopback_bind(&port);
    const char *run = "hexbench run towers --headless --for 1ms";
    assert_int_equal(listen(taken, 1), 0);
    assert_holds(shell(3, "%s --accept %d", run, port), "Address already in use");
    assert_holds(shell(2, "%s --accept 70000", run), "'70000' is no port");
    assert_holds(shell(2, "%s --accept 0", run), "0=9000");
    assert_holds(shell(2, "%s --connect server", run), "is not NAME=[HOST:]PORT");
    close(taken);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tests_pass_on_many_seeds),
        cmocka_unit_test(a_demo_has_a_winner),
        cmocka_unit_test(processes_give_the_same_digests),
        cmocka_unit_test_teardown(an_emulated_uno_gives_the_same_digests, stop_all),
        cmocka_unit_test(saved_faults_give_the_same_digest),
        cmocka_unit_test_teardown(the_simulated_server_takes_real_clients, stop_all),
        cmocka_unit_test_teardown(a_simulated_target_finds_a_plain_server_and_its_way_back,
                                  stop_all),
        cmocka_unit_test(mistakes_in_the_options_are_named),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
