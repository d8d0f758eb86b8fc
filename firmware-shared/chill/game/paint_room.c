#include "paint.h"

#include "brush.h"
#include "noise.h"

static const uint32_t TINTS[LIGHT_COUNT] = {WHITE, 0xFFEADFFFU, 0xA3B2DEFFU};

static spot_t find_camera(const game_t *game) {
    spot_t to = play_corner(&game->play);
    if (game->phase != PHASE_SLIDING) {
        return to;
    }
    spot_t from = game->slides_from;
    int32_t t = game->phase_ticks;
    int32_t eased = t * t * (3 * SLIDE_TICKS - 2 * t);
    const int32_t whole = SLIDE_TICKS * SLIDE_TICKS * SLIDE_TICKS;
    return (spot_t){from.x + (to.x - from.x) * eased / whole,
                    from.y + (to.y - from.y) * eased / whole};
}

static spot_t pixel_of(spot_t camera, spot_t at) {
    return brush_pixel_of((spot_t){at.x - camera.x, at.y - camera.y});
}

static void paint_tile(const game_t *game, spot_t tile, spot_t pixel) {
    const level_t *level = &game->level;
    char symbol = level_tile(level, tile);
    char above = level_tile(level, (spot_t){tile.x, tile.y - 1});
    uint32_t tint = TINTS[level->light];
    uint32_t variant = noise_hash((uint32_t)tile.x, (uint32_t)tile.y);
    spot_t corner = {pixel.x - TILE_PIXELS / 2, pixel.y - TILE_PIXELS / 2};
    if (symbol == TILE_WALL) {
        brush_sprite(SPRITE_WALL, variant, pixel, TILE_PIXELS, false, tint);
        return;
    }
    if (symbol == TILE_WATER) {
        brush_sprite(SPRITE_WATER, game->ticks / 20, pixel, TILE_PIXELS, false, tint);
    } else {
        brush_sprite(SPRITE_SNOW, variant, pixel, TILE_PIXELS, false, tint);
    }
    if (tile.y > 0 && (above == TILE_WALL || (symbol == TILE_WATER && above != TILE_WATER))) {
        brush_box(corner.x, corner.y, TILE_PIXELS, 9, 0x1E3A7840U);
    }
    if (symbol == TILE_TREE) {
        brush_sprite(SPRITE_TREE, 0, pixel, TILE_PIXELS, (variant & 16) != 0, tint);
    } else if (symbol == TILE_DOOR) {
        brush_sprite(SPRITE_DOOR, tile.x % ROOM_STRIDE != 0, pixel, TILE_PIXELS, false, WHITE);
    }
}

static void paint_entity(const game_t *game, int32_t entity, spot_t pixel) {
    const figure_t *figure = &game->play.figures[entity];
    unsigned has = game->play.has[entity];
    uint32_t frame = game->ticks / 8 + (uint32_t)entity;
    if ((has & FADES) != 0) {
        frame = (uint32_t)figure->faded * SPRITE_MOST_FRAMES / FADE_TICKS;
        pixel.y -= figure->faded;
    } else if ((has & IS_EXIT) == 0) {
        brush_pill((spot_t){pixel.x, pixel.y + 21}, (has & IS_COIN) != 0 ? 18 : 32, 9, 0x1E3A7838U);
    }
    if ((has & (IS_STEERED | FOLLOWS)) != 0) {
        /* Their first frame stands, and the next two walk. */
        frame = figure->is_walking && game->phase == PHASE_WALKING ? 1 + frame % 2 : 0;
    }
    bool is_caught = entity == PLAYER && game->phase == PHASE_CAUGHT;
    int32_t side = TILE_PIXELS;
    if (entity == PLAYER && game->phase == PHASE_OUT) {
        side -= side * game->phase_ticks / PAUSE_TICKS;
    }
    pixel.x += is_caught ? game->phase_ticks / 3 % 2 * 6 - 3 : 0;
    brush_sprite(figure->sprite, frame, pixel, side, figure->faces_left,
                 is_caught ? 0xFF8080FFU : WHITE);
}

void paint_room(const game_t *game) {
    const play_t *play = &game->play;
    spot_t camera = find_camera(game);
    const int32_t span = ROOM_SIDE * TILE_UNITS;
    for (spot_t tile = play_tile_of(camera); tile.y * TILE_UNITS < camera.y + span; tile.y++) {
        for (tile.x = camera.x / TILE_UNITS; tile.x * TILE_UNITS < camera.x + span; tile.x++) {
            paint_tile(game, tile, pixel_of(camera, play_middle_of(tile)));
        }
    }
    if (game->phase == PHASE_WAITING) {
        int32_t ring = game->phase_ticks % 50;
        spot_t pixel = pixel_of(camera, play->bodies[PLAYER].at);
        brush_pill(pixel, 56 + ring, 56 + ring, with_opacity(0xFF9F2EFFU, 150 - 3 * ring));
    }
    /* The player comes last, and so on top. */
    for (int32_t i = 1; i <= play->count; i++) {
        int32_t entity = i % play->count;
        spot_t at = play->bodies[entity].at;
        if (play->has[entity] != 0 && at.x > camera.x && at.x < camera.x + span &&
            at.y > camera.y && at.y < camera.y + span) {
            paint_entity(game, entity, pixel_of(camera, at));
        }
    }
}

static void paint_map(const game_t *game, spot_t middle) {
    spot_t rooms = {game->level.width / ROOM_STRIDE, game->level.height / ROOM_STRIDE};
    spot_t here = game->play.bodies[PLAYER].room;
    for (int32_t i = 0; rooms.x * rooms.y > 1 && i < rooms.x * rooms.y; i++) {
        spot_t room = {i % rooms.x, i / rooms.x};
        brush_box(middle.x + 9 * room.x - 9 * rooms.x / 2, middle.y + 9 * room.y - 9 * rooms.y / 2,
                  7, 7, room.x == here.x && room.y == here.y ? GOLD : 0x4A5C8CFFU);
    }
}

void paint_bar(const game_t *game) {
    const int32_t y = BAR_PIXELS / 2;
    brush_box(0, 0, SCREEN_WIDTH, BAR_PIXELS, NAVY);
    if (game->number != GENERATED) {
        brush_text((spot_t){32, y}, 17, PALE, "%d/%d", (int)game->number, (int)game->level_count);
    }
    if (game->level.name[0] != '\0') {
        brush_label((spot_t){game->number != GENERATED ? 64 : 14, y}, 19, WHITE, "%s",
                    game->level.name);
    }
    paint_map(game, (spot_t){356, y + 1});
    brush_sprite(SPRITE_COIN, 0, (spot_t){394, y}, 32, false, WHITE);
    brush_label((spot_t){410, y}, 17, GOLD, "%d/%d", (int)game->play.coins,
                (int)game->play.all_coins);
    brush_sprite(SPRITE_FOX, 0, (spot_t){482, y - 2}, 32, false, WHITE);
    brush_label((spot_t){502, y}, 17, PALE, "%d", (int)game->deaths);
}
