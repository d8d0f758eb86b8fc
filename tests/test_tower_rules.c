/* The Nerf towers' protocol and rules, without a simulator. */
#include "support/program.h"

#include "tower/ledger.h"
#include "tower/protocol.h"
#include "tower/sensor.h"
#include "tower/server/roster.h"

#include <string.h>

/* The valid messages in those bytes, written out anew. */
static char *parse_all(const char *bytes, size_t size) {
    protocol_parser_t parser = {0};
    GString *found = g_string_new(NULL);
    for (size_t i = 0; i < size; i++) {
        protocol_message_t message;
        char text[PROTOCOL_TEXT_BYTES];
        if (protocol_parse(&parser, (uint8_t)bytes[i], &message)) {
            uint8_t length = protocol_format(&message, text);
            g_string_append_len(found, text, length);
        }
    }
    return g_string_free(found, FALSE);
}

static void messages_are_read_and_mistakes_skipped(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"H:12;R;T333;T:4;D0;D:9;H;H:;", "H:12;R;T333;T4;D0;D9;H;H;"},
        {" I : 7 ,\t1\r\n;\n", "I:7,1;"},
        {"A:4294967295,4294967295;", "A:4294967295,4294967295;"},
        {"H:4294967296;H:-1;H:1,2;H::1;H:1,;Hello;h:1;;R1;T;I:1;I:1,2,3;I:,1;X1;H:5;", "H:5;"},
        {"hello\nH:1;hello H:2;H:3", "H:1;"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *found = parse_all(cases[i][0], strlen(cases[i][0]));
        assert_string_equal(found, cases[i][1]);
    }
}

/* A regular expression is the second opinion on each piece between semicolons. */
static void the_parser_agrees_with_the_grammar_on_random_bytes(void **state) {
    (void)state;
    static const char LIKELY[] = "IHARTD::,,0123456789 ";
    g_autoptr(GRegex) grammar =
        g_regex_new("^(?:[IA]:?(\\d+),(\\d+)|[TD]:?(\\d+)|H:?(\\d*)|R:?)$", G_REGEX_RAW, 0, NULL);
    g_autoptr(GRand) chance = g_rand_new_with_seed(6);
    protocol_parser_t parser = {0};
    int valid = 0;
    for (int round = 0; round < 200000; round++) {
        char piece[12] = {0};
        size_t length = 0;
        protocol_message_t message;
        for (int left = g_rand_int_range(chance, 0, 10); left > 0; left--) {
            uint8_t byte = g_rand_int_range(chance, 0, 12) == 0
                               ? (uint8_t)g_rand_int(chance)
                               : (uint8_t)LIKELY[g_rand_int_range(chance, 0, sizeof LIKELY - 1)];
            if (byte != ';' && byte != '\n') {
                assert_false(protocol_parse(&parser, byte, &message));
                piece[length] = (char)(byte != 0 ? byte : 1);
                length += !g_ascii_isspace(byte) && byte != '\v';
            }
        }
        piece[length] = '\0';
        bool is_valid = protocol_parse(&parser, ';', &message);
        assert_int_equal(is_valid, g_regex_match(grammar, piece, 0, NULL));
        if (is_valid) {
            assert_int_equal(message.letter, piece[0]);
            assert_int_equal(message.numbers[0],
                             g_ascii_strtoull(piece + 1 + (piece[1] == ':'), NULL, 10));
            valid++;
        }
    }
    assert_true(valid > 2000);
}

static void a_hit_is_above_the_trigger_and_locks_out_across_the_wrap(void **state) {
    (void)state;
    const uint32_t start_ms = UINT32_MAX - 500;
    sensor_t sensor;
    sensor_start(&sensor, 0, start_ms);
    assert_false(sensor_sample(&sensor, 333, start_ms));
    assert_true(sensor_sample(&sensor, 334, start_ms));
    sensor_disable(&sensor, 0, start_ms + 5);
    assert_false(sensor_sample(&sensor, 1023, start_ms + 999));
    assert_true(sensor_sample(&sensor, 1023, start_ms + 1000));
    sensor_disable(&sensor, 5000, start_ms + 1000);
    assert_false(sensor_sample(&sensor, 1023, start_ms + 5999));
    assert_false(sensor_sample(&sensor, 0, start_ms + 6000));
    /* 49 days later. */
    assert_int_equal(sensor_wait_ms(&sensor, start_ms + 1001), 0);
    sensor_set_trigger(&sensor, 65536);
    assert_false(sensor_sample(&sensor, 1023, start_ms + 7000));
}

static void a_new_epoch_waits_for_the_old_one_to_be_confirmed(void **state) {
    (void)state;
    ledger_t ledger = {.current = {5, 2}, .is_answered = true};
    ledger_begin_epoch(&ledger);
    ledger.current.hits = 1;
    ledger_begin_epoch(&ledger);
    assert_false(ledger_confirm(&ledger, (tally_t){5, 2}));
    assert_false(ledger_confirm(&ledger, (tally_t){4, 3}));
    assert_int_equal(ledger_report(&ledger).epoch, 5);
    assert_int_equal(ledger_report(&ledger).hits, 3);
    assert_true(ledger_confirm(&ledger, (tally_t){5, 3}));
    assert_int_equal(ledger_report(&ledger).epoch, 7);

    ledger_t of_plain_server = {.current = {5, 2}};
    ledger_begin_epoch(&of_plain_server);
    assert_int_equal(ledger_report(&of_plain_server).epoch, 6);

    ledger_t unanswered = {.current = {5, 2}};
    ledger_resume(&unanswered);
    assert_int_equal(ledger_report(&unanswered).epoch, 5);
    assert_int_equal(ledger_report(&unanswered).hits, 2);
}

