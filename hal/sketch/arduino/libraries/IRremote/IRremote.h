/* IRremote in the styles of 2.x and of 4.x. What a sketch's #defines decide is in this header. */
#ifndef SKETCH_IRREMOTE_H
#define SKETCH_IRREMOTE_H

#include "sketch_ir.h"

#include <Arduino.h>

#define VERSION_IRREMOTE "4.7.1"
#define VERSION_IRREMOTE_MAJOR 4
#define ENABLE_LED_FEEDBACK true
#define DISABLE_LED_FEEDBACK false
#define USE_DEFAULT_FEEDBACK_LED_PIN 0
#define NO_REPEATS 0
#define SEND_REPEAT_COMMAND true
#define PROTOCOL_IS_MSB_FIRST IRDATA_FLAGS_IS_MSB_FIRST
#define PROTOCOL_IS_LSB_FIRST IRDATA_FLAGS_IS_LSB_FIRST
#define SIRCS_12_PROTOCOL 12
#define SIRCS_15_PROTOCOL 15
#define SIRCS_20_PROTOCOL 20
#define NEC_KHZ 38
#define SONY_KHZ 40
#define NEC_BITS 32
#define REPEAT 0xFFFFFFFF
#define USECPERTICK MICROS_PER_TICK
#define RAWBUF SKETCH_IR_ENTRIES
#ifndef RAW_BUFFER_LENGTH
#define RAW_BUFFER_LENGTH SKETCH_IR_ENTRIES
#endif
#ifndef MARK_EXCESS_MICROS
#define MARK_EXCESS_MICROS 20
#endif
#define MARK_EXCESS MARK_EXCESS_MICROS

typedef uint32_t IRRawDataType;
typedef uint32_t IRDecodedRawDataType;

struct decode_results {
    decode_type_t decode_type;
    union {
        uint16_t address, panasonicAddress;
    };
    unsigned long value;
    int bits;
    bool isRepeat, overflow;
    uint16_t *rawbuf;
    int rawlen;
};

const __FlashStringHelper *getProtocolString(decode_type_t protocol);

inline bool matchTicks(uint16_t ticks, uint16_t us) {
    return sketch_ir_matches(ticks, us);
}

#define matchMark matchTicks
#define matchSpace matchTicks
#define MATCH matchTicks
#define MATCH_MARK matchTicks
#define MATCH_SPACE matchTicks

inline void setLEDFeedback(bool isOn) {
    if (isOn) {
        SKETCH_NOTE("IRremote's feedback LED stays dark here");
    }
}

// NOLINTBEGIN(readability-convert-member-functions-to-static): a device has one receiver
class IRrecv {
  public:
    constexpr IRrecv(uint8_t pin = SKETCH_IR_NO_PIN, uint8_t /*feedbackPin*/ = 0)
        : decodedIRData(), pin(pin) {
    }

    void begin(uint8_t newPin, bool hasFeedback = false, uint8_t /*feedbackPin*/ = 0) {
        setLEDFeedback(hasFeedback);
        setReceivePin(newPin);
        start();
    }
    void setReceivePin(uint8_t newPin) {
        pin = newPin;
    }
    void start() const {
#ifdef IR_USE_AVR_TIMER1
        sketch_ir_start(pin, true);
#else
        sketch_ir_start(pin, false);
#endif
    }
    void start(uint32_t /*gapUs*/) const {
        start();
    }
    void enableIRIn() const {
        start();
    }
    void restartAfterSend() {
        restartTimer();
    }
    void restartTimer(uint32_t /*gapUs*/ = 0) {
        sketch_ir_restart_timer();
    }
    void stopTimer() {
        sketch_ir_stop_timer();
    }
    void stop() {
        stopTimer();
    }
    void end() {
        stopTimer();
    }
    void disableIRIn() {
        stopTimer();
    }
    void blink13(bool isOn) {
        setLEDFeedback(isOn);
    }
    void registerReceiveCompleteCallback(void (*callback)()) {
        sketch_ir_on_frame(callback);
    }

    bool available() {
        return sketch_ir_has_frame();
    }
    bool isIdle() {
        return sketch_ir_is_idle();
    }
    void resume() {
        sketch_ir_resume();
    }
    bool decode() {
        bool hasFrame = available();
        if (hasFrame) {
            sketch_ir_decode(&irparams, decoders(), &decodedIRData);
        }
        return hasFrame;
    }
    IRData *read() {
        return decode() ? &decodedIRData : nullptr;
    }
    bool decode(decode_results *results);

    const __FlashStringHelper *getProtocolString() const {
        return ::getProtocolString(decodedIRData.protocol);
    }
    /* Returns whether it printed a known protocol. */
    bool printIRResultShort(Print *out) const;
    void printIRResultMinimal(Print *out) const;
    void printIRSendUsage(Print *out) const;
    void printIRResultRawFormatted(Print *out, bool inMicros = true) const;
    static void printActiveIRProtocols(Print *out) {
        printDecoders(out, decoders());
    }

    IRData decodedIRData;
    static constexpr irparams_struct &irparams = sketch_ir_frame;

  private:
    static void printDecoders(Print *out, uint8_t chosen);
    /* A sketch that names none has all. */
    static uint8_t decoders() {
        uint8_t named = 0;
#ifdef DECODE_NEC
        named |= SKETCH_IR_NEC;
#endif
#ifdef DECODE_ONKYO
        named |= SKETCH_IR_ONKYO;
#endif
#ifdef DECODE_SONY
        named |= SKETCH_IR_SONY;
#endif
#ifdef DECODE_RC6
        named |= SKETCH_IR_RC6;
#endif
#ifdef DECODE_HASH
        named |= SKETCH_IR_HASH;
#endif
#if defined(DECODE_DISTANCE_WIDTH) || defined(DECODE_RC5) || defined(DECODE_SAMSUNG) ||            \
    defined(DECODE_LG) || defined(DECODE_JVC) || defined(DECODE_DENON) ||                          \
    defined(DECODE_KASEIKYO) || defined(DECODE_PANASONIC) || defined(DECODE_MAGIQUEST) ||          \
    defined(DECODE_FAST) || defined(DECODE_WHYNTER) || defined(DECODE_BOSEWAVE) ||                 \
    defined(DECODE_LEGO_PF) || defined(DECODE_BEO) || defined(DECODE_OPENLASIR)
        SKETCH_NOTE("IRremote decodes only NEC, Onkyo, Sony and RC6 here");
#endif
        return named != 0 ? named : SKETCH_IR_USUAL;
    }

    uint8_t pin;
};
// NOLINTEND(readability-convert-member-functions-to-static)

#include "sketch_ir_sender.h"

inline void printActiveIRProtocols(Print *out) {
    IRrecv::printActiveIRProtocols(out);
}

extern IRrecv IrReceiver;
extern IRsend IrSender;

#endif
