#include "shelf.h"

#include <hal/hal.h>
#include <stdio.h>

#define MOST_LEVELS 99

static const char *const SPRITE_NAMES[SPRITE_COUNT] = {
    "snow", "wall", "tree", "water", "door", "penguin", "igloo", "coin", "fox", "wisp", "sparkle"};

static char text[32768];
static uint32_t frame_counts[SPRITE_COUNT];

static void name_level(int32_t number, trouble_t *trouble) {
    (void)snprintf(trouble->file, sizeof trouble->file, "%s%d.txt",
                   hal_file_open("level1.txt") >= 0 ? "level" : "winter", (int)number);
}

int32_t shelf_count_levels(void) {
    trouble_t next;
    int32_t count = -1;
    do {
        name_level(++count + 1, &next);
    } while (count < MOST_LEVELS && hal_file_open(next.file) >= 0);
    return count;
}

static bool fetch(trouble_t *trouble, uint32_t *size) {
    int32_t whole = hal_file_open(trouble->file);
    if (whole < 0 || whole > (int32_t)sizeof text) {
        return lines_blame(&trouble->mistake, &(piece_t){0}, 0,
                           whole < 0 ? "it is not among the device's files"
                                     : "a file has at most %d bytes",
                           (int)sizeof text);
    }
    uint16_t part = 1;
    for (*size = 0; *size < (uint32_t)whole && part > 0; *size += part) {
        part = hal_file_read(*size, text + *size, (uint16_t)((uint32_t)whole - *size));
    }
    return true;
}

static bool report(const trouble_t *trouble) {
    const mistake_t *mistake = &trouble->mistake;
    char place[24] = "";
    char line[sizeof *trouble + sizeof place];
    if (mistake->line != 0) {
        (void)snprintf(place, sizeof place, ":%lu:%lu", (unsigned long)mistake->line,
                       (unsigned long)mistake->column);
    }
    (void)snprintf(line, sizeof line, "%s%s: %s", trouble->file, place, mistake->text);
    hal_log(line);
    return false;
}

bool shelf_read_level(int32_t number, level_t *level, trouble_t *trouble) {
    uint32_t size = 0;
    name_level(number, trouble);
    return (fetch(trouble, &size) && level_read(level, text, size, &trouble->mistake)) ||
           report(trouble);
}

bool shelf_load_sprites(trouble_t *trouble) {
    for (sprite_t sprite = SPRITE_SNOW; sprite < SPRITE_COUNT; sprite++) {
        sheet_t sheet;
        uint32_t size = 0;
        (void)snprintf(trouble->file, sizeof trouble->file, "%s.txt", SPRITE_NAMES[sprite]);
        if (!fetch(trouble, &size) || !sprite_read(&sheet, text, size, &trouble->mistake)) {
            return report(trouble);
        }
        frame_counts[sprite] = sheet.frames;
        for (uint32_t frame = 0; frame < sheet.frames; frame++) {
            hal_screen_load(shelf_frame(sprite, frame), (const uint8_t *)sheet.rgba[frame],
                            SPRITE_SIDE);
        }
    }
    return true;
}

uint8_t shelf_frame(sprite_t sprite, uint32_t frame) {
    uint32_t count = frame_counts[sprite];
    return (uint8_t)(1 + sprite * SPRITE_MOST_FRAMES + (count > 0 ? frame % count : 0));
}
