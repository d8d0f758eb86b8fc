#include "level.h"

#include <string.h>

#define THINGS "@EoFW"
#define SYMBOLS ".#T~+" THINGS

const char *const LIGHT_NAMES[LIGHT_COUNT] = {"day", "dusk", "night"};
const spot_t SIDES[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

typedef struct {
    level_t *level;
    mistake_t *mistake;
    piece_t rows[LEVEL_LARGEST_SIDE];
    int things;
} reading_t;

char level_tile(const level_t *level, spot_t tile) {
    if (tile.x < 0 || tile.y < 0 || tile.x >= level->width || tile.y >= level->height) {
        return TILE_WALL;
    }
    return level->tiles[tile.y][tile.x];
}

bool level_blocks(char tile) {
    return tile == TILE_WALL || tile == TILE_TREE || tile == TILE_WATER;
}

void level_count_steps(const level_t *level, spot_t from, steps_t *steps) {
    spot_t queue[LEVEL_LARGEST_SIDE * LEVEL_LARGEST_SIDE];
    memset(steps, 0xFF, sizeof *steps);
    steps->to[from.y][from.x] = 0;
    queue[0] = from;
    for (int first = 0, count = 1; first < count; first++) {
        spot_t at = queue[first];
        for (int side = 0; side < 4; side++) {
            spot_t next = {at.x + SIDES[side].x, at.y + SIDES[side].y};
            if (!level_blocks(level_tile(level, next)) &&
                steps->to[next.y][next.x] == LEVEL_NO_WAY) {
                steps->to[next.y][next.x] = (uint16_t)(steps->to[at.y][at.x] + 1);
                queue[count++] = next;
            }
        }
    }
}

static bool is_among(char symbol, const char *symbols) {
    return symbol != '\0' && strchr(symbols, symbol) != NULL;
}

static bool read_name(reading_t *reading, const piece_t *name) {
    int letters = 0;
    for (uint32_t i = 0; i < name->size; i++) {
        letters += (name->text[i] & 0xC0) != 0x80; /* of UTF-8 */
    }
    if (letters > LEVEL_NAME_LETTERS) {
        return lines_blame(reading->mistake, name, 0, "a name has at most %d letters",
                           LEVEL_NAME_LETTERS);
    }
    if (name->size > LEVEL_NAME_BYTES) {
        return lines_blame(reading->mistake, name, 0, "a name has at most %d bytes",
                           LEVEL_NAME_BYTES);
    }
    memcpy(reading->level->name, name->text, name->size);
    reading->level->name[name->size] = '\0';
    return true;
}

static bool read_setting(reading_t *reading, const piece_t *key, const piece_t *value) {
    level_t *level = reading->level;
    if (lines_match(key, "name")) {
        return read_name(reading, value);
    }
    if (!lines_match(key, "light")) {
        return lines_blame(reading->mistake, key, 0, "the settings are name and light", 0);
    }
    for (level->light = LIGHT_DAY; level->light < LIGHT_COUNT; level->light++) {
        if (lines_match(value, LIGHT_NAMES[level->light])) {
            return true;
        }
    }
    return lines_blame(reading->mistake, value, 0, "the light is day, dusk or night", 0);
}

static bool is_whole_rooms(uint32_t side) {
    return side >= ROOM_SIDE && side <= LEVEL_LARGEST_SIDE && side % ROOM_STRIDE == 1;
}

static bool read_row(reading_t *reading, const piece_t *row) {
    level_t *level = reading->level;
    mistake_t *mistake = reading->mistake;
    for (uint32_t x = 0; x < row->size; x++) {
        if (!is_among(row->text[x], " " SYMBOLS)) {
            return lines_blame_symbol(mistake, row, x, "one of # T ~ . + @ E o F W");
        }
    }
    if (level->height == 0 && !is_whole_rooms(row->size)) {
        return lines_blame(mistake, row, row->size - 1, "a map is 11, 21, 31 or 41 wide, not %d",
                           (int)row->size);
    }
    uint32_t width = level->height == 0 ? row->size : (uint32_t)level->width;
    if (row->size != width) {
        return lines_blame(mistake, row, row->size < width ? row->size : width,
                           row->size < width ? "this row is shorter than the first one's %d"
                                             : "this row is longer than the first one's %d",
                           (int)width);
    }
    if (level->height == LEVEL_LARGEST_SIDE) {
        return lines_blame(mistake, row, 0, "a map has at most %d rows", LEVEL_LARGEST_SIDE);
    }
    for (uint32_t x = 0; x < width; x++) {
        level->tiles[level->height][x] = (char)(row->text[x] == ' ' ? TILE_SNOW : row->text[x]);
    }
    level->width = (int32_t)width;
    reading->rows[level->height++] = *row;
    return true;
}

/* What is wrong with the tile where it is, or NULL. */
static const char *judge_place(const level_t *level, spot_t at) {
    char tile = level_tile(level, at);
    spot_t across = {at.x % ROOM_STRIDE == 0, at.y % ROOM_STRIDE == 0};
    if (level_blocks(tile)) {
        return NULL;
    }
    if (at.x == 0 || at.y == 0 || at.x == level->width - 1 || at.y == level->height - 1) {
        return "the map's edge must be #, T or ~";
    }
    if (tile != TILE_DOOR) {
        return across.x + across.y > 0 ? "between rooms there must be #, T, ~ or a door, +" : NULL;
    }
    if (across.x + across.y != 1) {
        return "a door belongs in the wall between two rooms";
    }
    bool is_blocked = level_blocks(level_tile(level, (spot_t){at.x - across.x, at.y - across.y})) ||
                      level_blocks(level_tile(level, (spot_t){at.x + across.x, at.y + across.y}));
    return is_blocked ? "this door is blocked on one side" : NULL;
}

static const char *note_thing(reading_t *reading, spot_t at) {
    level_t *level = reading->level;
    char tile = level_tile(level, at);
    if (tile == TILE_START || tile == TILE_EXIT) {
        spot_t *only = tile == TILE_START ? &level->start : &level->exit;
        if (only->x != 0) {
            return tile == TILE_START ? "this is a second start" : "this is a second exit";
        }
        *only = at;
    }
    reading->things += is_among(tile, THINGS);
    return reading->things > LEVEL_MOST_THINGS ? "a level holds at most %d things" : NULL;
}

static bool check_tiles(reading_t *reading) {
    const level_t *level = reading->level;
    for (spot_t at = {0, 0}; at.y < level->height; at.y++) {
        for (at.x = 0; at.x < level->width; at.x++) {
            const char *wrong = judge_place(level, at);
            wrong = wrong != NULL ? wrong : note_thing(reading, at);
            if (wrong != NULL) {
                return lines_blame(reading->mistake, &reading->rows[at.y], (uint32_t)at.x, wrong,
                                   LEVEL_MOST_THINGS);
            }
        }
    }
    return (level->start.x != 0 && level->exit.x != 0) ||
           lines_blame(reading->mistake, reading->rows, 0,
                       level->start.x == 0 ? "the map has no start, @" : "the map has no exit, E",
                       0);
}

static bool check_ways(reading_t *reading) {
    const level_t *level = reading->level;
    steps_t steps;
    level_count_steps(level, level->start, &steps);
    for (spot_t at = {0, 0}; at.y < level->height; at.y++) {
        for (at.x = 0; at.x < level->width; at.x++) {
            char tile = level_tile(level, at);
            if ((tile == TILE_EXIT || tile == TILE_COIN) && steps.to[at.y][at.x] == LEVEL_NO_WAY) {
                return lines_blame(reading->mistake, &reading->rows[at.y], (uint32_t)at.x,
                                   "no way leads from the start to this %c", tile);
            }
        }
    }
    return true;
}

bool level_read(level_t *level, const char *text, uint32_t size, mistake_t *mistake) {
    reading_t reading = {.level = level, .mistake = mistake};
    lines_t lines;
    memset(level, 0, sizeof *level);
    if (!lines_begin(&lines, text, size, mistake)) {
        return false;
    }
    for (piece_t line, key, value; lines_next(&lines, &line);) {
        bool is_setting = !level_blocks(line.text[0]) && lines_split(&line, &key, &value);
        if (!(is_setting ? read_setting(&reading, &key, &value) : read_row(&reading, &line))) {
            return false;
        }
    }
    if (level->height == 0) {
        *mistake = (mistake_t){1, 1, "this file has no map"};
        return false;
    }
    if (!is_whole_rooms((uint32_t)level->height)) {
        return lines_blame(mistake, &reading.rows[level->height - 1], 0,
                           "a map has 11, 21, 31 or 41 rows, not %d", level->height);
    }
    return check_tiles(&reading) && check_ways(&reading);
}
