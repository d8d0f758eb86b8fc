/* Chill Adventure's rules: walking, enemies, noise, the menu and the generator. */
#include "support/program.h"

#include "chill/game/generator.h"
#include "chill/game/menu.h"
#include "chill/game/noise.h"
#include "chill/game/route.h"

#include <stdlib.h>
#include <string.h>

static const char MAP[] = "#####################\n"
                          "#...#.....#........F#\n"
                          "#.@.#.....#.........#\n"
                          "#...~.....#.........#\n"
                          "#.o.......+.........#\n"
                          "#...T.....#.........#\n"
                          "#...#.....#.........#\n"
                          "#...#.....#.........#\n"
                          "#...#.....#.........#\n"
                          "#...#.....#E........#\n"
                          "#####################\n";

static level_t level;
static play_t play;

static int begin(void **state) {
    (void)state;
    mistake_t mistake;
    assert_true(level_read(&level, MAP, sizeof MAP - 1, &mistake));
    play_begin(&play, &level);
    return 0;
}

/* Until something in `ends` happens. Returns all that did. */
static unsigned walk(spot_t goal, int ticks, unsigned ends) {
    unsigned got = 0;
    for (; ticks > 0 && (got & ends) == 0; ticks--) {
        spot_t before = play.bodies[PLAYER].at;
        got |= play_tick(&play, goal);
        assert_true((got & GOT_THROUGH_DOOR) != 0 ||
                    play_is_near(before, play.bodies[PLAYER].at, PLAYER_SPEED + 1));
    }
    return got;
}

static unsigned walk_to(int32_t x, int32_t y) {
    return walk(play_middle_of((spot_t){x, y}), 400, GOT_THROUGH_DOOR | GOT_CAUGHT | GOT_OUT);
}

static void assert_player_is_on(int32_t x, int32_t y) {
    assert_int_equal(play_tile_of(play.bodies[PLAYER].at).x, x);
    assert_int_equal(play_tile_of(play.bodies[PLAYER].at).y, y);
}

static void walls_water_and_trees_block_and_a_gap_is_slipped_into(void **state) {
    (void)state;
    for (int32_t y = 2; y <= 5; y += y == 3 ? 2 : 1) {
        walk_to(1, y);
        walk_to(8, y);
        assert_player_is_on(3, y);
    }
    const int32_t grazing = 4 * TILE_UNITS + 10;
    walk((spot_t){TILE_UNITS * 2, grazing}, 100, 0);
    walk((spot_t){TILE_UNITS * 8 + 128, grazing}, 200, 0);
    assert_player_is_on(8, 4);
}

static void a_coin_counts_once_and_a_door_leads_on_and_back(void **state) {
    (void)state;
    assert_int_equal(walk_to(2, 4), GOT_COIN);
    assert_int_equal(play.coins, 1);
    assert_int_equal(walk_to(10, 4), GOT_THROUGH_DOOR);
    assert_player_is_on(11, 4);
    assert_int_equal(play_corner(&play).x, ROOM_STRIDE * TILE_UNITS);
    assert_int_equal(walk_to(10, 4), GOT_THROUGH_DOOR);
    assert_player_is_on(9, 4);
    assert_int_equal(walk_to(10, 4), GOT_THROUGH_DOOR);
    assert_int_equal(walk_to(11, 9), GOT_OUT);
}

static void a_follower_waits_for_its_room_and_then_catches(void **state) {
    (void)state;
    const body_t *fox = &play.bodies[play.count - 1];
    walk_to(2, 4);
    assert_true(play_is_near(fox->at, fox->home, 1));
    walk_to(10, 4);
    assert_int_equal(walk(play.bodies[PLAYER].at, 300, GOT_CAUGHT), 0);
    assert_int_equal(walk_to(11, 4), GOT_CAUGHT);
}

static void a_wanderer_roams_round_its_home_whatever_the_player_does(void **state) {
    (void)state;
    level.tiles[5][15] = TILE_WANDERER;
    level.tiles[1][19] = TILE_SNOW;
    level.tiles[2][2] = TILE_SNOW;
    level.tiles[1][11] = TILE_START;
    play_begin(&play, &level);
    play_t other = play;
    const int32_t wisp = play.count - 1;
    g_autoptr(GHashTable) tiles = g_hash_table_new(NULL, NULL);
    for (int tick = 0; tick < 4000; tick++) {
        play_tick(&play, play.bodies[PLAYER].at);
        play_tick(&other, play_middle_of((spot_t){19, 1}));
        assert_true(play_is_near(play.bodies[wisp].at, other.bodies[wisp].at, 1));
        spot_t tile = play_tile_of(play.bodies[wisp].at);
        assert_true(abs(tile.x - 15) <= 4 && abs(tile.y - 5) <= 4);
        g_hash_table_add(tiles, &level.tiles[tile.y][tile.x]);
    }
    assert_in_range(g_hash_table_size(tiles), 15, 60);
}

