/* Infrared through the IRremote library, 4.6 or later, with one receiver. Use it in place of
 * HexbenchInfrared.h where the sketch calls that library too. */
#ifndef HEXBENCH_IRREMOTE_H
#define HEXBENCH_IRREMOTE_H

#ifdef HEXBENCH_INFRARED_H
#error "Include HexbenchInfrared.h or HexbenchIRremote.h, and not both"
#endif

#include "Hexbench.h"

/* Its buffer has an even size, and begins with an entry that it does not use. */
#define RAW_BUFFER_LENGTH ((HEXBENCH_IR_LENGTHS + 1) & ~1)
#define NO_LED_FEEDBACK_CODE
#ifdef __AVR__
#define IR_USE_AVR_TIMER1 /* its usual one is the tone's */
#ifdef HEXBENCH_SERVO_H
#error "On an AVR, IRremote and the servos both need timer 1: use HexbenchInfrared.h"
#endif
#endif

#include <IRremote.hpp>

// NOLINTBEGIN(misc-definitions-in-headers): a sketch chooses its drivers by including them
namespace hexbench_irremote {

const uint8_t CARRIER_KHZ = 38;

static uint8_t receiver_pin = HEXBENCH_NO_PIN;

/* The first pin that is asked for gets the receiver. */
static bool listens_on(uint8_t pin) {
    pin = hexbench_usable_pin(pin);
    if (pin != HEXBENCH_NO_PIN && receiver_pin == HEXBENCH_NO_PIN) {
        receiver_pin = pin;
        IrReceiver.begin(pin, DISABLE_LED_FEEDBACK);
    }
    return pin != HEXBENCH_NO_PIN && pin == receiver_pin;
}

} // namespace hexbench_irremote

bool hexbench_has_ir(void) {
    return true;
}

/* The receiver's interrupt, every 50 us, would break up a carrier that is made in software. */
bool board_ir_send(uint8_t pin, const uint16_t *lengths_us, uint8_t count) {
    using namespace hexbench_irremote;
    pin = hexbench_usable_pin(pin);
    if (pin == HEXBENCH_NO_PIN) {
        return false;
    }
    if (receiver_pin != HEXBENCH_NO_PIN) {
        IrReceiver.stopTimer();
    }
    IrSender.setSendPin(pin);
    IrSender.sendRaw(lengths_us, count, CARRIER_KHZ);
    if (receiver_pin != HEXBENCH_NO_PIN) {
        IrReceiver.restartTimer();
    }
    return true;
}

uint8_t board_ir_receive(uint8_t pin, uint16_t *lengths_us, uint8_t capacity) {
    if (!hexbench_irremote::listens_on(pin) || capacity == 0 || !IrReceiver.available()) {
        return 0;
    }
    uint8_t stored = 0;
    for (; stored < capacity && stored + 1U < IrReceiver.irparams.rawlen; stored++) {
        lengths_us[stored] = IrReceiver.irparams.rawbuf[stored + 1] * MICROS_PER_TICK;
    }
    IrReceiver.resume();
    return stored;
}

/* Its resume() would keep a frame that is coming in. */
void board_ir_listen(uint8_t pin) {
    if (hexbench_irremote::listens_on(pin)) {
        IrReceiver.irparams.StateForISR = IR_REC_STATE_IDLE;
    }
}

bool board_ir_is_busy(uint8_t pin) {
    return hexbench_irremote::listens_on(pin) && !IrReceiver.isIdle();
}

bool board_ir_has_frame(void) {
    return IrReceiver.available();
}
// NOLINTEND(misc-definitions-in-headers)

#endif
