#define SKETCH_WITHOUT_STD
#include <Arduino.h>

void Stream::awaitByte(uint32_t) {
    if (sketch_context() == SKETCH_IN_SKETCH) {
        sketch_wait(1, 0);
    } else {
        sketch_busy_us(1000);
    }
}

int Stream::timed(int (Stream::*take)()) {
    int byte = (this->*take)();
    uint32_t start = byte < 0 ? hal_millis() : 0;
    for (uint32_t passed = 0; byte < 0 && passed < _timeout; passed = hal_millis() - start) {
        awaitByte(_timeout - passed);
        byte = (this->*take)();
    }
    return byte;
}

/* How much of the text has come, if `matched` bytes of it had and then this one. */
static size_t match(const char *text, size_t matched, char byte) {
    for (size_t kept = matched + 1; kept-- > 0;) {
        if (text[kept] == byte && memcmp(text, text + matched - kept, kept) == 0) {
            return kept + 1;
        }
    }
    return 0;
}

bool Stream::findUntil(const char *target, size_t size, const char *end, size_t endSize) {
    size_t found = 0;
    for (size_t ended = 0; found < size && (endSize == 0 || ended < endSize);) {
        int byte = timedRead();
        if (byte < 0) {
            break;
        }
        found = match(target, found, (char)byte);
        ended = endSize > 0 ? match(end, ended, (char)byte) : 0;
    }
    return found == size;
}

int Stream::skipToNumber(LookaheadMode mode, bool takesPoint) {
    for (;; read()) {
        int byte = timedPeek();
        if (byte < 0 || byte == '-' || isDigit(byte) || (takesPoint && byte == '.')) {
            return byte;
        }
        if (mode == SKIP_NONE || (mode == SKIP_WHITESPACE && !isSpace(byte))) {
            return -1;
        }
    }
}

long Stream::parseInt(LookaheadMode mode, char ignored) {
    int byte = skipToNumber(mode, false);
    bool isNegative = byte == '-';
    uint32_t value = 0;
    for (bool isFirst = true; byte >= 0 && (isFirst || isDigit(byte) || (char)byte == ignored);
         isFirst = false) {
        value = isDigit(byte) ? value * 10 + (byte - '0') : value;
        read();
        byte = timedPeek();
    }
    return (long)(isNegative ? 0 - value : value);
}

float Stream::parseFloat(LookaheadMode mode, char ignored) {
    int byte = skipToNumber(mode, true);
    float sign = byte == '-' ? -1 : 1;
    float value = 0;
    float scale = 1;
    bool hasPoint = false;
    for (bool isFirst = true; byte >= 0 && (isFirst || isDigit(byte) ||
                                            (byte == '.' && !hasPoint) || (char)byte == ignored);
         isFirst = false) {
        if (isDigit(byte)) {
            value = value * 10 + (float)(byte - '0');
            scale *= hasPoint ? 10 : 1;
        }
        hasPoint |= byte == '.';
        read();
        byte = timedPeek();
    }
    return sign * value / scale;
}

size_t Stream::readUpTo(int end, char *out, size_t room) {
    size_t size = 0;
    for (int byte = 0; size < room && (byte = timedRead()) >= 0 && byte != end;) {
        out[size++] = (char)byte;
    }
    return size;
}

String Stream::readText(int end) {
    String text;
    for (int byte = 0; (byte = timedRead()) >= 0 && byte != end;) {
        text += (char)byte;
    }
    return text;
}
