/* Seeded properties of the small structures that everything stands on. */
#include "support/program.h"

#include "base/duration.h"
#include "base/text.h"
#include "links/inbox.h"
#include "links/nearby.h"

enum {
    ALARMS = 200
};

typedef struct {
    uint64_t time_us, order; /* order 0: not set */
} wanted_t;

static size_t search_first(const wanted_t *wanted) {
    size_t first = ALARMS;
    for (size_t i = 0; i < ALARMS; i++) {
        if (wanted[i].order != 0 && (first == ALARMS || wanted[i].time_us < wanted[first].time_us ||
                                     (wanted[i].time_us == wanted[first].time_us &&
                                      wanted[i].order < wanted[first].order))) {
            first = i;
        }
    }
    return first;
}

static void set_alarm(agenda_t *agenda, alarm_t *alarm, uint64_t time_us, rank_t rank) {
    if (rank == RANK_MODEL) {
        agenda_set_turn(agenda, alarm, time_us);
    } else {
        agenda_set(agenda, alarm, time_us, rank);
    }
}

static void ring_of_turns(alarm_t *alarm) {
    (void)alarm;
}

/* As the world takes them: by the short way if `tries_turn`, and else or then by the long one. */
static const alarm_t *take_next(agenda_t *agenda, bool tries_turn, uint64_t limit_us) {
    agenda_entry_t entry;
    const alarm_t *turn =
        tries_turn ? agenda_take_turn(agenda, limit_us, ring_of_turns, &entry.time_us) : NULL;
    if (turn != NULL) {
        assert_true(turn->ring == ring_of_turns);
        return turn;
    }
    return agenda_take(agenda, limit_us, NULL, &entry) ? entry.alarm : NULL;
}

static void check_order(uint64_t seed, unsigned most_bits) {
    agenda_t agenda;
    agenda_init(&agenda);
    alarm_t alarms[ALARMS] = {0};
    wanted_t wanted[ALARMS] = {0};
    uint64_t now_us = 0;
    for (uint64_t step = 1; step < 6000; step++) {
        uint64_t bits = draw(seed, step);
        size_t which = bits % ALARMS;
        uint64_t action = (bits >> 8) % 10;
        uint64_t span_us = draw(bits, 0) % (UINT64_C(2) << (bits >> 16) % most_bits);
        if (action < 6) {
            rank_t rank = action == 0 ? (rank_t)((bits >> 32) % 2) : RANK_MODEL;
            alarms[which].ring = which % 8 != 0 ? ring_of_turns : NULL;
            wanted[which].time_us = now_us + (action < 4 ? span_us : 40);
            wanted[which].order = (uint64_t)rank << 32 | step;
            set_alarm(&agenda, &alarms[which], wanted[which].time_us, rank);
        } else if (action == 6) {
            alarm_cancel(&alarms[which]);
            wanted[which].order = 0;
        } else {
            size_t first = search_first(wanted);
            uint64_t first_us = first != ALARMS ? wanted[first].time_us : NO_ALARM_US;
            uint64_t limit_us =
                action == 7 ? now_us + span_us : MIN(first_us, now_us + (UINT64_C(1) << 50)) + 1;
            assert_true(agenda_next_us(&agenda) <= first_us);
            assert_ptr_equal(take_next(&agenda, action != 8, limit_us),
                             first_us < limit_us ? &alarms[first] : NULL);
            now_us = MIN(first_us, limit_us);
            if (first_us < limit_us) {
                wanted[first].order = 0;
            }
        }
    }
    assert_non_null(agenda.wheel);
    agenda_clear(&agenda);
}

/* From spans in which many times are equal, to those beyond the wheel. */
static void alarms_ring_in_the_order_of_a_plain_search(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 92; seed++) {
        check_order(seed, 5 + (unsigned)seed / 2);
    }
}

static void alarms_that_are_set_again_and_again_take_no_more_room(void **state) {
    (void)state;
    agenda_t agenda;
    agenda_init(&agenda);
    alarm_t alarms[ALARMS] = {0};
    for (uint64_t i = 0; i < 200000; i++) {
        agenda_set_turn(&agenda, &alarms[3 + i % 40], DURATION_MAX_US + i);
        agenda_set(&agenda, &alarms[2], DURATION_MAX_US + i, RANK_MODEL);
        agenda_set_turn(&agenda, &alarms[43 + i % (ALARMS - 43)], draw(0, i) % DURATION_MAX_US);
    }
    assert_non_null(agenda.wheel);
    assert_true(agenda.lane.mask + agenda.heap_capacity + wheel_capacity(agenda.wheel) <
                (size_t)10 * ALARMS);
    agenda_clear(&agenda);
}

static void an_inbox_gives_the_earliest_packet_and_keeps_ties_in_order(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 30; seed++) {
        world_t *world = world_new(seed);
        inbox_t inbox;
        inbox_init(&inbox, world);
        packet_t *packets[ALARMS] = {0};
        wanted_t wanted[ALARMS] = {0};
        for (uint64_t step = 1; step < 3000; step++) {
            uint64_t bits = draw(seed, step);
            size_t which = bits % ALARMS;
            size_t first = search_first(wanted);
            assert_int_equal(inbox_first_us(&inbox),
                             first != ALARMS ? wanted[first].time_us : INBOX_EMPTY_US);
            if ((bits >> 8) % 100 < 35 + seed && wanted[which].order == 0) {
                wanted[which] = (wanted_t){step / 4 + (bits >> 16) % 8, step};
                packets[which] = world_alloc(world, sizeof(packet_t));
                packets[which]->number = (uint32_t)which;
                inbox_put(&inbox, world, packets[which], wanted[which].time_us);
            } else if (first != ALARMS && (bits >> 24) % 8 == 0) {
                wanted[inbox_remove(&inbox, (uint32_t)(bits >> 32) % inbox.count)->number].order =
                    0;
            } else if (first != ALARMS) {
                assert_ptr_equal(inbox_take(&inbox), packets[first]);
                wanted[first].order = 0;
            }
        }
        world_free(world);
    }
}

