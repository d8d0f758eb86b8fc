/* Interrupts on pins. */
#include "inside.h"

#include <Arduino.h>

#ifdef ARDUINO_ARCH_AVR
#define FIRST_PIN 2U
#define COUNT 2U
#else
#define FIRST_PIN 0U
#define COUNT SKETCH_PIN_COUNT
#endif
#define LEVEL_REPEAT_US 100U

typedef struct {
    void (*handler)(void *);
    void *argument;
    uint8_t mode;
    bool was_high;
} interrupt_t;

static void run_handlers(void);

static interrupt_t attached[COUNT];
static sketch_service_t service = {.wake_on = HAL_WAKE_PIN, .context = SKETCH_IN_INTERRUPT};

static bool is_level(uint8_t mode) {
    return mode == ONLOW || mode == ONHIGH;
}

static void run_handlers(void) {
    for (uint8_t i = 0; i < COUNT; i++) {
        interrupt_t *interrupt = &attached[i];
        if (interrupt->handler == NULL) {
            continue;
        }
        bool is_high = hal_pin_read((uint8_t)(FIRST_PIN + i));
        bool has_changed = is_high != interrupt->was_high;
        uint8_t mode = interrupt->mode;
        interrupt->was_high = is_high;
        if (is_level(mode) ? is_high == (mode == ONHIGH)
                           : has_changed && (mode == CHANGE || is_high == (mode == RISING))) {
            interrupt->handler(interrupt->argument);
            if (is_level(mode)) {
                sketch_serve_after(&service, LEVEL_REPEAT_US);
            }
        }
    }
}

void attachInterruptArg(uint8_t number, void (*handler)(void *), void *argument, int mode) {
    if (number >= COUNT) {
        SKETCH_NOTE("attachInterrupt() does nothing: that pin has no interrupt on this board");
        return;
    }
    uint8_t pin = (uint8_t)(FIRST_PIN + number);
    pins_expect_input(pin, pins_rests_high(pin) || mode == FALLING || mode == ONLOW);
    attached[number] = (interrupt_t){handler, argument, (uint8_t)mode, hal_pin_read(pin)};
    service.run = run_handlers;
    service.is_due |= is_level((uint8_t)mode);
    sketch_serve(&service);
}

/* On each of these processors, a function may be given an argument that it does not take. */
void attachInterrupt(uint8_t number, void (*handler)(void), int mode) {
    attachInterruptArg(number, (void (*)(void *))handler, NULL, mode);
}

void detachInterrupt(uint8_t number) {
    if (number < COUNT) {
        attached[number].handler = NULL;
    }
}

void interrupts_note_write(uint8_t pin) {
    uint8_t number = (uint8_t)(pin - FIRST_PIN);
    if (number < COUNT && attached[number].handler != NULL) {
        service.is_due = true;
        services_run(SKETCH_IN_INTERRUPT);
    }
}

void sketch_interrupts_on(void) {
    sketch_status |= SKETCH_INTERRUPTS_ON;
    sketch_point();
}

/* An interrupt that is on its way still comes first. */
void sketch_interrupts_off(void) {
    sketch_point();
    sketch_status &= (uint8_t)~SKETCH_INTERRUPTS_ON;
}
