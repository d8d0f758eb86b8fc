#ifndef BLINKS_GAMESTAT_H
#define BLINKS_GAMESTAT_H

#include <stdint.h>

/* 1 is too long, and 2 a tile with no NFC, which all of ours are. */
inline uint8_t saveGameStat(const void * /* data */, uint8_t len) {
    return len > 128 ? 1 : 2;
}

#endif