static void assert_announces(battle_t *battle, uint32_t now_ms, const char *expected) {
    char words[BATTLE_WORDS_BYTES] = "";
    battle_announce(battle, now_ms, words);
    assert_string_equal(words, expected);
}

static void each_milestone_is_announced_once_and_late(void **state) {
    (void)state;
    battle_t battle;
    battle_start(&battle, 10);
    assert_false(battle_hit(&battle, TEAM_NONE, 3, 1, 0));
    assert_true(battle_hit(&battle, TEAM_BLUE, 1, 5, UINT32_MAX));
    assert_true(battle_hit(&battle, TEAM_BLUE, 1, 1, 100));
    assert_int_equal(battle_light(&battle, TEAM_BLUE), LIGHT_AMBER);
    assert_true(battle_hit(&battle, TEAM_BLUE, 3, 1, 200));
    assert_int_equal(battle_light(&battle, TEAM_BLUE), LIGHT_RED);
    assert_true(battle_hit(&battle, TEAM_RED, 3, UINT32_MAX, 300));
    assert_false(battle_hit(&battle, TEAM_BLUE, 3, 1, 400));
    assert_announces(&battle, 1498, "");
    assert_announces(&battle, 1499, "blue base 50 percent");
    assert_announces(&battle, 1700, "blue base 10 percent");
    assert_announces(&battle, 1800, "red base has fallen, game over!");
    assert_announces(&battle, 9000, "");
    assert_int_equal(battle.damage[TEAM_RED], 10);
}

static void the_goal_stays_above_the_damage_until_the_end(void **state) {
    (void)state;
    battle_t battle;
    battle_start(&battle, 100);
    battle_hit(&battle, TEAM_RED, 1, 30, 0);
    battle_step_goal(&battle);
    assert_int_equal(battle.goal, 40);
    battle_hit(&battle, TEAM_BLUE, 1, 40, 0);
    for (int i = 0; i < 7; i++) {
        battle_step_goal(&battle);
    }
    assert_int_equal(battle.goal, 10);
    assert_int_equal(battle_health_percent(&battle, TEAM_BLUE), 0);
    assert_true(battle_health_percent(&battle, TEAM_RED) > 0);
}

static row_t *join(roster_t *roster, uint8_t socket, uint32_t id, uint8_t *dropped) {
    return roster_name(roster, roster_admit(roster, socket, 0, 0, dropped), id, 1, dropped);
}

static void rows_are_in_order_and_the_selection_follows_its_target(void **state) {
    (void)state;
    g_autofree roster_t *roster = g_new0(roster_t, 1);
    uint8_t dropped = 0;
    join(roster, 1, 50, &dropped)->team = TEAM_RED;
    roster_admit(roster, 2, 0, 0, &dropped);
    join(roster, 3, 20, &dropped);
    assert_int_equal(roster->rows[0].id, 20);
    assert_int_equal(roster->rows[roster->selected].id, 50);
    row_t *row = join(roster, 4, 50, &dropped);
    assert_true(dropped == 1 && row->socket == 4 && row->team == TEAM_RED && roster->count == 3);
    assert_null(roster_name(roster, row, 51, 1, &dropped));
    assert_true(dropped == 4 && row->socket == 0 && roster->count == 3);
}

static void a_full_roster_gives_up_only_rows_without_a_team(void **state) {
    (void)state;
    g_autofree roster_t *roster = g_new0(roster_t, 1);
    uint8_t dropped = 0;
    for (uint8_t socket = 1; socket <= ROSTER_MOST_ROWS; socket++) {
        roster_admit(roster, socket, 0, socket, &dropped)->team = socket < 249 ? TEAM_RED : 0;
    }
    roster_admit(roster, 251, 0, 300, &dropped)->team = TEAM_BLUE;
    assert_int_equal(dropped, 249);
    roster_find(roster, 250)->team = TEAM_BLUE;
    assert_null(roster_admit(roster, 252, 0, 300, &dropped));
    assert_int_equal(dropped, 252);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_are_read_and_mistakes_skipped),
        cmocka_unit_test(the_parser_agrees_with_the_grammar_on_random_bytes),
        cmocka_unit_test(a_hit_is_above_the_trigger_and_locks_out_across_the_wrap),
        cmocka_unit_test(a_new_epoch_waits_for_the_old_one_to_be_confirmed),
        cmocka_unit_test(each_milestone_is_announced_once_and_late),
        cmocka_unit_test(the_goal_stays_above_the_damage_until_the_end),
        cmocka_unit_test(rows_are_in_order_and_the_selection_follows_its_target),
        cmocka_unit_test(a_full_roster_gives_up_only_rows_without_a_team),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
