/* The rules of the tile games, with no simulator. */
#include "support/program.h"

#include "tiles/cached/cached.h"
#include "tiles/count/flood.h"
#include "tiles/phases/phases.h"
#include "tiles/relay/relay.h"

static void phases_go_resolve_and_rest(void **state) {
    (void)state;
    phases_t tile = {INERT, 3};
    phases_click(&tile);
    assert_int_equal(phases_value(&tile), GO << 2 | 0);
    const struct {
        uint8_t heard[2], value;
    } steps[] = {
        {{INERT << 2 | 3, GO << 2}, GO << 2},        {{RESOLVE << 2, GO << 2}, RESOLVE << 2},
        {{RESOLVE << 2, GO << 2}, RESOLVE << 2},     {{RESOLVE << 2, INERT << 2}, INERT << 2},
        {{RESOLVE << 2 | 1, INERT << 2 | 1}, INERT}, {{INERT << 2, GO << 2 | 2}, GO << 2 | 2},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        phases_step(&tile, steps[i].heard, 2);
        assert_int_equal(phases_value(&tile), steps[i].value);
    }
}

static void cached_follows_only_news(void **state) {
    (void)state;
    cached_t tile = {0};
    cached_click(&tile);
    cached_hear(&tile, 4, 0);
    assert_int_equal(tile.mode, 1);
    cached_hear(&tile, 4, 3);
    cached_hear(&tile, 5, 0);
    assert_int_equal(tile.mode, 3);
}

static void a_flood_counts_each_branch_once(void **state) {
    (void)state;
    flood_t flood = {0};
    uint16_t count = 99;
    flood_hear_question(&flood, 0, 7);
    flood_hear_question(&flood, 1, 5);
    assert_int_equal(flood.tag, 7);
    flood_hear_question(&flood, 1, 7);
    assert_true(flood_take_answer(&flood, 1, &count));
    assert_int_equal(count, 0);
    for (uint8_t face = 2; face < 6; face++) {
        assert_false(flood_take_answer(&flood, 0, &count));
        flood_hear_answer(&flood, face, 5, 1000);
        flood_hear_answer(&flood, face, 7, 10);
        flood_hear_answer(&flood, face, 7, 10);
    }
    for (int asked = 0; asked < 2; asked++) {
        assert_true(flood_take_answer(&flood, 0, &count));
        assert_int_equal(count, 41);
        assert_false(flood_take_answer(&flood, 0, &count));
        flood_hear_question(&flood, 0, 7);
    }
}

static void a_tile_does_not_go_back_to_the_count_that_it_left(void **state) {
    (void)state;
    flood_t flood = {0};
    flood_hear_question(&flood, 0, 5);
    flood_hear_question(&flood, 1, 7);
    flood_hear_question(&flood, 2, 5);
    assert_false(flood_take_latecomer(&flood, 2));
    for (uint8_t face = 0; face < 6; face++) {
        flood_hear_answer(&flood, face, 7, 0);
    }
    flood_hear_question(&flood, 2, 5);
    assert_int_equal(flood.tag, 7);
    assert_true(flood_take_latecomer(&flood, 2));
    assert_false(flood_take_latecomer(&flood, 2));
}

static void a_relay_loses_no_datagram_on_a_line_that_loses_bytes(void **state) {
    (void)state;
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    relay_t ends[2] = {{.out.value = 200}, {.out.value = 7}};
    uint8_t sent[2] = {0};
    uint8_t received[2] = {0};
    while (received[0] < 200 || received[1] < 200) {
        int side = g_rand_int_range(chance, 0, 2);
        relay_t *end = &ends[side];
        if (end->out.size == 0) {
            end->out.size = sent[side] % RELAY_DATAGRAM_BYTES + 1;
            memset(end->out.datagram, sent[side]++, end->out.size);
        }
        relay_hear(end, ends[!side].byte);
        if (end->in.size > 0 && g_rand_boolean(chance)) {
            assert_int_equal(end->in.size, received[side] % RELAY_DATAGRAM_BYTES + 1);
            assert_int_equal(end->in.datagram[end->in.size - 1], received[side]++);
            assert_int_equal(end->in.value, ends[!side].out.value);
            end->in.size = 0;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(phases_go_resolve_and_rest),
        cmocka_unit_test(cached_follows_only_news),
        cmocka_unit_test(a_flood_counts_each_branch_once),
        cmocka_unit_test(a_tile_does_not_go_back_to_the_count_that_it_left),
        cmocka_unit_test(a_relay_loses_no_datagram_on_a_line_that_loses_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
