/* Damage and each target's count go in one write, so that after a restart they agree. */
#include "game.h"

#include "../../lib/bytes.h"
#include "../../lib/crc8.h"

#include <hal/hal.h>

#define FORMAT 0x74U

enum {
    AT_CHECK,
    AT_FORMAT,
    AT_COUNT,
    AT_GOAL,
    AT_FALLEN,
    AT_PAUSED,
    AT_DAMAGE,
    AT_MILESTONES = AT_DAMAGE + TEAMS,
    HEAD_BYTES = AT_MILESTONES + TEAMS,
    ROW_BYTES = 33
};

static uint8_t image[HEAD_BYTES + ROSTER_MOST_ROWS * ROW_BYTES];

static uint8_t *bytes_of_row(size_t number) {
    return image + HEAD_BYTES + number * ROW_BYTES;
}

static uint16_t image_size(void) {
    return (uint16_t)(HEAD_BYTES + image[AT_COUNT] * ROW_BYTES);
}

static uint8_t image_check(void) {
    uint8_t check = crc8(image + AT_FORMAT, HEAD_BYTES - AT_FORMAT);
    for (uint8_t i = 0; i < image[AT_COUNT]; i++) {
        check = crc8((const uint8_t[]){check, crc8(bytes_of_row(i), ROW_BYTES)}, 2);
    }
    return check;
}

static void put_row(uint8_t *bytes, const row_t *row) {
    bytes_put_u32(bytes, row->id);
    bytes_put_u32(bytes + 4, row->epoch);
    bytes_put_u32(bytes + 8, row->counted);
    bytes_put_u32(bytes + 12, row->hits);
    bytes_put_u32(bytes + 16, row->address);
    bytes_put_u16(bytes + 20, row->trigger);
    bytes[22] = (uint8_t)row->team;
    bytes[23] = row->worth;
    bytes[24] = row->must_clear;
    bytes_put_u32(bytes + 25, row->former_epoch);
    bytes_put_u32(bytes + 29, row->former_counted);
}

static row_t get_row(const uint8_t *bytes) {
    return (row_t){.is_named = true,
                   .id = bytes_get_u32(bytes),
                   .epoch = bytes_get_u32(bytes + 4),
                   .counted = bytes_get_u32(bytes + 8),
                   .hits = bytes_get_u32(bytes + 12),
                   .address = bytes_get_u32(bytes + 16),
                   .trigger = bytes_get_u16(bytes + 20),
                   .team = (team_t)(bytes[22] % TEAMS),
                   .worth = bytes[23],
                   .must_clear = bytes[24] != 0,
                   .former_epoch = bytes_get_u32(bytes + 25),
                   .former_counted = bytes_get_u32(bytes + 29)};
}

void archive_store(const game_t *game) {
    const battle_t *battle = &game->battle;
    uint8_t count = 0;
    for (; count < game->roster.count && game->roster.rows[count].is_named; count++) {
        put_row(bytes_of_row(count), &game->roster.rows[count]);
    }
    image[AT_FORMAT] = FORMAT;
    image[AT_COUNT] = count;
    image[AT_GOAL] = battle->goal;
    image[AT_FALLEN] = (uint8_t)battle->fallen;
    image[AT_PAUSED] = battle->is_paused;
    for (int team = 0; team < TEAMS; team++) {
        image[AT_DAMAGE + team] = battle->damage[team];
        image[AT_MILESTONES + team] = battle->milestones[team];
    }
    image[AT_CHECK] = image_check();
    hal_storage_write(0, image, image_size());
}

static bool is_sound(void) {
    uint8_t goal = image[AT_GOAL];
    return image[AT_FORMAT] == FORMAT && image[AT_COUNT] <= ROSTER_MOST_ROWS &&
           image[AT_CHECK] == image_check() && image[AT_FALLEN] < TEAMS && goal > 0 &&
           goal <= BATTLE_MOST_GOAL && goal % BATTLE_GOAL_STEP == 0 &&
           (image[AT_FALLEN] != TEAM_NONE ||
            (image[AT_DAMAGE + TEAM_RED] < goal && image[AT_DAMAGE + TEAM_BLUE] < goal));
}

bool archive_load(game_t *game) {
    if (!hal_storage_read(0, image, sizeof image) || !is_sound()) {
        return false;
    }
    battle_t *battle = &game->battle;
    battle_start(battle, image[AT_GOAL]);
    battle->fallen = (team_t)image[AT_FALLEN];
    battle->is_paused = image[AT_PAUSED] != 0;
    for (int team = 0; team < TEAMS; team++) {
        battle->damage[team] = image[AT_DAMAGE + team];
        battle->milestones[team] = image[AT_MILESTONES + team];
    }
    game->roster.count = image[AT_COUNT];
    for (uint8_t i = 0; i < game->roster.count; i++) {
        game->roster.rows[i] = get_row(bytes_of_row(i));
    }
    return true;
}
