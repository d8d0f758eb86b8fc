#include "paint.h"

#include "brush.h"
#include "noise.h"

#include <hal/hal.h>
#include <stdlib.h>

enum {
    HORIZON = 312,
    SKY_BANDS = 13
};

static void paint_snowfall(uint32_t ticks, uint32_t flakes) {
    for (uint32_t flake = 0; flake < flakes; flake++) {
        uint32_t bits = noise_hash(flake, 7);
        uint32_t size = 3 + bits % 3;
        int32_t sway = noise_perlin(ticks * 5, flake * 3 * NOISE_ONE + NOISE_ONE / 2) / 24;
        spot_t at = {(int32_t)(bits / 8 % SCREEN_WIDTH) + sway,
                     (int32_t)((bits / 8192 + ticks * size / 5) % SCREEN_HEIGHT)};
        brush_box(at.x, at.y, (int32_t)size, (int32_t)size, 0xFFFFFFC0U);
    }
}

static void paint_landscape(uint32_t ticks) {
    static const spot_t TREES[] = {{30, 96}, {92, 64}, {436, 64}, {494, 96}};
    for (uint32_t band = 0; band < SKY_BANDS; band++) {
        brush_box(0, (int32_t)band * HORIZON / SKY_BANDS, SCREEN_WIDTH, HORIZON,
                  0x101836FFU + band * 0x04050800U);
    }
    brush_pill((spot_t){470, 46}, 44, 44, 0xFFF3CFFFU);
    brush_pill((spot_t){110, HORIZON + 50}, 380, 170, 0x8EA6D6FFU);
    brush_pill((spot_t){440, HORIZON + 60}, 340, 170, 0xA6BBE4FFU);
    for (int32_t i = 0; i < ROOM_SIDE * 6; i++) {
        spot_t tile = {i % ROOM_SIDE, i / ROOM_SIDE};
        brush_sprite(SPRITE_SNOW, noise_hash((uint32_t)i, 0),
                     (spot_t){tile.x * TILE_PIXELS + TILE_PIXELS / 2,
                              HORIZON + tile.y * TILE_PIXELS + TILE_PIXELS / 2},
                     TILE_PIXELS, false, 0xDCE6FFFFU);
    }
    for (size_t i = 0; i < sizeof TREES / sizeof TREES[0]; i++) {
        int32_t side = TREES[i].y;
        brush_sprite(SPRITE_TREE, 0, (spot_t){TREES[i].x, HORIZON + 16 - side / 2}, side, false,
                     WHITE);
    }
    brush_sprite(SPRITE_IGLOO, ticks / 16, (spot_t){350, HORIZON - 24}, 96, false, WHITE);
    brush_sprite(SPRITE_COIN, ticks / 8, (spot_t){264, HORIZON - 72}, 48, false, WHITE);
    brush_sprite(SPRITE_PENGUIN, 1 + ticks / 14 % 2, (spot_t){192, HORIZON - 22}, 96, false, WHITE);
}

static void paint_buttons(const menu_t *menu, const char *left, const char *right) {
    for (int32_t button = 0; button < menu->count; button++) {
        key_box_t box = menu_box(menu, button);
        spot_t middle = brush_pixel_of(box.middle);
        spot_t size = {2 * box.half.x * TILE_PIXELS / TILE_UNITS,
                       2 * box.half.y * TILE_PIXELS / TILE_UNITS};
        bool is_lit = button == menu->under && menu->is_armed;
        brush_pill((spot_t){middle.x, middle.y + 4}, size.x, size.y, 0x1E3A7850U);
        brush_pill(middle, size.x, size.y, is_lit ? 0x3D63B8FFU : 0x26386BFFU);
        if (is_lit) {
            int32_t width = size.x * menu->dwelt / MENU_DWELL_TICKS;
            brush_pill(middle, width, width < size.y ? width : size.y, 0xE8872BFFU);
        }
        if (button < MENU_LEVELS) {
            brush_text(middle, 28, WHITE, "%s", button == MENU_LEFT ? left : right);
        } else {
            brush_text(middle, 22, WHITE, "%d", (int)(button - MENU_LEVELS + 1));
        }
    }
}

