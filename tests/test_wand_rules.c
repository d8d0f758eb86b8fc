/* The wand's rules, without a simulator. */
#include "support/program.h"

#include "wand/duel.h"
#include "wand/pairing.h"
#include "wand/pose.h"
#include "world/draw.h"

static message_t message_of(const duel_t *duel) {
    message_t message = {0};
    duel_describe(duel, &message);
    return message;
}

static void a_hex_explodes_at_ten_seconds_across_the_wrap(void **state) {
    (void)state;
    const uint32_t start_ms = UINT32_MAX - 5000;
    duel_t ada;
    duel_t bo;
    duel_start_round(&ada, 1);
    duel_start_round(&bo, 1);
    duel_cast(&ada, (spell_t){ELEMENT_FIRE, true}, start_ms);
    message_t attack = message_of(&ada);
    assert_true(duel_hear(&bo, &attack, start_ms));
    assert_false(duel_hear(&bo, &attack, start_ms + 400));
    assert_int_equal(duel_upkeep(&bo, start_ms + 9999).hex, ELEMENT_NONE);
    assert_int_equal(duel_upkeep(&bo, start_ms + 10000).damage, 1);
    assert_int_equal(bo.hp, 2);
}

static void exactly_eight_sequences_are_spells(void **state) {
    (void)state;
    int found[ELEMENT_COUNT][2] = {0};
    for (int poses = 0; poses < 7 * 7 * 7; poses++) {
        spell_history_t history = {0};
        assert_int_equal(spell_add_pose(&history, (uint8_t)(1 + poses % 7)).element, ELEMENT_NONE);
        assert_int_equal(spell_add_pose(&history, (uint8_t)(1 + poses / 7 % 7)).element,
                         ELEMENT_NONE);
        spell_t spell = spell_add_pose(&history, (uint8_t)(1 + poses / 49));
        found[spell.element][spell.is_attack]++;
        assert_true(spell.element == ELEMENT_NONE || history.poses[SPELL_LENGTH - 1] == POSE_NONE);
    }
    for (int element = ELEMENT_AIR; element < ELEMENT_COUNT; element++) {
        assert_int_equal(found[element][0], 1);
        assert_int_equal(found[element][1], 1);
    }
}

static void a_pose_needs_150_ms_and_a_clear_lead(void **state) {
    (void)state;
    const int16_t level[] = {0, 0, 1000};
    const int16_t at_25_degrees[] = {423, 0, 906};
    const int16_t upside_down[] = {0, 0, -1000};
    pose_reader_t reader = {0};
    assert_false(pose_read(&reader, level, 1000));
    assert_false(pose_read(&reader, level, 1149));
    assert_true(pose_read(&reader, level, 1150));
    assert_false(pose_read(&reader, at_25_degrees, 2000) ||
                 pose_read(&reader, at_25_degrees, 3000));
    assert_false(pose_read(&reader, upside_down, 4000) || pose_read(&reader, upside_down, 5000));
    assert_int_equal(reader.held, POSE_LEVEL);
    assert_false(pose_read(&reader, at_25_degrees, 6000));
    assert_true(pose_read(&reader, at_25_degrees, 6150));
    assert_int_equal(reader.held, POSE_HALF_UP);
}

