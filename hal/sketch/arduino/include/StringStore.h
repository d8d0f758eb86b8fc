/* Where a String keeps its letters. Sketches send and store structs that hold one, so it has the
 * board's size, and on an ESP holds a short text in itself. */
#ifndef SKETCH_STRINGSTORE_H
#define SKETCH_STRINGSTORE_H

#include <stdint.h>

class StringStore {
  public:
    StringStore(const StringStore &) = delete;
    StringStore &operator=(const StringStore &) = delete;
    bool reserve(unsigned size);

    struct Block {
        char *letters;
        unsigned used, capacity;
    };

  protected:
    StringStore() {
    }
    ~StringStore();
    void swap(StringStore &other);
    /* Also ends the text there. */
    void setUsed(unsigned size);

#ifdef ARDUINO_ARCH_AVR
    /* Null until it has room. */
    char *letters() const {
        return own.letters;
    }
    unsigned used() const {
        return own.used;
    }

  private:
    Block own = {};
#else
    char *letters() const {
        return own.shortUsed == IS_LONG ? block().letters : const_cast<char *>(own.text);
    }
    unsigned used() const {
        return own.shortUsed == IS_LONG ? block().used : own.shortUsed;
    }

  private:
    static const uint8_t IS_LONG = 255;
#ifdef ESP8266
    static const unsigned LONGEST_SHORT = 10;
#else
    static const unsigned LONGEST_SHORT = 14;
#endif

    Block &block() const;

    /* Of a long one, `text` holds a Ticket: no address, which would differ from run to run. */
    struct alignas(4) {
        char text[LONGEST_SHORT + 1];
        uint8_t shortUsed;
    } own = {};
#endif
};

#endif
