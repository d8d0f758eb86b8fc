/* One seed, one run. The digests written here are checked in every build type. */
#include "support/program.h"

#define DUEL_DIGEST "81686282ff71dc9a"

static const struct {
    const char *profile, *digest;
} STORMS[] = {
    {"plain", "cb7f2df224533b5e"},
    {"espnow", "8e4a43c2c145d93c"},
    {"mesh", "01686509e10ae4ff"},
};

#define FAULTS                                                                                     \
    "fault.drop { share = 0.05 }\n"                                                                \
    "fault.delay { share = 0.1, by = { '1ms', '80ms' } }\n"                                        \
    "fault.duplicate { share = 0.1, by = { '0s', '9ms' } }\n"                                      \
    "fault.reorder { share = 0.1 }\n"                                                              \
    "fault.corrupt { share = 0.1 }\n"                                                              \
    "fault.burst { lasting = '100ms', every = '1s' }\n"                                            \
    "play(function() while true do\n"                                                              \
    "  local one, other = all[math.random(3)], all[math.random(4, 6)]\n"                           \
    "  wait_until(function() return one.probe.state % 7 == 0 end, '1s')\n"                         \
    "  fault.partition { from = one, to = { other }, lasting = '300ms', one_way = true }\n"        \
    "  fault.stall { device = other, lasting = '50ms' }\n"                                         \
    "  if math.random(4) == 1 then fault.reboot { device = one } end\n"                            \
    "  wait '400ms'\n"                                                                             \
    "end end)\n"

static void write_storm(const char *profile, const char *faults) {
    g_autofree char *scenario = g_strdup_printf("link.radio:set { profile = '%s', range = 3, loss "
                                                "= 0.1, latency = { '1ms', '9ms' }, queue = 12 }\n"
                                                "local all = {}\n"
                                                "for i = 1, 6 do all[i] = device { firmware = "
                                                "'%s', at = { i, 0 }, drift = 90 * i } end\n%s",
                                                profile, TEST_FIRMWARE("noisy.c"), faults);
    put_file("storm.lua", scenario);
}

static char *storm_digest(int seed, const char *options) {
    return digest_of(
        shell(0, "hexbench run storm.lua --headless --for 20s --seed %d %s >out && tail -n 1 out",
              seed, options));
}

static void one_seed_gives_one_digest_in_a_hundred_runs(void **state) {
    (void)state;
    assert_string_equal(shell(0, "for i in $(seq 100); do hexbench run duel --headless --demo "
                                 "--for 30s | tail -n 1; done | uniq -c"),
                        "    100 digest " DUEL_DIGEST "\n");
    g_autofree char *other =
        digest_of(shell(0, "hexbench run duel --headless --demo --for 30s --seed 2"));
    assert_string_not_equal(other, DUEL_DIGEST);
}

static void each_profile_gives_its_known_digest(void **state) {
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(STORMS); i++) {
        write_storm(STORMS[i].profile, FAULTS);
        g_autofree char *digest = storm_digest(1, "");
        assert_string_equal(digest, STORMS[i].digest);
    }
}

static void watching_changes_nothing(void **state) {
    (void)state;
    for (int seed = 0; seed < 9; seed++) {
        write_storm(STORMS[seed % 3].profile, "");
        g_autofree char *unwatched = storm_digest(seed, "");
        g_autofree char *watched = storm_digest(seed, "--trace");
        assert_string_equal(watched, unwatched);
        shell(0, "grep '^\\[' out | cut -c 2-9 | sort -c -n");
    }
}

/* A test that nobody watches takes the short paths for packets and pixels; --trace the long ones.
 */
static void a_test_sees_the_same_whether_or_not_it_is_watched(void **state) {
    (void)state;
    static const int COUNTS[] = {6, 100, 1600};
    for (size_t i = 0; i < G_N_ELEMENTS(COUNTS); i++) {
        g_autofree char *scenario = g_strdup_printf(
            "link.radio:set { range = 2, loss = 0.1, latency = { '100us', '9ms' }, queue = 10 }\n"
            "local all = {}\n"
            "for i = 1, %d do all[i] = device { firmware = '%s', at = { i // 10, i %% 10 },\n"
            "  parts = { lamp = pixels { pin = 6, count = 1 } } } end\n"
            "local function storm()\n"
            "  wait(#all > 6 and '200ms' or '5s') all[2]:power_off() wait '100ms'\n"
            "  local sum = 0\n"
            "  for _, one in ipairs(all) do sum = sum * 31 + tonumber(one.lamp[1]:sub(2), 16) end\n"
            "  print('sums', sum, link.radio.sent, link.radio.received, link.radio.lost)\n"
            "end\nplay(storm)\ntest('storm', storm)\n",
            COUNTS[i], TEST_FIRMWARE("noisy.c"));
        put_file("crowd.lua", scenario);
        g_autofree char *unwatched =
            g_strdup(shell(0, "hexbench test crowd.lua | grep -o 'sums.*'"));
        assert_string_equal(
            shell(0,
                  "hexbench run crowd.lua --headless --for %s --trace >out && grep -o 'sums.*' out",
                  COUNTS[i] > 6 ? "400ms" : "6s"),
            unwatched);
    }
}

static void a_saved_list_of_faults_gives_the_same_run(void **state) {
    (void)state;
    for (int seed = 0; seed < 12; seed++) {
        write_storm(STORMS[seed % 3].profile, FAULTS);
        g_autofree char *by_chance = storm_digest(seed, "--save-faults faults.lua");
        g_autofree char *by_list = storm_digest(seed, "--with-faults faults.lua");
        assert_string_equal(by_list, by_chance);
        shell(0, "sed -i /drop/d faults.lua");
        g_autofree char *without_drops = storm_digest(seed, "--with-faults faults.lua");
        assert_string_not_equal(without_drops, by_chance);
    }
}

static void a_list_may_name_a_device_that_is_made_later(void **state) {
    (void)state;
    write_storm("plain",
                "play(function() wait '1s' local late = device { firmware = '" TEST_FIRMWARE(
                    "noisy.c") "' }\n"
                               "wait_until(function() return late.probe.state end) wait '0s' "
                               "fault.stall { device = late, lasting = '1s' } end)");
    g_autofree char *by_chance = storm_digest(1, "--save-faults late.lua");
    g_autofree char *by_list = storm_digest(1, "--with-faults late.lua");
    assert_string_equal(by_list, by_chance);
    assert_holds(shell(2, "sed s/device7/devise7/ late.lua >slip.lua; hexbench run storm.lua "
                          "--headless --for 2s --with-faults slip.lua"),
                 "did you mean 'device7'?");
}

static void a_test_runs_the_same_alone_and_after_others(void **state) {
    (void)state;
    g_autofree char *among = g_strdup(shell(0, "hexbench test duel --digest | grep 'is a draw'"));
    assert_string_equal(shell(0, "hexbench test duel --digest --filter 'is a draw' | head -n 1"),
                        among);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_seed_gives_one_digest_in_a_hundred_runs),
        cmocka_unit_test(each_profile_gives_its_known_digest),
        cmocka_unit_test(watching_changes_nothing),
        cmocka_unit_test(a_test_sees_the_same_whether_or_not_it_is_watched),
        cmocka_unit_test(a_saved_list_of_faults_gives_the_same_run),
        cmocka_unit_test(a_list_may_name_a_device_that_is_made_later),
        cmocka_unit_test(a_test_runs_the_same_alone_and_after_others),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