/* Each of the 256 ways in which four receivers can fare, lost or not and early or late, must be as
 * likely as any other. */
static void what_befalls_one_receiver_tells_nothing_of_the_next(void **state) {
    (void)state;
    enum {
        RECEIVERS = 4,
        WAYS = 256,
        EACH = 200
    };
    for (uint64_t seed = 0; seed < 20; seed++) {
        uint32_t seen[WAYS] = {0};
        for (uint64_t number = 0; number < (uint64_t)WAYS * EACH; number++) {
            uint64_t way = 0;
            for (uint64_t to = 1; to <= RECEIVERS; to++) {
                uint64_t bits = draw_pair(draw(draw_key(seed, DRAW_RADIO, 0), number),
                                          draw_key(seed, DRAW_RADIO, to));
                way = way << 2 | (uint64_t)draw_happens(bits, chance_of(0.5)) << 1 |
                      draw_below(bits, 2);
            }
            seen[way]++;
        }
        uint32_t squares = 0;
        for (size_t way = 0; way < WAYS; way++) {
            squares += (seen[way] - EACH) * (seen[way] - EACH);
        }
        /* Chi-squared, within four standard deviations. */
        assert_in_range(squares / EACH, 165, 345);
    }
}

static void check_nearby(const world_t *world, nearby_t *nearby, const device_t *centre,
                         double range_m) {
    const GPtrArray *found = nearby_find(nearby, centre, range_m);
    guint count = 0;
    for (guint i = 0; i < world->devices->len; i++) {
        const device_t *other = world_device(world, i);
        if (other != centre && distance_squared(other, centre) <= range_m * range_m) {
            assert_true(count < found->len && found->pdata[count++] == other);
        }
    }
    assert_int_equal(count, found->len);
}

static void those_nearby_are_those_in_range_while_devices_come_and_move(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 40; seed++) {
        world_t *world = world_new(seed);
        nearby_t *nearby = nearby_new(world);
        for (uint32_t step = 0; step < 400; step++) {
            uint64_t bits = draw(seed, step);
            place_t place = {(double)(bits % 41) / 2 - 10, (double)((bits >> 8) % 21) - 10, 0};
            device_t *device = NULL;
            if (step % 3 == 0) {
                device = device_add(world, &(device_desc_t){.name = "d",
                                                            .id = step + 1,
                                                            .board = BOARDS,
                                                            .place = place,
                                                            .loop_time_us = 1});
            } else {
                device = world_device(world, (uint32_t)(bits >> 16) % world->devices->len);
                device_move(device, place);
            }
            nearby_follow(nearby, device);
            check_nearby(world, nearby,
                         world_device(world, (uint32_t)(bits >> 40) % world->devices->len),
                         (double)(seed % 8));
        }
        nearby_free(nearby);
        world_free(world);
    }
}

static void times_are_read_as_people_write_them(void **state) {
    (void)state;
    const struct {
        const char *text;
        uint64_t us;
    } cases[] = {{"250us", 250}, {" 1.5 S ", 1500000}, {"2min 30s", 150000000},
                 {".5ms", 500},  {"1h", 3600000000},   {"7\u00b5s", 7},
                 {"0s", 0},      {"1e-05s", 10}};
    uint64_t us = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_true(duration_parse(cases[i].text, &us, NULL));
        assert_int_equal(us, cases[i].us);
    }
    const char *wrong[] = {"", "5", "-1s", "s", "1,5s", "1001d", "infs", "1s 5", "1sec"};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
        assert_false(duration_parse(wrong[i], &us, NULL));
    }
}

static void a_time_that_was_written_reads_the_same(void **state) {
    (void)state;
    for (uint64_t i = 0; i < 20000; i++) {
        uint64_t written = draw(1, i) % DURATION_MAX_US >> i % 47;
        uint64_t read = 0;
        assert_true(duration_parse(duration_format(written).text, &read, NULL));
        assert_int_equal(read, written);
    }
}

static void any_bytes_become_harmless_text(void **state) {
    (void)state;
    for (uint64_t i = 0; i < 20000; i++) {
        uint64_t bytes = draw(2, i);
        g_autoptr(GString) text = g_string_new(NULL);
        text_append_line(text, (const char *)&bytes, sizeof bytes);
        assert_true(g_utf8_validate(text->str, (gssize)text->len, NULL));
        for (const char *at = text->str; *at != '\0'; at = g_utf8_next_char(at)) {
            assert_true(*at == '\t' || !g_unichar_iscntrl(g_utf8_get_char(at)));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(alarms_ring_in_the_order_of_a_plain_search),
        cmocka_unit_test(alarms_that_are_set_again_and_again_take_no_more_room),
        cmocka_unit_test(an_inbox_gives_the_earliest_packet_and_keeps_ties_in_order),
        cmocka_unit_test(what_befalls_one_receiver_tells_nothing_of_the_next),
        cmocka_unit_test(those_nearby_are_those_in_range_while_devices_come_and_move),
        cmocka_unit_test(times_are_read_as_people_write_them),
        cmocka_unit_test(a_time_that_was_written_reads_the_same),
        cmocka_unit_test(any_bytes_become_harmless_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
