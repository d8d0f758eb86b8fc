/* Laser tag's rules and frames, without a simulator. */
#include "support/program.h"

#include "tag/player.h"
#include "world/draw.h"

#include <string.h>

static const tag_message_t RIFLE_SHOT = {0xE5, COMMAND_SHOT, {10, GUN_RIFLE}};
static const tag_message_t FATAL_SHOT = {0xE5, COMMAND_SHOT, {255, GUN_RIFLE}};
static const tag_message_t OWN_BASE = {0x10, COMMAND_RESPAWN, {3, 0}};

static player_t new_player(void) {
    player_t player = {0};
    options_reset(player.options, 33);
    player_start(&player);
    return player;
}

static uint8_t set(player_t *player, uint8_t code, uint8_t value) {
    return player_hear(player, (tag_message_t){SENDER_PROGRAMMER, COMMAND_SET, {code, value}});
}

/* ---- Frames */

static void a_frame_has_necs_timing_with_the_low_bit_first(void **state) {
    (void)state;
    uint16_t lengths_us[TAG_FRAME_MAX];
    tag_message_t shot = {0xE1, COMMAND_SHOT, {10, 0}};
    assert_int_equal(tag_encode(shot, false, lengths_us), 67);
    assert_int_equal(tag_encode(shot, true, lengths_us), 83);
    assert_int_equal(lengths_us[0], 8960);
    assert_int_equal(lengths_us[1], 4480);
    const char *bits = "10000111"
                       "00001000"
                       "01010000"
                       "00000000"
                       "11000001";
    for (int bit = 0; bit < 40; bit++) {
        assert_int_equal(lengths_us[2 + 2 * bit], 560);
        assert_int_equal(lengths_us[3 + 2 * bit], bits[bit] == '1' ? 1680 : 560);
    }
    assert_int_equal(lengths_us[82], 560);
}

static void any_message_survives_a_receiver_that_stretches_marks(void **state) {
    (void)state;
    for (uint64_t i = 0; i < 5000; i++) {
        uint64_t bytes = draw(1, i);
        tag_message_t sent;
        tag_message_t read;
        memcpy(&sent, &bytes, sizeof sent);
        uint16_t lengths_us[TAG_FRAME_MAX];
        uint8_t count = tag_encode(sent, i % 2 == 0, lengths_us);
        for (uint8_t at = 0; at < count; at++) {
            int stretch_us = (int)draw_between(draw(i, at), 0, 150);
            lengths_us[at] += at % 2 == 0 ? stretch_us : -stretch_us;
        }
        assert_true(tag_decode(lengths_us, count, i % 2 == 0, &read));
        assert_memory_equal(&read, &sent, sizeof sent);
        assert_false(tag_decode(lengths_us, count, i % 2 != 0, &read));
    }
}

static void flip(uint16_t *lengths_us, int bit) {
    lengths_us[3 + 2 * bit] ^= 560 ^ 1680;
}

static void the_crc_catches_up_to_three_flipped_bits(void **state) {
    (void)state;
    /* A bit that is chosen twice flips back, so this has all patterns of one, two and three. */
    for (int choice = 0; choice < 41 * 41 * 41; choice++) {
        uint16_t lengths_us[TAG_FRAME_MAX + 2] = {0};
        uint16_t original[TAG_FRAME_MAX];
        tag_message_t read;
        tag_encode(RIFLE_SHOT, true, original);
        memcpy(lengths_us, original, sizeof original);
        flip(lengths_us, choice % 41);
        flip(lengths_us, choice / 41 % 41);
        flip(lengths_us, choice / 41 / 41);
        assert_int_equal(tag_decode(lengths_us, TAG_FRAME_MAX, true, &read),
                         memcmp(lengths_us, original, sizeof original) == 0);
    }
}

static void a_frame_out_of_time_or_cut_short_is_refused_even_without_the_crc(void **state) {
    (void)state;
    for (uint8_t at = 0; at < 67; at++) {
        uint16_t lengths_us[TAG_FRAME_MAX];
        tag_message_t read;
        tag_encode(RIFLE_SHOT, false, lengths_us);
        assert_false(tag_decode(lengths_us, at, false, &read));
        lengths_us[at] = 1000;
        assert_false(tag_decode(lengths_us, 67, false, &read));
    }
}

/* ---- Rules */

static void each_command_is_taken_from_its_senders_alone(void **state) {
    (void)state;
    for (int sender = 0; sender <= UINT8_MAX; sender++) {
        for (int command = 0; command <= UINT8_MAX; command++) {
            player_t player = new_player();
            player.health = player.ammo = 20;
            bool is_weapon = (sender >= 0xE0 && sender != 0xE1) || sender / 16 == 3;
            bool counts = (command == 0x00 && sender == 0) || (command == 0x10 && is_weapon) ||
                          (command == 0x11 && sender == 0x10) ||
                          (command == 0x12 && sender / 16 == 2);
            player_hear(&player, (tag_message_t){sender, command, {1, 5}});
            assert_int_equal(player.health != 20 || player.ammo != 20, counts);
        }
    }
}

static void options_have_their_codes_and_ranges(void **state) {
    (void)state;
    const int counts[256] = {32, 256, 256, 2, 2, 256, 16, 2, [0x10] = 256, [0x11] = 256};
    for (int code = 0; code <= UINT8_MAX; code++) {
        for (int value = 0; value <= UINT8_MAX; value++) {
            player_t player = new_player();
            assert_int_equal(set(&player, code, value),
                             value < counts[code] ? NEWS_PROGRAMMED : NEWS_NONE);
        }
    }
}

