#ifndef SKETCH_NEOPIXEL_TYPES_H
#define SKETCH_NEOPIXEL_TYPES_H

/* Two bits each, from the top, for the places of white, red, green and blue in a pixel. Without
 * white, red's place stands twice. */
enum {
    NEO_RGB = 0x06,
    NEO_RBG = 0x09,
    NEO_GRB = 0x52,
    NEO_GBR = 0xA1,
    NEO_BRG = 0x58,
    NEO_BGR = 0xA4,
    NEO_RGBW = 0xC6,
    NEO_RGWB = 0x87,
    NEO_RBGW = 0xC9,
    NEO_RBWG = 0x8D,
    NEO_RWGB = 0x4B,
    NEO_RWBG = 0x4E,
    NEO_GRBW = 0xD2,
    NEO_GRWB = 0x93,
    NEO_GBRW = 0xE1,
    NEO_GBWR = 0xB1,
    NEO_GWRB = 0x63,
    NEO_GWBR = 0x72,
    NEO_BRGW = 0xD8,
    NEO_BRWG = 0x9C,
    NEO_BGRW = 0xE4,
    NEO_BGWR = 0xB4,
    NEO_BWRG = 0x6C,
    NEO_BWGR = 0x78,
    NEO_WRGB = 0x1B,
    NEO_WRBG = 0x1E,
    NEO_WGRB = 0x27,
    NEO_WGBR = 0x36,
    NEO_WBRG = 0x2D,
    NEO_WBGR = 0x39,
};

#define NEO_KHZ800 0x0000
#define NEO_KHZ400 0x0100

#endif
