/* Infrared with no library: an LED on any pin, and receiver modules such as the TSOP38238, whose
 * output is low during a mark. It takes no timer, so tones and servos go on. */
#ifndef HEXBENCH_INFRARED_H
#define HEXBENCH_INFRARED_H

#ifdef HEXBENCH_IRREMOTE_H
#error "Include HexbenchInfrared.h or HexbenchIRremote.h, and not both"
#endif

#include "Hexbench.h"
#include "infrared/carrier.h"
#include "infrared/ir_capture.h"

#ifndef HEXBENCH_IR_RECEIVERS
#define HEXBENCH_IR_RECEIVERS 1
#endif

static_assert(HEXBENCH_IR_LENGTHS >= 1 && HEXBENCH_IR_LENGTHS <= 255, "a frame has 1 to 255");

// NOLINTBEGIN(misc-definitions-in-headers): a sketch chooses its drivers by including them
namespace hexbench_infrared {

struct Receiver {
    uint8_t pin;
    ir_capture_t capture;
};

static Receiver receivers[HEXBENCH_IR_RECEIVERS];
static volatile uint8_t count;

#ifdef __AVR__
static void on_edge(void) {
#else
static void IRAM_ATTR on_edge(void) {
#endif
    uint32_t now_us = micros();
    for (uint8_t i = 0; i < count; i++) {
        ir_capture_edge(&receivers[i].capture, digitalRead(receivers[i].pin) == LOW, now_us);
    }
}

#ifdef __AVR__
ISR(PCINT0_vect) {
    on_edge();
}
ISR(PCINT1_vect, ISR_ALIASOF(PCINT0_vect));
ISR(PCINT2_vect, ISR_ALIASOF(PCINT0_vect));

/* Every pin of an Uno has a pin change interrupt; some of a Mega's have the other sort, or none. */
static void watch(int pin) {
    if (digitalPinToPCICR(pin) != NULL) {
        *digitalPinToPCMSK(pin) |= _BV(digitalPinToPCMSKbit(pin));
        PCICR |= _BV(digitalPinToPCICRbit(pin));
    } else if (NUM_DIGITAL_PINS > 22) {
        attachInterrupt(digitalPinToInterrupt(pin), on_edge, CHANGE);
    }
}
#else
static void watch(uint8_t pin) {
    attachInterrupt(digitalPinToInterrupt(pin), on_edge, CHANGE);
}
#endif

/* Starts it on first use. NULL if the pin is not free, or all receivers are taken. */
static ir_capture_t *capture_on(uint8_t pin) {
    pin = hexbench_usable_pin(pin);
    for (uint8_t i = 0; i < count; i++) {
        if (receivers[i].pin == pin) {
            return &receivers[i].capture;
        }
    }
    if (pin == HEXBENCH_NO_PIN || count == HEXBENCH_IR_RECEIVERS) {
        return NULL;
    }
    Receiver *receiver = &receivers[count];
    receiver->pin = pin;
    ir_capture_start(&receiver->capture, micros());
    pinMode(pin, INPUT_PULLUP);
    count = count + 1;
    watch(pin);
    return &receiver->capture;
}

static bool has_frame(ir_capture_t *capture) {
    noInterrupts();
    bool has = ir_capture_has_frame(capture, micros());
    interrupts();
    return has;
}

static void drop_frame(ir_capture_t *capture) {
    noInterrupts();
    capture->stage = IR_CAPTURE_WAITING;
    interrupts();
}

} // namespace hexbench_infrared

bool hexbench_has_ir(void) {
    return true;
}

/* Each length ends at its time from the start, so that what interrupts take does not add up. */
bool board_ir_send(uint8_t pin, const uint16_t *lengths_us, uint8_t count) {
    pin = hexbench_usable_pin(pin);
    if (pin == HEXBENCH_NO_PIN) {
        return false;
    }
    pinMode(pin, OUTPUT);
    digitalWrite(pin, LOW);
    uint32_t end_us = micros();
    for (uint8_t i = 0; i < count; i++) {
        end_us += lengths_us[i];
        if (i % 2 == 0) {
            hexbench_carrier::shine_until(pin, end_us);
        }
        agent_note_progress();
        while ((int32_t)(micros() - end_us) < 0) {
        }
    }
    return true;
}

uint8_t board_ir_receive(uint8_t pin, uint16_t *lengths_us, uint8_t capacity) {
    using namespace hexbench_infrared;
    ir_capture_t *capture = capture_on(pin);
    if (capture == NULL || capacity == 0 || !has_frame(capture)) {
        return 0;
    }
    uint8_t stored = capture->count < capacity ? capture->count : capacity;
    for (uint8_t i = 0; i < stored; i++) {
        lengths_us[i] = capture->ticks[i] * IR_CAPTURE_TICK_US;
    }
    drop_frame(capture);
    return stored;
}

void board_ir_listen(uint8_t pin) {
    ir_capture_t *capture = hexbench_infrared::capture_on(pin);
    if (capture != NULL) {
        hexbench_infrared::drop_frame(capture);
    }
}

bool board_ir_is_busy(uint8_t pin) {
    const ir_capture_t *capture = hexbench_infrared::capture_on(pin);
    noInterrupts();
    bool is_busy = capture != NULL && ir_capture_is_busy(capture, micros());
    interrupts();
    return is_busy;
}

bool board_ir_has_frame(void) {
    using namespace hexbench_infrared;
    bool has = false;
    for (uint8_t i = 0; i < count; i++) {
        has |= has_frame(&receivers[i].capture);
    }
    return has;
}
// NOLINTEND(misc-definitions-in-headers)

#endif
