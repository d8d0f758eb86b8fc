/* The common fonts' names. Each stands for our one font, stretched to about its size, and holds
 * only a letter's advance, ascent and descent. */
#ifndef SKETCH_U8G2_FONTS_H
#define SKETCH_U8G2_FONTS_H

#include <stdint.h>

#define SKETCH_U8G2_SET(name, set, ...)                                                            \
    static const uint8_t u8g2_font_##name##_##set[] = {__VA_ARGS__};
#define SKETCH_U8G2_FONT(name, ...)                                                                \
    SKETCH_U8G2_SET(name, tf, __VA_ARGS__)                                                         \
    SKETCH_U8G2_SET(name, tr, __VA_ARGS__)                                                         \
    SKETCH_U8G2_SET(name, tn, __VA_ARGS__)                                                         \
    SKETCH_U8G2_SET(name, te, __VA_ARGS__)                                                         \
    SKETCH_U8G2_SET(name, mf, __VA_ARGS__)                                                         \
    SKETCH_U8G2_SET(name, mr, __VA_ARGS__) SKETCH_U8G2_SET(name, mn, __VA_ARGS__)
/* These are named by their ascent, or about that. */
#define SKETCH_U8G2_TALL(name, size) SKETCH_U8G2_FONT(name, ((size)*2 + 2) / 3, size, (size) / 4)
#define SKETCH_U8G2_FAMILY(name)                                                                   \
    SKETCH_U8G2_TALL(name##08, 8)                                                                  \
    SKETCH_U8G2_TALL(name##10, 11)                                                                 \
    SKETCH_U8G2_TALL(name##12, 12)                                                                 \
    SKETCH_U8G2_TALL(name##14, 14) SKETCH_U8G2_TALL(name##18, 18) SKETCH_U8G2_TALL(name##24, 24)
#define SKETCH_U8G2_SIZE(name, size) SKETCH_U8G2_TALL(name##size, size)
#define SKETCH_U8X8_FONT(name)                                                                     \
    static const uint8_t u8x8_font_##name##_f[] = {8, 7, 1}, u8x8_font_##name##_r[] = {8, 7, 1},   \
                         u8x8_font_##name##_u[] = {8, 7, 1}, u8x8_font_##name##_n[] = {8, 7, 1};

// clang-format off
SKETCH_U8G2_FONT(4x6, 4, 5, 1) SKETCH_U8G2_FONT(5x7, 5, 6, 1) SKETCH_U8G2_FONT(5x8, 5, 6, 1)
SKETCH_U8G2_FONT(6x10, 6, 7, 2) SKETCH_U8G2_FONT(6x12, 6, 7, 2) SKETCH_U8G2_FONT(6x13, 6, 9, 2)
SKETCH_U8G2_FONT(6x13B, 6, 9, 2) SKETCH_U8G2_FONT(7x13, 7, 9, 2) SKETCH_U8G2_FONT(7x13B, 7, 9, 2)
SKETCH_U8G2_FONT(7x14, 7, 10, 2) SKETCH_U8G2_FONT(7x14B, 7, 10, 2) SKETCH_U8G2_FONT(8x13, 8, 9, 2)
SKETCH_U8G2_FONT(8x13B, 8, 9, 2) SKETCH_U8G2_FONT(9x15, 9, 10, 3) SKETCH_U8G2_FONT(9x15B, 9, 10, 3)
SKETCH_U8G2_FONT(9x18, 9, 10, 3) SKETCH_U8G2_FONT(9x18B, 9, 10, 3)
SKETCH_U8G2_FONT(10x20, 10, 13, 4) SKETCH_U8G2_FONT(unifont, 8, 10, 2)
SKETCH_U8G2_FONT(profont10, 5, 6, 2) SKETCH_U8G2_FONT(profont11, 6, 7, 2)
SKETCH_U8G2_FONT(profont12, 6, 8, 2) SKETCH_U8G2_FONT(profont15, 7, 9, 3)
SKETCH_U8G2_FONT(profont17, 9, 11, 3) SKETCH_U8G2_FONT(profont22, 12, 14, 4)
SKETCH_U8G2_FONT(profont29, 16, 19, 5)
SKETCH_U8G2_FAMILY(ncenB) SKETCH_U8G2_FAMILY(ncenR) SKETCH_U8G2_FAMILY(helvB)
SKETCH_U8G2_FAMILY(helvR) SKETCH_U8G2_FAMILY(courB) SKETCH_U8G2_FAMILY(courR)
SKETCH_U8G2_FAMILY(timB) SKETCH_U8G2_FAMILY(timR)
SKETCH_U8G2_SIZE(logisoso, 16) SKETCH_U8G2_SIZE(logisoso, 18) SKETCH_U8G2_SIZE(logisoso, 20)
SKETCH_U8G2_SIZE(logisoso, 22) SKETCH_U8G2_SIZE(logisoso, 24) SKETCH_U8G2_SIZE(logisoso, 26)
SKETCH_U8G2_SIZE(logisoso, 28) SKETCH_U8G2_SIZE(logisoso, 30) SKETCH_U8G2_SIZE(logisoso, 32)
SKETCH_U8G2_SIZE(logisoso, 42) SKETCH_U8G2_SIZE(fub, 11) SKETCH_U8G2_SIZE(fub, 14)
SKETCH_U8G2_SIZE(fub, 17) SKETCH_U8G2_SIZE(fub, 20) SKETCH_U8G2_SIZE(fub, 25)
SKETCH_U8G2_SIZE(fub, 30) SKETCH_U8G2_SIZE(inb, 16) SKETCH_U8G2_SIZE(inb, 19)
SKETCH_U8G2_SIZE(inb, 21) SKETCH_U8G2_SIZE(inb, 24) SKETCH_U8G2_SIZE(inb, 30)

SKETCH_U8X8_FONT(chroma48medium8) SKETCH_U8X8_FONT(amstrad_cpc_extended) SKETCH_U8X8_FONT(5x7)
SKETCH_U8X8_FONT(5x8) SKETCH_U8X8_FONT(pxplusibmcgathin) SKETCH_U8X8_FONT(pxplusibmcga)
SKETCH_U8X8_FONT(victoriamedium8) SKETCH_U8X8_FONT(victoriabold8) SKETCH_U8X8_FONT(artossans8)
SKETCH_U8X8_FONT(pressstart2p) SKETCH_U8X8_FONT(torussansbold8)
// clang-format on

#endif
