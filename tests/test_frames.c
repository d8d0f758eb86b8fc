/* Two ends of a serial line that damages bytes, by seed. */
#include "support/program.h"

#include "wire/frames.h"
#include "world/draw.h"

typedef struct {
    frames_t frames;
    GByteArray *line; /* on its way to the other end */
    uint64_t key, written, read;
} end_t;

static GRand *chance;
static int one_in;
static uint64_t damaged;

static void put(void *context, uint8_t byte) {
    uint8_t twice[] = {byte, byte};
    guint count = 1;
    if (one_in > 0 && g_rand_int_range(chance, 0, one_in) == 0) {
        damaged++;
        count = (guint)g_rand_int_range(chance, 0, 3);
        twice[0] ^= (uint8_t)((count == 1) << g_rand_int_range(chance, 0, 8));
    }
    g_byte_array_append(((end_t *)context)->line, twice, count);
}

/* Mostly the bytes that framing and checks find hardest. */
static uint8_t byte_at(uint64_t key, uint64_t offset) {
    uint64_t bits = draw(key, offset);
    return (const uint8_t[]){0, 0, 0xFF, 0xC0, 0xDB, 0xDC, (uint8_t)(bits >> 8), 1}[bits % 8];
}

static void act(end_t *end, end_t *other) {
    for (int left = g_rand_int_range(chance, 0, 70);
         left > 0 && frames_write(&end->frames, byte_at(end->key, end->written)); left--) {
        end->written++;
    }
    frames_flush(&end->frames);
    guint heard = (guint)g_rand_int_range(chance, 0, 3000);
    heard = MIN(heard, other->line->len);
    for (guint i = 0; i < heard; i++) {
        frames_hear(&end->frames, other->line->data[i]);
    }
    g_byte_array_remove_range(other->line, 0, heard);
    for (int left = g_rand_int_range(chance, 0, 150); left > 0 && frames_has_more(&end->frames);
         left--) {
        assert_int_equal(frames_take(&end->frames), byte_at(other->key, end->read++));
    }
}

static void exchange(uint32_t seed, int rounds) {
    chance = g_rand_new_with_seed(seed);
    end_t ends[2];
    for (uint64_t i = 0; i < 2; i++) {
        ends[i] = (end_t){{.put = put, .context = &ends[i]}, g_byte_array_new(), seed + i, 0, 0};
        frames_open(&ends[i].frames);
    }
    for (int round = 0; round < rounds; round++) {
        uint64_t read = ends[0].read + ends[1].read;
        act(&ends[0], &ends[1]);
        act(&ends[1], &ends[0]);
        if (one_in > 0 && ends[0].read + ends[1].read == read) {
            frames_repeat(&ends[0].frames);
        }
    }
    for (int i = 0; i < 2; i++) {
        assert_true(ends[i].read > (uint64_t)rounds * 5);
        g_byte_array_unref(ends[i].line);
    }
    g_rand_free(chance);
}

static void a_sound_line_needs_no_clock(void **state) {
    (void)state;
    exchange(1, 5000);
}

static void whatever_is_damaged_each_byte_arrives_once_and_in_order(void **state) {
    (void)state;
    const int rates[] = {1000, 200, 100};
    for (uint32_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        one_in = rates[i];
        exchange(i, 20000);
    }
    assert_true(damaged > 50000);
}

static bool is_accepted(const GByteArray *line) {
    frames_t frames = {0};
    bool accepted = false;
    for (guint i = 0; i < line->len; i++) {
        frame_kind_t kind = frames_hear(&frames, line->data[i]);
        accepted |= kind != FRAME_NONE && kind != FRAME_DAMAGED;
    }
    return accepted;
}

/* Enough frames that each byte of the check takes each value. */
static void no_frame_with_a_byte_lost_or_doubled_is_accepted(void **state) {
    (void)state;
    one_in = 0;
    for (uint64_t seed = 0; seed < 4000; seed++) {
        end_t end = {{.put = put, .context = &end}, g_byte_array_new(), 0, 0, 0};
        for (uint64_t i = 0; i <= seed % 9; i++) {
            frames_write(&end.frames, (uint8_t)draw(seed, i));
        }
        frames_flush(&end.frames);
        assert_true(is_accepted(end.line));
        for (guint at = 0; at + 1 < end.line->len; at++) {
            g_autoptr(GByteArray) spoiled =
                g_byte_array_append(g_byte_array_new(), end.line->data, at + 1);
            g_byte_array_append(spoiled, end.line->data + at, end.line->len - at);
            assert_false(is_accepted(spoiled));
            assert_false(is_accepted(g_byte_array_remove_range(spoiled, at, 2)));
        }
        g_byte_array_unref(end.line);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_line_needs_no_clock),
        cmocka_unit_test(whatever_is_damaged_each_byte_arrives_once_and_in_order),
        cmocka_unit_test(no_frame_with_a_byte_lost_or_doubled_is_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
