#include "menu.h"

#include "play.h"

#include <stdlib.h>

#define MIDDLE (ROOM_SIDE * TILE_UNITS / 2)

void menu_begin(menu_t *menu, int32_t levels) {
    *menu = (menu_t){.count = MENU_LEVELS + (levels < MENU_MOST_LEVELS ? levels : MENU_MOST_LEVELS),
                     .under = MENU_NOTHING};
}

key_box_t menu_box(const menu_t *menu, int32_t button) {
    if (button < MENU_LEVELS) {
        return (key_box_t){{MIDDLE + (button == MENU_LEFT ? -640 : 640), MIDDLE + 512}, {512, 176}};
    }
    int32_t place = 2 * button - MENU_LEVELS - menu->count + 1;
    return (key_box_t){{MIDDLE + place * 144, MIDDLE + 1024}, {120, 120}};
}

int32_t menu_tick(menu_t *menu, spot_t puck) {
    int32_t under = MENU_NOTHING;
    for (int32_t button = 0; button < menu->count; button++) {
        key_box_t box = menu_box(menu, button);
        if (abs(puck.x - box.middle.x) <= box.half.x && abs(puck.y - box.middle.y) <= box.half.y) {
            under = button;
        }
    }
    menu->is_armed = menu->is_armed || under == MENU_NOTHING;
    menu->dwelt =
        menu->is_armed && under != MENU_NOTHING && under == menu->under ? menu->dwelt + 1 : 0;
    menu->under = under;
    return menu->dwelt == MENU_DWELL_TICKS ? under : MENU_NOTHING;
}