static void every_flipped_bit_is_noticed(void **state) {
    (void)state;
    message_t message = {0x01020304, true, false, ELEMENT_WATER, 513, 2, 1, 65535, 7};
    message_t read = {0};
    uint8_t bytes[MESSAGE_SIZE];
    message_encode(&message, bytes);
    assert_true(message_decode(bytes, MESSAGE_SIZE, &read));
    assert_true(read.opponent == 0x01020304 && read.round == 513 && read.attacks_made == 65535);
    assert_false(message_decode(bytes, MESSAGE_SIZE - 1, &read));
    for (unsigned bit = 0; bit < MESSAGE_SIZE * 8; bit++) {
        bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
        assert_false(message_decode(bytes, MESSAGE_SIZE, &read));
        bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
}

/* Any message that was ever sent may arrive at any time, any number of times. */
static void wands_agree_whatever_the_network_does(void **state) {
    (void)state;
    enum {
        STEPS = 600
    };
    unsigned rematches = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        duel_t wands[2];
        message_t sent[STEPS][2];
        unsigned attacks[2] = {0};
        unsigned hexes[2] = {0};
        duel_start_round(&wands[0], 65535);
        duel_start_round(&wands[1], 65535);
        for (uint32_t step = 0; step < STEPS + 80; step++) {
            uint64_t bits = draw(seed, step);
            bool is_calm = step >= STEPS;
            uint32_t me = is_calm ? step % 2 : bits % 2;
            uint32_t now_ms = step * 400;
            duel_t before = wands[me];
            message_t message = message_of(&wands[!me]);
            if (!is_calm) {
                spell_t spell = {(uint8_t)(1 + (bits >> 8) % 4), (bits >> 16) % 2};
                attacks[me] += (bits >> 24) % 4 == 0 && duel_cast(&wands[me], spell, now_ms) &&
                               spell.is_attack;
                (void)((bits >> 32) % 8 == 0 && duel_ask_rematch(&wands[me]));
                sent[step][0] = message_of(&wands[0]);
                sent[step][1] = message_of(&wands[1]);
                message =
                    sent[step - (bits >> 40) % (step + 1) % ((bits >> 60) < 2 ? STEPS : 3)][!me];
            }
            hexes[me] += duel_hear(&wands[me], &message, now_ms);
            duel_upkeep(&wands[me], now_ms);
            assert_true(hexes[me] <= attacks[!me]);
            assert_true(wands[me].round != before.round || wands[me].hp <= before.hp);
            assert_true(wands[me].round != before.round || duel_result(&before) != RESULT_WON ||
                        duel_result(&wands[me]) == RESULT_WON);
            rematches += wands[me].round != before.round;
        }
        assert_int_equal(wands[0].round, wands[1].round);
        const uint8_t mirrored[] = {RESULT_NONE, RESULT_LOST, RESULT_WON, RESULT_DRAW};
        assert_int_equal(duel_result(&wands[0]), mirrored[duel_result(&wands[1])]);
        assert_int_equal(wands[0].hp, wands[1].opponent_hp);
    }
    assert_true(rematches > 300);
}

static void the_two_lowest_ids_pair_in_any_order_of_arrival(void **state) {
    (void)state;
    enum {
        WANDS = 5
    };
    for (uint64_t seed = 0; seed < 200; seed++) {
        pairing_t wands[WANDS];
        for (uint32_t i = 0; i < WANDS; i++) {
            pairing_start(&wands[i], i + 1, 0, 0);
        }
        for (uint32_t now_ms = 0; now_ms < 20000; now_ms += 50) {
            uint32_t from = now_ms / 50 % WANDS;
            message_t hello = {.opponent = pairing_choice(&wands[from])};
            for (uint32_t to = 0; to < WANDS; to++) {
                if (to != from && now_ms > MAX(draw(seed, to) % 9000, draw(seed, from) % 9000)) {
                    pairing_hear(&wands[to], from + 1, &hello, now_ms);
                }
                pairing_upkeep(&wands[to], now_ms);
            }
        }
        assert_true(wands[0].opponent.id == 2 && wands[1].opponent.id == 1);
        for (uint32_t i = 2; i < WANDS; i++) {
            assert_int_equal(pairing_role(&wands[i]), ROLE_RELAY);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hex_explodes_at_ten_seconds_across_the_wrap),
        cmocka_unit_test(exactly_eight_sequences_are_spells),
        cmocka_unit_test(a_pose_needs_150_ms_and_a_clear_lead),
        cmocka_unit_test(every_flipped_bit_is_noticed),
        cmocka_unit_test(wands_agree_whatever_the_network_does),
        cmocka_unit_test(the_two_lowest_ids_pair_in_any_order_of_arrival),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