static void perlin_noise_is_smooth_bounded_and_zero_on_the_lattice(void **state) {
    (void)state;
    int32_t least = 0;
    int32_t most = 0;
    for (uint32_t x = 0; x < 200 * NOISE_ONE; x++) {
        int32_t value = noise_perlin(x, x / 3);
        assert_true(abs(noise_perlin(x + 1, x / 3) - value) <= 6);
        assert_true(abs(noise_perlin(x, x / 3 + 1) - value) <= 6);
        assert_true(x % (3 * NOISE_ONE) != 0 || value == 0);
        least = MIN(least, value);
        most = MAX(most, value);
    }
    assert_in_range(most, NOISE_ONE / 2, NOISE_ONE);
    assert_in_range(-least, NOISE_ONE / 2, NOISE_ONE);
}

static int ticks_until_pressed(menu_t *menu, int32_t button) {
    for (int ticks = 1; ticks <= 200; ticks++) {
        if (menu_tick(menu, menu_box(menu, button).middle) == button) {
            return ticks;
        }
    }
    return 0;
}

static void a_button_is_pressed_by_coming_to_rest_on_it(void **state) {
    (void)state;
    menu_t menu;
    menu_begin(&menu, 99);
    assert_int_equal(menu.count, MENU_LEVELS + 9);
    assert_int_equal(ticks_until_pressed(&menu, MENU_LEFT), 0);
    menu_tick(&menu, (spot_t){0, 0});
    for (int32_t button = 0; button < menu.count; button++) {
        assert_int_equal(ticks_until_pressed(&menu, button), MENU_DWELL_TICKS + 1);
    }
}

/* With no more than a puck can do: marking points of the room on the screen. */
static void assert_can_be_finished(void) {
    route_t route;
    unsigned got = 0;
    assert_true(route_find(&level, &route));
    play_begin(&play, &level);
    for (int32_t leg = 0; leg < route.count; leg++) {
        spot_t corner = play_corner(&play);
        assert_in_range(route.goals[leg].x - corner.x, 128, ROOM_SIDE * TILE_UNITS - 128);
        assert_in_range(route.goals[leg].y - corner.y, 128, ROOM_SIDE * TILE_UNITS - 128);
        got = walk(route.goals[leg], ROUTE_LEG_TICKS, GOT_THROUGH_DOOR | GOT_OUT);
        assert_false(got & GOT_CAUGHT);
    }
    assert_true(got & GOT_OUT);
}

static void every_generated_level_differs_has_enemies_and_can_be_finished(void **state) {
    (void)state;
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (uint32_t seed = 0; seed < 1000; seed++) {
        generator_make(&level, seed);
        assert_true(g_hash_table_add(seen, g_bytes_new(level.tiles, sizeof level.tiles)));
        assert_non_null(memchr(level.tiles, TILE_WANDERER, sizeof level.tiles));
        assert_can_be_finished();
        assert_true(play.all_coins >= 4);
    }
}

static void no_route_is_claimed_past_a_fox_in_a_corridor(void **state) {
    (void)state;
    route_t route;
    for (int y = 5; y <= 9; y++) {
        level.tiles[y][12] = TILE_WALL;
    }
    level.tiles[4][12] = TILE_WALL;
    level.tiles[3][11] = TILE_WALL;
    assert_can_be_finished();
    level.tiles[7][11] = TILE_FOLLOWER;
    assert_false(route_find(&level, &route));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(walls_water_and_trees_block_and_a_gap_is_slipped_into, begin),
        cmocka_unit_test_setup(a_coin_counts_once_and_a_door_leads_on_and_back, begin),
        cmocka_unit_test_setup(a_follower_waits_for_its_room_and_then_catches, begin),
        cmocka_unit_test_setup(a_wanderer_roams_round_its_home_whatever_the_player_does, begin),
        cmocka_unit_test_setup(no_route_is_claimed_past_a_fox_in_a_corridor, begin),
        cmocka_unit_test(perlin_noise_is_smooth_bounded_and_zero_on_the_lattice),
        cmocka_unit_test(a_button_is_pressed_by_coming_to_rest_on_it),
        cmocka_unit_test(every_generated_level_differs_has_enemies_and_can_be_finished),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
