#include "../core/inside.h"

#define SKETCH_WITHOUT_STD
#include <Arduino.h>

EspClass ESP;

uint64_t micros64() {
    static uint64_t known_ms;
    sketch_point();
    known_ms += (uint32_t)(hal_millis() - (uint32_t)known_ms);
    return known_ms * 1000 + (uint32_t)(hal_micros() - (uint32_t)(known_ms * 1000));
}

void analogWriteFreq(uint32_t) {
    SKETCH_NOTE("PWM has a duty here, but no frequency");
}

void EspClass::restart() {
    hal_reboot();
    abort();
}

void EspClass::deepSleep(uint64_t us) {
    for (uint64_t left_ms = us / 1000; us == 0 || left_ms > 0;) {
        uint32_t ms = us == 0 || left_ms > LONGEST_BLOCK_MS ? LONGEST_BLOCK_MS : (uint32_t)left_ms;
        hal_delay_ms(ms);
        left_ms -= ms;
    }
    restart();
}

/* Takes the largest blocks that there are, one after the other, and gives them back. */
uint32_t EspClass::getFreeHeap() {
    uint32_t total = 0;
    void *taken = nullptr;
    for (uint32_t size = 1U << 18; size >= 64; size /= 2) {
        for (void *block = nullptr; (block = malloc(size)) != nullptr; taken = block) {
            *(void **)block = taken;
            total += size;
        }
    }
    while (taken != nullptr) {
        void *next = *(void **)taken;
        free(taken);
        taken = next;
    }
    return total;
}

#ifdef ESP8266
void EspClass::wdtFeed() {
    schedule_feed_watchdog();
}
#endif
