/* hexbench join, through real ENet sockets to worlds that these tests start. */
#include "support/background.h"

#include "engines/notes.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define WHOLE_DUEL "test duel --filter \"both wands show\" --digest"

static background_t world, guests[2];
static char *namespaces[2];

static int clean_up(void **state) {
    (void)state;
    stop(&world, SIGKILL);
    for (int i = 0; i < 2; i++) {
        stop(&guests[i], SIGKILL);
        if (namespaces[i] != NULL) {
            shell(0, "ip netns delete %s", namespaces[i]);
            g_clear_pointer(&namespaces[i], g_free);
        }
    }
    return 0;
}

G_GNUC_PRINTF(2, 3) static void start_line(background_t *child, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *command = g_strdup_printf("sh -c 'exec %s 2>&1'", line);
    start(child, command);
}

/* Returns the address that it listens on. */
static char *start_world(const char *arguments) {
    start_line(&world, "hexbench %s --listen 127.0.0.1:0", arguments);
    const char *rest = await(&world, "hexbench join ");
    return g_strndup(rest, strcspn(rest, " "));
}

static int status_of(background_t *child) {
    int status = stop(child, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void expect_the_native_duel(void) {
    g_autofree char *native = g_strdup(shell(0, "hexbench " WHOLE_DUEL " | grep -o 'digest .*'"));
    await(&world, g_strchomp(native));
    await(&world, "1 passed, 0 failed");
    await(&guests[0], "ada: wins the duel");
    await(&guests[1], "bo: loses the duel");
    assert_int_equal(status_of(&world) | status_of(&guests[0]) | status_of(&guests[1]), 0);
}

static void two_joined_processes_duel_on_loopback(void **state) {
    (void)state;
    g_autofree char *address = start_world(WHOLE_DUEL " --on remote");
    start_line(&guests[0], "hexbench join %s duel --device ada", address);
    start_line(&guests[1], "hexbench join %s duel --device bo", address);
    expect_the_native_duel();
}

static void they_duel_across_network_namespaces_with_the_code(void **state) {
    (void)state;
    if (strcmp(shell(0, "ip netns add hexbench-%d-0 2>/dev/null && echo made || true", getpid()),
               "made\n") != 0) {
        print_message("Not run: this user cannot make network namespaces.\n");
        skip();
    }
    for (int i = 0; i < 2; i++) {
        namespaces[i] = g_strdup_printf("hexbench-%d-%d", getpid(), i);
    }
    shell(0,
          "A=%s B=%s && ip netns add $B && ip -n $A link add cable type veth peer name cable netns "
          "$B && "
          "ip -n $A address add 10.77.0.1/24 dev cable && ip -n $B address add 10.77.0.2/24 dev "
          "cable && "
          "ip -n $A link set lo up && ip -n $A link set cable up && ip -n $B link set cable up",
          namespaces[0], namespaces[1]);
    start_line(&world, "ip netns exec %s hexbench " WHOLE_DUEL " --on remote --listen 10.77.0.1",
               namespaces[0]);
    g_autofree char *code = g_strdup(await(&world, "--code "));
    assert_holds(shell(3, "ip netns exec %s hexbench join 10.77.0.1 duel", namespaces[1]),
                 "join code is missing or wrong");
    for (int i = 0; i < 2; i++) {
        start_line(&guests[i],
                   "ip netns exec %s hexbench join 10.77.0.1 duel --code %s --device %s",
                   namespaces[i], code, i == 0 ? "ada" : "bo");
    }
    expect_the_native_duel();

    start_line(&world,
               "ip netns exec %s hexbench test duel --filter \"ball stays\" --clock live --on "
               "bo=remote --listen 10.77.0.1",
               namespaces[0]);
    start_line(&guests[1], "ip netns exec %s hexbench join 10.77.0.1 duel --code %s", namespaces[1],
               await(&world, "--code "));
    await(&guests[1], "bo: looks");
    shell(0, "ip -n %s link set cable down", namespaces[1]);
    assert_holds(await(&world, "bo was lost"), "cannot be reached");
    assert_int_equal(status_of(&world), 3);
}

static void a_device_that_was_lost_can_rejoin_with_its_storage(void **state) {
    (void)state;
    put_file("top.lua", "device { name = 'top', firmware = '" TEST_FIRMWARE(
                            "bench_top.c") "', loop_time = '10ms' }");
    g_autofree char *address =
        start_world("run top.lua --headless --trace --for 10min --on remote");
    start_line(&guests[0], "hexbench join %s top.lua", address);
    await(&world, "top.probe.boots = 0");
    assert_holds(shell(3, "hexbench join %s top.lua", address), "no device is waiting");
    stop(&guests[0], SIGKILL);
    await(&world, "top is lost");
    await(&world, "top loses power");
    start_line(&guests[0], "hexbench join %s top.lua", address);
    await(&world, "top.probe.boots = 1");
}

static void other_firmware_is_refused_by_name_and_other_line_ends_are_not(void **state) {
    (void)state;
    const char *scenario =
        "device { name = 'gun', firmware = 'gun.c' } test('t', function() wait '1ms' end)";
    put_file("here/s.lua", scenario);
    put_file("there/s.lua", scenario);
    put_file("here/gun.c", IDLE_FIRMWARE);
    put_file("there/gun.c", IDLE_FIRMWARE "int more;\n");
    g_autofree char *address = start_world("test here/s.lua --on gun=remote");
    assert_holds(shell(3, "hexbench join %s there/s.lua", address), "the firmware of gun differs");
    await(&world, "the firmware of gun differs");
    shell(0, "sed 's/$/\\r/' here/gun.c >there/gun.c && hexbench join %s there/s.lua", address);
    await(&world, "1 passed");
}

static void a_check_that_fails_for_a_silent_live_device_is_bench_trouble(void **state) {
    (void)state;
    put_file("live.lua",
             "local d = device { firmware = '" TEST_FIRMWARE(
                 "loner.c") "' }\n"
                            "test('t', function() d:wait_log('up', '9s') while true do local n = "
                            "d.passes wait '2s' expect(d.passes > n) end end)");
    g_autofree char *address = start_world("test live.lua --on remote --clock live");
    start_line(&guests[0], "hexbench join %s live.lua", address);
    await(&guests[0], "is up");
    stop(&guests[0], SIGKILL);
    await(&world, "was lost");
    assert_int_equal(status_of(&world), 3);
}

/* Sends the packet that often, and returns the world's last word: a refusal, or "" if it hung up.
 */
static char *misbehave(const char *address, uint32_t token, const void *bytes, size_t size,
                       int times) {
    ENetAddress target = {ENET_HOST_TO_NET_32(0x7F000001),
                          (enet_uint16)strtoul(strchr(address, ':') + 1, NULL, 10)};
    ENetHost *host = enet_stream_client(&target);
    host->maximumPacketSize = (size_t)1 << 20;
    enet_stream_t stream = {.peer = enet_host_connect(host, &target, 1, token)};
    ENetEvent event;
    note_t note = {0};
    do {
        assert_true(enet_host_service(host, &event, 30000) > 0);
        for (int i = 0; i < times && event.type == ENET_EVENT_TYPE_CONNECT; i++) {
            enet_peer_send(stream.peer, 0,
                           enet_packet_create(bytes, size, ENET_PACKET_FLAG_RELIABLE));
        }
        if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            enet_stream_accept(&stream, event.packet);
            note_take(&stream, &note);
        }
    } while (event.type != ENET_EVENT_TYPE_DISCONNECT && note.header.kind != NOTE_REFUSED);
    enet_host_destroy(host);
    return g_strdup(note.payload);
}

static void bad_peers_are_dropped_and_the_world_goes_on(void **state) {
    (void)state;
    put_file("idle.c", IDLE_FIRMWARE);
    put_file("idle.lua", "device { firmware = 'idle.c' } test('t', function() wait '1ms' end)");
    g_autofree char *address = start_world("test idle.lua --on remote");
    static const uint8_t large[100000];
    const uint8_t newer[] = {NOTE_JOIN, 1, WIRE_VERSION + 1, 0};
    const uint8_t join[] = {NOTE_JOIN, 1, WIRE_VERSION, 0};
    g_autofree char *version = misbehave(address, VISITOR_TOKEN, newer, sizeof newer, 1);
    g_autofree char *nonsense = misbehave(address, VISITOR_TOKEN, "\xff\xff\xff", 3, 1);
    g_autofree char *flood = misbehave(address, VISITOR_TOKEN, join, sizeof join, 20000);
    g_autofree char *oversized = misbehave(address, VISITOR_TOKEN, large, sizeof large, 1);
    g_autofree char *stranger = misbehave(address, 12345, join, sizeof join, 0);
    assert_holds(version, "protocol version 1, and the joining side version 2");
    assert_holds(nonsense, "does not allow");
    assert_holds(flood, "too much");
    assert_holds(oversized, "too long");
    assert_string_equal(stranger, "");
    shell(0, "hexbench join %s idle.lua", address);
    await(&world, "1 passed");
}

static void the_invitation_quotes_its_scenario(void **state) {
    (void)state;
    put_file("idle.c", IDLE_FIRMWARE);
    put_file("my game.lua", "device { name = 'a', firmware = 'idle.c' }\n");
    start_line(&world, "hexbench run my*.lua --headless --on a=remote --listen 127.0.0.1:0");
    assert_holds(await(&world, "hexbench join "), " 'my game.lua'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(two_joined_processes_duel_on_loopback, clean_up),
        cmocka_unit_test_teardown(they_duel_across_network_namespaces_with_the_code, clean_up),
        cmocka_unit_test_teardown(a_device_that_was_lost_can_rejoin_with_its_storage, clean_up),
        cmocka_unit_test_teardown(other_firmware_is_refused_by_name_and_other_line_ends_are_not,
                                  clean_up),
        cmocka_unit_test_teardown(a_check_that_fails_for_a_silent_live_device_is_bench_trouble,
                                  clean_up),
        cmocka_unit_test_teardown(the_invitation_quotes_its_scenario, clean_up),
        cmocka_unit_test_teardown(bad_peers_are_dropped_and_the_world_goes_on, clean_up),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
