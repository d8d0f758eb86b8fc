/* Chill Adventure's level and sprite files: what is a mistake, and what is none. */
#include "support/program.h"

#include "chill/game/play.h"

#include <string.h>

static char *shipped(const char *name) {
    g_autofree char *path = g_strconcat(SOURCE_FOLDER "/assets/", name, NULL);
    char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

static GString *changed(const char *name, const char *old, const char *new, guint most) {
    g_autofree char *text = shipped(name);
    GString *result = g_string_new(text);
    assert_true(g_string_replace(result, old, new, most) > 0);
    return result;
}

static void assert_mistake(const mistake_t *mistake, const char *expected) {
    g_autofree char *told =
        g_strdup_printf("%u:%u: %s", mistake->line, mistake->column, mistake->text);
    assert_string_equal(told, expected);
}

static void how_a_file_was_saved_is_no_mistake(void **state) {
    (void)state;
    const char *const changes[][2] = {
        {"\n", "\r\n"},      {"\n", "\r"},         {"\n", " \t \n"}, {"\n", "\n\n \r\n"},
        {"\n", "\n    "},    {"\n", "\n; a: #\n"}, {".", " "},       {"name", "\xEF\xBB\xBFname"},
        {"name:", "NAME :"}, {"light: day\n", ""}, {"day", "Day"}};
    g_autofree char *text = shipped("levels/winter2.txt");
    level_t plain;
    level_t level;
    mistake_t mistake;
    assert_true(level_read(&plain, text, (uint32_t)strlen(text) - 1, &mistake));
    assert_string_equal(plain.name, "Over the bridge");
    assert_memory_equal(((int32_t[]){plain.width, plain.height, plain.exit.x, plain.exit.y}),
                        ((int32_t[]){21, 11, 18, 8}), 4 * sizeof(int32_t));
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autoptr(GString) variant = changed("levels/winter2.txt", changes[i][0], changes[i][1], 0);
        assert_true(level_read(&level, variant->str, (uint32_t)variant->len, &mistake));
        assert_memory_equal(&level, &plain, sizeof level);
    }
}

static void a_mistake_in_a_level_has_its_line_and_column(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {"#.@.", "#.@x", "6:4: 'x' is not one of # T ~ . + @ E o F W"},
        {"\n#.@.", "\r\n\r\n  #.@\xC3\xA9", "7:6: byte 0xC3 is not one of # T ~ . + @ E o F W"},
        {"#.@.", "#.@", "6:21: this row is shorter than the first one's 21"},
        {"#.@.", "#.@..", "6:22: this row is longer than the first one's 21"},
        {"\n##", "\n#", "4:20: a map is 11, 21, 31 or 41 wide, not 20"},
        {"#....o", ";", "14:1: a map has 11, 21, 31 or 41 rows, not 10"},
        {"#.@.", "..@.", "6:1: the map's edge must be #, T or ~"},
        {"+", ".", "9:11: between rooms there must be #, T, ~ or a door, +"},
        {"#.@.", "#.@+", "6:4: a door belongs in the wall between two rooms"},
        {"+.", "+T", "9:11: this door is blocked on one side"},
        {"#.@.", "#.@@", "6:4: this is a second start"},
        {"#.@.", "#.@E", "12:19: this is a second exit"},
        {"@", ".", "4:1: the map has no start, @"},
        {"E", ".", "4:1: the map has no exit, E"},
        {"+", "#", "6:14: no way leads from the start to this o"},
        {"day", "noon", "2:8: the light is day, dusk or night"},
        {"light", "lamp", "2:1: the settings are name and light"},
        {"bridge", "bridge and far away", "1:7: a name has at most 24 letters"},
        {"Over the bridge", "雪雪雪雪雪雪雪雪雪雪雪雪雪雪雪雪雪",
         "1:7: a name has at most 48 bytes"},
        {"name", "\xFF\xFEname", "1:1: this is UTF-16; save it as UTF-8"},
    };
    level_t level;
    mistake_t mistake;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) text = changed("levels/winter2.txt", cases[i][0], cases[i][1], 1);
        assert_false(level_read(&level, text->str, (uint32_t)text->len, &mistake));
        assert_mistake(&mistake, cases[i][2]);
    }
    assert_false(level_read(&level, "", 0, &mistake));
    assert_mistake(&mistake, "1:1: this file has no map");
    g_autoptr(GString) crowded = changed("levels/winter6.txt", ".", "o", 0);
    assert_false(level_read(&level, crowded->str, (uint32_t)crowded->len, &mistake));
    assert_string_equal(mistake.text, "a level holds at most 200 things");
}

static void sprites_are_read_and_their_mistakes_placed(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {"#2c8a6a", "#2c8a6", "2:4: a colour is #rrggbb or #rrggbbaa"},
        {"#2c8a6a", "#2c8g6a", "2:8: 'g' is not a hexadecimal digit"},
        {"wwws", "wwwq", "10:10: 'q' is not among the colours above"},
        {"wwws", "www", "10:15: this row must have 16 pixels"},
        {"....hhhtthhh....", "", "23:1: a sprite has 16 rows"},
    };
    g_autofree char *tree = shipped("sprites/tree.txt");
    sheet_t sheet;
    mistake_t mistake;
    assert_true(sprite_read(&sheet, tree, (uint32_t)strlen(tree), &mistake));
    assert_int_equal(sheet.frames, 1);
    assert_memory_equal(sheet.rgba[0][15][3], "\0\0\0\0\x1e\x3a\x78\x38", 8);
    assert_memory_equal(sheet.rgba[0][15][7], "\x6b\x46\x30\xff", 4);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) text = changed("sprites/tree.txt", cases[i][0], cases[i][1], 1);
        assert_false(sprite_read(&sheet, text->str, (uint32_t)text->len, &mistake));
        assert_mistake(&mistake, cases[i][2]);
    }
}

