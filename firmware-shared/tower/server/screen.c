/* The text interface, 64 letters wide. Of what clients send, it shows only numbers. */
#include "game.h"

#include "../protocol.h"

#include <hal/hal.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define ROW_FORMAT "%c %-15s %10s %-4s %5s %7s %6s %8s"

enum {
    ROWS_ABOVE = 4,
    ROWS_BELOW = 3,
    GAUGE_LETTERS = 20,
    LINE_BYTES = 96
};

typedef struct {
    char text[LINE_BYTES];
    uint8_t style;
} line_t;

typedef struct {
    char text[sizeof "255.255.255.255"];
} cell_t;

static const uint8_t TEAM_STYLES[TEAMS] = {HAL_STYLE_PLAIN, HAL_STYLE_RED, HAL_STYLE_BLUE};

static line_t shown[UINT8_MAX];
static uint8_t height, next_line, first_row;

static void put(const char *text, uint8_t style) {
    if (next_line == height) {
        return;
    }
    line_t *line = &shown[next_line];
    if (line->style != style || strcmp(line->text, text) != 0) {
        (void)snprintf(line->text, sizeof line->text, "%s", text);
        line->style = style;
        hal_display_print(next_line, text, style);
    }
    next_line++;
}

static void draw_title(const battle_t *battle) {
    static const char *const RESULTS[TEAMS] = {"playing", "BLUE WINS", "RED WINS"};
    char text[LINE_BYTES];
    (void)snprintf(text, sizeof text, "  NERF TOWERS     goal %-3u    %s", battle->goal,
                   battle->is_paused ? "PAUSED" : RESULTS[battle->fallen]);
    put(text,
        battle->is_paused || battle->fallen != TEAM_NONE ? HAL_STYLE_YELLOW : HAL_STYLE_PLAIN);
}

static void draw_base(const battle_t *battle, team_t team) {
    static const char *const LIGHTS[] = {"green", "amber", "red"};
    unsigned health = battle_health_percent(battle, team);
    char gauge[GAUGE_LETTERS + 1] = {0};
    char text[LINE_BYTES];
    for (unsigned i = 0; i < GAUGE_LETTERS; i++) {
        gauge[i] = i * 100 < health * GAUGE_LETTERS ? '#' : '.';
    }
    (void)snprintf(text, sizeof text, "  %-4s [%s] %3u%%   damage %-3u   light %s", team_name(team),
                   gauge, health, battle->damage[team], LIGHTS[battle_light(battle, team)]);
    put(text, TEAM_STYLES[team]);
}

static cell_t number_cell(uint32_t number) {
    cell_t cell;
    (void)snprintf(cell.text, sizeof cell.text, "%" PRIu32, number);
    return cell;
}

/* Targets do not report their lockout, so it is reckoned from the hit. */
static cell_t lockout_cell(const game_t *game, const row_t *row) {
    uint32_t passed_ms = game->now_ms - row->hit_ms;
    cell_t cell = {"-"};
    if (row->socket == 0) {
        cell = (cell_t){"offline"};
    } else if (row->is_named && game->now_ms - row->heard_ms >= TOWER_SILENCE_MS) {
        cell = (cell_t){"silent"};
    } else if (game->battle.is_paused) {
        cell = (cell_t){"paused"};
    } else if (row->was_hit && passed_ms < TOWER_LOCKOUT_MS) {
        unsigned tenths = (unsigned)(TOWER_LOCKOUT_MS - passed_ms + 99) / 100;
        (void)snprintf(cell.text, sizeof cell.text, "%u.%u s", tenths / 10, tenths % 10);
    }
    return cell;
}

static void draw_row(const game_t *game, const row_t *row) {
    bool is_selected = row == &game->roster.rows[game->roster.selected];
    cell_t address;
    (void)snprintf(address.text, sizeof address.text, "%u.%u.%u.%u", (uint8_t)(row->address >> 24),
                   (uint8_t)(row->address >> 16), (uint8_t)(row->address >> 8),
                   (uint8_t)row->address);
    const cell_t cells[] = {row->is_named ? number_cell(row->id) : (cell_t){"plain"},
                            number_cell(row->worth), number_cell(row->trigger),
                            number_cell(row->hits), lockout_cell(game, row)};
    char text[2 * LINE_BYTES];
    (void)snprintf(text, sizeof text, ROW_FORMAT, is_selected ? '>' : ' ', address.text,
                   cells[0].text, team_name(row->team), cells[1].text, cells[2].text, cells[3].text,
                   cells[4].text);
    put(text, (uint8_t)((row->socket == 0 ? HAL_STYLE_DIM : TEAM_STYLES[row->team]) |
                        (is_selected ? HAL_STYLE_INVERSE : 0)));
}

/* Scrolls as little as keeps the selected row in sight. */
static void draw_rows(const game_t *game) {
    const roster_t *roster = &game->roster;
    int room = height > ROWS_ABOVE + ROWS_BELOW ? height - ROWS_ABOVE - ROWS_BELOW : 1;
    int first = first_row + room > roster->count ? roster->count - room : first_row;
    first = first > roster->selected ? roster->selected : first;
    first = first + room <= roster->selected ? roster->selected - room + 1 : first;
    first_row = (uint8_t)(first > 0 ? first : 0);
    for (int i = first_row; i < first_row + room; i++) {
        if (i < roster->count) {
            draw_row(game, &roster->rows[i]);
        } else {
            put(i == 0 ? "  Waiting for targets." : "", HAL_STYLE_DIM);
        }
    }
}

void screen_draw(const game_t *game) {
    char text[LINE_BYTES];
    uint8_t rows = hal_display_rows();
    if (rows != height) {
        height = rows;
        for (uint8_t i = 0; i < height; i++) {
            shown[i].style = UINT8_MAX;
        }
    }
    next_line = 0;
    draw_title(&game->battle);
    draw_base(&game->battle, TEAM_RED);
    draw_base(&game->battle, TEAM_BLUE);
    (void)snprintf(text, sizeof text, ROW_FORMAT, ' ', "address", "id", "team", "worth", "trigger",
                   "hits", "lockout");
    put(text, HAL_STYLE_DIM);
    draw_rows(game);
    (void)snprintf(text, sizeof text, "  %-44s target %u of %u", game->said,
                   game->roster.selected + (game->roster.count > 0U), game->roster.count);
    put(text, HAL_STYLE_YELLOW);
    put("  up/down select  left/right trigger  r/b/u team  w worth", HAL_STYLE_DIM);
    put("  x clear hits  f forget  g goal  p pause  n new game", HAL_STYLE_DIM);
}
