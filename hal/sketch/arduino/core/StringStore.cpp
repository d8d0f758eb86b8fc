#define SKETCH_WITHOUT_STD
#include <Arduino.h>

static bool grow(StringStore::Block &block, unsigned size) {
    if (block.letters != nullptr && size <= block.capacity) {
        return true;
    }
#ifndef __AVR__
    size |= 15; /* this heap gives no less */
#endif
    char *larger = (char *)realloc(block.letters, size + (size_t)1);
    if (larger == nullptr) {
        return false;
    }
    block.letters = larger;
    block.letters[block.used] = '\0';
    block.capacity = size;
    return true;
}

void StringStore::swap(StringStore &other) {
    auto kept = own;
    own = other.own;
    other.own = kept;
}

#ifdef ARDUINO_ARCH_AVR
StringStore::~StringStore() {
    free(own.letters);
}

bool StringStore::reserve(unsigned size) {
    return grow(own, size);
}

void StringStore::setUsed(unsigned size) {
    own.used = size;
    own.letters[size] = '\0';
}

#else
struct Ticket {
    uint32_t number, device;
};

/* In a free one, `used` is the number of the next that is free. */
static StringStore::Block *blocks;
static uint32_t blockCount, firstFree, device;

static bool addBlocks() {
    uint32_t count = 2 * blockCount + 8;
    auto *more = (StringStore::Block *)realloc(blocks, count * sizeof *blocks);
    blocks = more != nullptr ? more : blocks;
    for (; more != nullptr && blockCount < count; blockCount++) {
        blocks[blockCount] = {nullptr, blockCount + 1, 0};
    }
    return more != nullptr;
}

StringStore::Block &StringStore::block() const {
    Ticket ticket = {};
    memcpy(&ticket, own.text, sizeof ticket);
    if (ticket.device != device || ticket.number >= blockCount ||
        blocks[ticket.number].letters == nullptr) {
        SKETCH_FAIL("a long String was copied byte by byte, from a packet or from storage. That "
                    "copies where its text was, and not the text: use a char array");
    }
    return blocks[ticket.number];
}

StringStore::~StringStore() {
    if (own.shortUsed == IS_LONG) {
        Block &mine = block();
        free(mine.letters);
        mine = {nullptr, firstFree, 0};
        firstFree = (uint32_t)(&mine - blocks);
    }
}

bool StringStore::reserve(unsigned size) {
    if (own.shortUsed == IS_LONG || size <= LONGEST_SHORT) {
        return own.shortUsed != IS_LONG || grow(block(), size);
    }
    device = device != 0 ? device : hal_device_id();
    Block made = {nullptr, own.shortUsed, 0};
    if ((firstFree == blockCount && !addBlocks()) || !grow(made, size)) {
        return false;
    }
    const Ticket ticket = {firstFree, device};
    memcpy(made.letters, own.text, own.shortUsed);
    firstFree = blocks[ticket.number].used;
    blocks[ticket.number] = made;
    memcpy(own.text, &ticket, sizeof ticket);
    own.shortUsed = IS_LONG;
    return true;
}

void StringStore::setUsed(unsigned size) {
    if (own.shortUsed == IS_LONG) {
        block().used = size;
    } else {
        own.shortUsed = (uint8_t)size;
    }
    letters()[size] = '\0';
}
#endif