static void a_base_shortens_an_auto_respawn_and_never_lengthens_it(void **state) {
    (void)state;
    const uint32_t cases[][2] = {{1000, 3000}, {8000, 2000}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        player_t player = new_player();
        set(&player, 0x04, 1);
        assert_int_equal(player_hear(&player, FATAL_SHOT), NEWS_OUT);
        player_pass_time(&player, cases[i][0]);
        player_hear(&player, OWN_BASE);
        assert_int_equal(player_pass_time(&player, cases[i][1] - 1), NEWS_NONE);
        assert_int_equal(player_hear(&player, OWN_BASE), NEWS_NONE);
        assert_int_equal(player_pass_time(&player, 1), NEWS_BACK);
        assert_int_equal(player.health, 100);
    }
}

static void a_base_heals_ten_a_second_however_often_it_repeats(void **state) {
    (void)state;
    for (uint32_t every_ms = 50; every_ms <= 1000; every_ms += 19) {
        player_t player = new_player();
        set(&player, 0x02, 255);
        player_pass_time(&player, 60000);
        uint32_t last_ms = 0;
        for (uint32_t now_ms = 0; now_ms < 12000; now_ms += every_ms) {
            player_hear(&player, OWN_BASE);
            player_pass_time(&player, every_ms);
            last_ms = now_ms;
        }
        assert_int_equal(player.health, 110 + last_ms / 1000 * 10);
    }
}

static void going_out_ends_a_reload_and_a_stun(void **state) {
    (void)state;
    player_t player = new_player();
    tag_message_t shot;
    assert_int_equal(player_reload(&player), NEWS_NONE);
    assert_int_equal(player_fire(&player, &shot), NEWS_FIRED);
    assert_int_equal(player_reload(&player), NEWS_RELOADING);
    player_hear(&player, (tag_message_t){0x30, COMMAND_SHOT, {1, GUN_STUNNER}});
    player_hear(&player, FATAL_SHOT);
    assert_int_equal(player_pass_time(&player, 300), NEWS_NONE);
    assert_int_equal(player_quiet_ms(&player, 9999), 9999);
    assert_int_equal(player_reload(&player), NEWS_NONE);
    assert_int_equal(player.ammo, 29);
}

static void a_pack_is_not_used_up_by_a_gun_that_is_full(void **state) {
    (void)state;
    const tag_message_t pack = {0x20, COMMAND_PACK, {PACK_HEALTH, 255}};
    player_t player = new_player();
    assert_int_equal(player_hear(&player, pack), NEWS_NONE);
    player_hear(&player, RIFLE_SHOT);
    assert_int_equal(player_hear(&player, pack), NEWS_HEALED);
    player_hear(&player, RIFLE_SHOT);
    player_pass_time(&player, 4999);
    assert_int_equal(player_hear(&player, pack), NEWS_NONE);
    player_pass_time(&player, 1);
    assert_int_equal(player_hear(&player, pack), NEWS_HEALED);
    assert_int_equal(player.health, 100);
}

static void nothing_takes_values_past_their_capacity_or_lets_the_dead_fire(void **state) {
    (void)state;
    const uint8_t senders[] = {0x00, 0x10, 0x20, 0xE5};
    const uint8_t commands[] = {COMMAND_SET, COMMAND_RESPAWN, COMMAND_PACK, COMMAND_SHOT};
    player_t player = new_player();
    int fired = 0;
    for (uint64_t i = 0; i < 200000; i++) {
        uint64_t dice = draw(2, i);
        uint8_t first = (uint8_t)(dice >> 8) % ((dice & 4) != 0 ? 18 : 3);
        player_hear(&player,
                    (tag_message_t){senders[dice % 4], commands[dice % 4], {first, dice >> 16}});
        player_pass_time(&player, (dice >> 24) % 700);
        tag_message_t shot;
        bool can_fire = player.health > 0 && player.ammo > 0;
        uint8_t news = (dice >> 40) % 9 == 0 ? player_reload(&player) : player_fire(&player, &shot);
        assert_true(can_fire || news != NEWS_FIRED);
        assert_true(player.health <= player.options[OPTION_HEALTH_CAPACITY]);
        assert_true(player.ammo <= player.options[OPTION_AMMO_CAPACITY]);
        fired += news == NEWS_FIRED;
    }
    assert_true(fired > 10000 && player.outs > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_has_necs_timing_with_the_low_bit_first),
        cmocka_unit_test(any_message_survives_a_receiver_that_stretches_marks),
        cmocka_unit_test(the_crc_catches_up_to_three_flipped_bits),
        cmocka_unit_test(a_frame_out_of_time_or_cut_short_is_refused_even_without_the_crc),
        cmocka_unit_test(each_command_is_taken_from_its_senders_alone),
        cmocka_unit_test(options_have_their_codes_and_ranges),
        cmocka_unit_test(a_base_shortens_an_auto_respawn_and_never_lengthens_it),
        cmocka_unit_test(a_base_heals_ten_a_second_however_often_it_repeats),
        cmocka_unit_test(going_out_ends_a_reload_and_a_stun),
        cmocka_unit_test(a_pack_is_not_used_up_by_a_gun_that_is_full),
        cmocka_unit_test(nothing_takes_values_past_their_capacity_or_lets_the_dead_fire),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