static void damage(GString *text, GRand *chance) {
    static const char LIKELY[] = ".#T~+@EoFW:; \r\n";
    gssize at = g_rand_int_range(chance, 0, (gint32)text->len);
    gssize size = g_rand_int_range(chance, 0, (gint32)MIN((gssize)text->len - at, 400));
    char letter =
        (char)(g_rand_boolean(chance) ? g_rand_int_range(chance, 0, 256)
                                      : LIKELY[g_rand_int_range(chance, 0, sizeof LIKELY - 1)]);
    switch (g_rand_int_range(chance, 0, 8)) {
    case 0:
        g_string_erase(text, at, size);
        break;
    case 1:
        g_string_insert_len(text, at, text->str + at, size);
        break;
    case 2:
        g_string_insert_c(text, at, letter);
        break;
    default:
        text->str[at] = letter;
    }
}

static void assert_is_inside(const mistake_t *mistake, const GString *text) {
    uint32_t line = 1;
    uint32_t length = 0;
    for (const char *at = text->str; at < text->str + text->len && line <= mistake->line; at++) {
        bool ends = *at == '\n' || (*at == '\r' && at[1] != '\n');
        length += line == mistake->line && !ends;
        line += ends;
    }
    assert_in_range(mistake->line, 1, line);
    assert_in_range(mistake->column, 1, length + 1);
    assert_true(mistake->text[0] != '\0');
}

static void damaged_files_are_played_or_refused_at_a_place(void **state) {
    (void)state;
    const char *const names[] = {"levels/winter1.txt", "levels/winter6.txt", "sprites/coin.txt"};
    g_autoptr(GRand) chance = g_rand_new_with_seed(7);
    int played = 0;
    for (int round = 0; round < 15000; round++) {
        g_autofree char *sound = shipped(names[round % 3]);
        g_autoptr(GString) text = g_string_new(sound);
        for (int count = g_rand_int_range(chance, 1, 4); count > 0; count--) {
            damage(text, chance);
        }
        /* With nothing after it, for the sanitizer to see a read past its end. */
        g_autofree char *exact = g_memdup2(text->str, text->len);
        level_t level;
        sheet_t sheet;
        mistake_t mistake = {0};
        if (round % 3 == 2 ? !sprite_read(&sheet, exact, (uint32_t)text->len, &mistake)
                           : !level_read(&level, exact, (uint32_t)text->len, &mistake)) {
            assert_is_inside(&mistake, text);
        } else if (round % 3 != 2) {
            play_t play;
            play_begin(&play, &level);
            for (int tick = 0; tick < 60; tick++) {
                play_tick(&play, play_middle_of(level.exit));
            }
            assert_false(level_blocks(level_tile(&level, play_tile_of(play.bodies[PLAYER].at))));
            played++;
        }
    }
    assert_in_range(played, 100, 5000);
}

#define OWN_GAME                                                                                   \
    "board = device { kind = 'puckboard' }\n"                                                      \
    "game = device { name = 'game', kind = 'adventure', files = 'mine' }\n"                        \
    "link.uart:connect(game, board)\n"

static void a_folder_of_ones_own_takes_the_levels_place(void **state) {
    (void)state;
    shell(0,
          "mkdir mine && for i in 1 2; do sed 's/name:.*/name: 100%%s Снежная дорога/; s/$/\\r/' "
          "'" SOURCE_FOLDER "/assets/levels/winter1.txt' >mine/level$i.txt; done");
    put_file("own.lua",
             OWN_GAME "test('own', function() board:choose(game, 'Play')\n"
                      "  expect(game.screen.text:match '^1/2\\n100%%s Снежная дорога\\n')\n"
                      "  board:play_level(game) board:play_level(game)\n"
                      "  expect(game.screen.text:match '12 of 12 coins') end)\n");
    shell(0, "hexbench test own.lua");
    shell(0, "sed -i 's/@/?/' mine/level2.txt && head -c 40000 /dev/zero >mine/level3.txt");
    put_file("own.lua", OWN_GAME "play(function() wait '1s' print(game.screen.text) end)\n");
    const char *output = shell(0, "hexbench run own.lua --headless --for 2s");
    assert_holds(output, "game: level2.txt:9:3: '?' is not one of");
    assert_holds(output, "game: level3.txt: a file has at most 32768 bytes");
    assert_holds(output, "level2.txt, line 9, column 3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(how_a_file_was_saved_is_no_mistake),
        cmocka_unit_test(a_mistake_in_a_level_has_its_line_and_column),
        cmocka_unit_test(sprites_are_read_and_their_mistakes_placed),
        cmocka_unit_test(damaged_files_are_played_or_refused_at_a_place),
        cmocka_unit_test(a_folder_of_ones_own_takes_the_levels_place),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
