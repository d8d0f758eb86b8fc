#define SKETCH_WITHOUT_STD
#include "IPAddress.h"

bool IPAddress::fromString(const char *text) {
    uint8_t read[sizeof bytes];
    for (size_t i = 0; i < sizeof read; i++) {
        const char *start = text;
        unsigned number = 0;
        for (; isdigit(*text) != 0 && number <= UINT8_MAX; text++) {
            number = number * 10 + (*text - '0');
        }
        if (text == start || number > UINT8_MAX || *text++ != (i + 1 < sizeof read ? '.' : '\0')) {
            return false;
        }
        read[i] = (uint8_t)number;
    }
    memcpy(bytes, read, sizeof bytes);
    return true;
}

String IPAddress::toString() const {
    char text[sizeof "255.255.255.255"];
    (void)snprintf(text, sizeof text, "%u.%u.%u.%u", bytes[0], bytes[1], bytes[2], bytes[3]);
    return text;
}