static void paint_menu(const game_t *game) {
    brush_text((spot_t){SCREEN_MIDDLE, 120}, 56, WHITE, "Chill Adventure");
    brush_text((spot_t){SCREEN_MIDDLE, 172}, 19, PALE, "Lead the penguin home, past the foxes.");
    brush_text((spot_t){SCREEN_MIDDLE, 546}, 16, 0x3A4C80FFU, "Rest the puck on a button.");
    paint_buttons(&game->menu, "Play", "New land");
}

static void paint_end(const game_t *game) {
    const mistake_t *mistake = &game->trouble.mistake;
    int seconds = (int)(game->walked_ticks * TICK_MS / 1000);
    if (game->has_trouble) {
        brush_text((spot_t){SCREEN_MIDDLE, 104}, 40, 0xFF9AA4FFU, "A file has a mistake");
        brush_text((spot_t){SCREEN_MIDDLE, 156}, 22, GOLD,
                   mistake->line != 0 ? "%s, line %lu, column %lu" : "%s", game->trouble.file,
                   (unsigned long)mistake->line, (unsigned long)mistake->column);
        brush_text((spot_t){SCREEN_MIDDLE, 190}, 19, WHITE, "%s", mistake->text);
    } else {
        brush_text((spot_t){SCREEN_MIDDLE, 104}, 56, WHITE, "Home at last!");
        brush_text((spot_t){SCREEN_MIDDLE, 160}, 26, GOLD, "%d of %d coins", (int)game->coins,
                   (int)game->all_coins);
        brush_text((spot_t){SCREEN_MIDDLE, 194}, 19, PALE, "in %d:%02d, and caught %d time%s",
                   seconds / 60, seconds % 60, (int)game->deaths, game->deaths == 1 ? "" : "s");
    }
    paint_buttons(&game->menu, game->has_trouble ? "Play" : "Play again", "Menu");
}

static void paint_notice(int32_t y, uint32_t colour, const char *text) {
    brush_pill((spot_t){SCREEN_MIDDLE, y}, 360, 40, with_opacity(NAVY, 225));
    brush_text((spot_t){SCREEN_MIDDLE, y}, 21, colour, "%s", text);
}

static void paint_play(const game_t *game) {
    static const char *const NOTICES[] = {[PHASE_WAITING] = "Bring the puck to the penguin",
                                          [PHASE_CAUGHT] = "Caught! Once more...",
                                          [PHASE_OUT] = "Well done!"};
    paint_room(game);
    paint_snowfall(game->ticks, 20);
    paint_bar(game);
    if (NOTICES[game->phase] != NULL && game->remote.state == REMOTE_STEERING) {
        /* On the wall, where it hides nothing but a door. */
        paint_notice(SCREEN_HEIGHT - TILE_PIXELS / 2, game->phase == PHASE_OUT ? GOLD : WHITE,
                     NOTICES[game->phase]);
    }
}

/* It fades as the player arrives under it. */
static void paint_puck(const game_t *game) {
    spot_t at = brush_pixel_of(game->puck);
    spot_t corner = play_corner(&game->play);
    spot_t player = game->play.bodies[PLAYER].at;
    int32_t apart =
        abs(corner.x + game->puck.x - player.x) + abs(corner.y + game->puck.y - player.y);
    int32_t opacity = game->scene != SCENE_PLAY || apart > UINT8_MAX ? UINT8_MAX : apart;
    for (int side = 0; side < 4; side++) {
        spot_t way = SIDES[side];
        spot_t middle = {at.x + 12 * way.x, at.y + 12 * way.y};
        brush_pill(middle, way.x != 0 ? 14 : 8, way.x != 0 ? 8 : 14, with_opacity(WHITE, opacity));
        brush_pill(middle, way.x != 0 ? 10 : 4, way.x != 0 ? 4 : 10,
                   with_opacity(0xE5384FFFU, opacity));
    }
}

void paint_game(const game_t *game) {
    if (game->scene == SCENE_PLAY) {
        paint_play(game);
    } else {
        paint_landscape(game->ticks);
        /* A flake would pass for punctuation in a mistake's words. */
        paint_snowfall(game->ticks, game->scene == SCENE_END && game->has_trouble ? 0 : 60);
        (game->scene == SCENE_MENU ? paint_menu : paint_end)(game);
    }
    if (game->remote.state == REMOTE_STEERING) {
        paint_puck(game);
    } else {
        paint_notice(SCREEN_HEIGHT - TILE_PIXELS / 2, GOLD, "Waiting for the controller");
    }
    hal_screen_show();
}
