#ifndef SKETCH_STREAM_H
#define SKETCH_STREAM_H

#include "Print.h"

enum LookaheadMode {
    SKIP_ALL,
    SKIP_NONE,
    SKIP_WHITESPACE
};

#define NO_IGNORE_CHAR '\x01'

/* The timeout starts anew for each byte. */
class Stream : public Print {
  public:
    virtual int available() = 0;
    virtual int read() = 0;
    virtual int peek() = 0;

    void setTimeout(unsigned long ms) {
        _timeout = ms;
    }
    unsigned long getTimeout() const {
        return _timeout;
    }

    bool find(const char *target) {
        return findUntil(target, nullptr);
    }
    bool find(const uint8_t *target) {
        return find((const char *)target);
    }
    bool find(const char *target, size_t size) {
        return findUntil(target, size, nullptr, 0);
    }
    bool find(char target) {
        return find(&target, 1);
    }
    bool findUntil(const char *target, const char *end) {
        return findUntil(target, strlen(target), end, end != nullptr ? strlen(end) : 0);
    }
    bool findUntil(const char *target, size_t size, const char *end, size_t endSize);

    long parseInt(LookaheadMode mode = SKIP_ALL, char ignored = NO_IGNORE_CHAR);
    float parseFloat(LookaheadMode mode = SKIP_ALL, char ignored = NO_IGNORE_CHAR);

    size_t readBytes(char *out, size_t room) {
        return readUpTo(-1, out, room);
    }
    size_t readBytes(uint8_t *out, size_t room) {
        return readBytes((char *)out, room);
    }
    size_t readBytesUntil(char end, char *out, size_t room) {
        return readUpTo((uint8_t)end, out, room);
    }
    size_t readBytesUntil(char end, uint8_t *out, size_t room) {
        return readBytesUntil(end, (char *)out, room);
    }
    String readString() {
        return readText(-1);
    }
    String readStringUntil(char end) {
        return readText((uint8_t)end);
    }

  protected:
    /* Waits for at most `ms`, and may return at any time. A stream that knows its event waits for
     * that. */
    virtual void awaitByte(uint32_t ms);
    int timedRead() {
        return timed(&Stream::read);
    }
    int timedPeek() {
        return timed(&Stream::peek);
    }

    unsigned long _timeout = 1000; /* libraries know it by this name */

  private:
    int timed(int (Stream::*take)());
    int skipToNumber(LookaheadMode mode, bool takesPoint);
    size_t readUpTo(int end, char *out, size_t room);
    String readText(int end);
};

#endif
