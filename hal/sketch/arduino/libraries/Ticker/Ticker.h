/* Calls a function later, or again and again, where radio callbacks run. */
#ifndef SKETCH_TICKER_H
#define SKETCH_TICKER_H

#ifdef ARDUINO_ARCH_AVR
#error "Ticker.h is for an ESP8266 or an ESP32"
#endif

#include <Arduino.h>
#include <sketch_alarms.h>

class Ticker {
  public:
    Ticker() = default;
    Ticker(const Ticker &) = delete;
    Ticker &operator=(const Ticker &) = delete;
    ~Ticker() {
        detach();
    }

    /* Each takes a function, and an argument for it if it has one. */
    template <class... T> void attach(float seconds, T... call) {
        start((uint64_t)(seconds * 1000 + 0.5F), true, call...);
    }
    template <class... T> void attach_ms(uint32_t ms, T... call) {
        start(ms, true, call...);
    }
    template <class... T> void once(float seconds, T... call) {
        start((uint64_t)(seconds * 1000 + 0.5F), false, call...);
    }
    template <class... T> void once_ms(uint32_t ms, T... call) {
        start(ms, false, call...);
    }
    void detach() {
        sketch_alarm_cancel(&alarm);
    }
    bool active() const {
        return alarm.is_set;
    }

  private:
    template <class F, class... T>
    void start(uint64_t ms, bool repeats, F function, T... argument) {
        detach();
        callback = [=]() mutable { function(argument...); };
        /* A copy, since the callback may start this Ticker anew. */
        alarm.ring = [](void *self) { std::function<void()>(((Ticker *)self)->callback)(); };
        alarm.argument = this;
        alarm.context = SKETCH_IN_RADIO;
        alarm.period_us = repeats ? max(ms, 1U) * 1000 : 0;
        alarm.due_us = micros64() + ms * 1000;
        sketch_alarm_set(&alarm);
    }

    sketch_alarm_t alarm = {};
    std::function<void()> callback;
};

#endif
