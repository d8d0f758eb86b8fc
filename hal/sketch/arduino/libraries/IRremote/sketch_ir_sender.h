/* The sending half of IRremote.h, which includes it. */
#ifndef SKETCH_IR_SENDER_H
#define SKETCH_IR_SENDER_H

class IRsend {
  public:
    constexpr IRsend(uint8_t pin = SKETCH_IR_NO_PIN) : sendPin(pin) {
    }

#ifdef IR_SEND_PIN
    void begin(bool hasFeedback = false, uint8_t /*feedbackPin*/ = 0) {
        setLEDFeedback(hasFeedback);
    }
    /* Sketches for 3.x name the pin twice. */
    void begin(int /*pin*/, bool hasFeedback = false, uint8_t /*feedbackPin*/ = 0) {
        setLEDFeedback(hasFeedback);
    }
#else
    void begin(uint8_t pin, bool hasFeedback = false, uint8_t /*feedbackPin*/ = 0) {
        setLEDFeedback(hasFeedback);
        setSendPin(pin);
    }
#endif
    void setSendPin(uint8_t pin) {
        sendPin = pin;
    }

    void sendNEC(uint16_t address, uint16_t command, int8_t repeats) {
        sendNECRaw(sketch_ir_nec_data(address, command), repeats);
    }
    void sendNEC2(uint16_t address, uint16_t command, int8_t repeats) {
        send(SKETCH_IR_NEC_CODE, sketch_ir_nec_data(address, command), NEC_BITS, false, repeats);
    }
    void sendOnkyo(uint16_t address, uint16_t command, int8_t repeats) {
        sendNECRaw((uint32_t)command << 16 | address, repeats);
    }
    void sendNECRaw(uint32_t data, int8_t repeats = 0) {
        sketch_ir_send_nec(sender(), data, repeats);
    }
    void sendNECRepeat() {
        sendNECRaw(0, -1);
    }
    void sendNECMSB(uint32_t data, uint8_t bits, bool isRepeat = false) {
        if (isRepeat || (data == REPEAT && !sketch_ir_is_old())) {
            sendNECRepeat();
        } else {
            send(SKETCH_IR_NEC_CODE, data, bits, true, 0);
        }
    }
    void sendNEC(uint32_t data, uint8_t bits) {
        send(SKETCH_IR_NEC_CODE, data, bits, true, 0);
    }
    void sendSony(uint16_t address, uint8_t command, int8_t repeats, uint8_t bits = 12) {
        send(SKETCH_IR_SONY_CODE, (uint32_t)address << 7 | (command & 0x7F), bits, false, repeats);
    }
    void sendSonyMSB(uint32_t data, uint8_t bits) {
        send(SKETCH_IR_SONY_CODE, data, bits, true, 0);
    }
    void sendSony(uint32_t data, uint8_t bits) {
        sendSonyMSB(data, bits);
    }
    void sendRC6(uint8_t address, uint8_t command, int8_t repeats, bool toggles = true) {
        isToggled = toggles && !isToggled;
        sketch_ir_send_rc6(sender(), (uint32_t)isToggled << 16 | (uint16_t)address << 8 | command,
                           20, repeats);
    }
    void sendRC6(uint32_t data, uint8_t bits) {
        sketch_ir_send_rc6(sender(), data, bits, 0);
    }
    void sendPulseDistanceWidth(uint8_t khz, uint16_t headerMark, uint16_t headerSpace,
                                uint16_t oneMark, uint16_t oneSpace, uint16_t zeroMark,
                                uint16_t zeroSpace, uint32_t data, uint8_t bits, uint8_t flags,
                                uint16_t periodMs, int8_t repeats) {
        checkCarrier(khz);
        send({{headerMark, headerSpace}, {oneMark, oneSpace}, {zeroMark, zeroSpace}, periodMs},
             data, bits, (flags & PROTOCOL_IS_MSB_FIRST) != 0, repeats);
    }
    /* Returns 0 for a protocol that it lacks. */
    size_t write(decode_type_t protocol, uint16_t address, uint16_t command, int8_t repeats = 0) {
        if (protocol == NEC) {
            sendNEC(address, command, repeats);
        } else if (protocol == NEC2) {
            sendNEC2(address, command, repeats);
        } else if (protocol == ONKYO) {
            sendOnkyo(address, command, repeats);
        } else if (protocol == SONY) {
            sendSony(address, command, repeats, address < 32 ? 12 : address < 256 ? 15 : 20);
        } else if (protocol == RC6) {
            sendRC6(address, command, repeats);
        } else {
            SKETCH_NOTE("IrSender.write() sends only NEC, Onkyo, Sony and RC6 here");
            return 0;
        }
        return 1;
    }
    size_t write(const IRData *data, int8_t repeats = 0) {
        return write(data->protocol, data->address, data->command, repeats);
    }

    /* Bytes are ticks, and wider numbers microseconds. */
    template <class Length> void sendRaw(const Length *lengths, uint16_t count, uint8_t khz) {
        sendLengths(lengths, count, khz, false);
    }
    template <class Length> void sendRaw_P(const Length *lengths, uint16_t count, uint8_t khz) {
        sendLengths(lengths, count, khz, true);
    }

    uint8_t sendPin;

  private:
    sketch_ir_sender_t sender() const {
#ifdef SEND_PWM_BY_TIMER
        const bool usesTimer = true;
#else
        const bool usesTimer = false;
#endif
#ifdef IR_SEND_PIN
        return {IR_SEND_PIN, usesTimer};
#else
        return {sendPin, usesTimer};
#endif
    }
    void send(const sketch_ir_code_t &code, uint32_t data, uint8_t bits, bool isHighFirst,
              int8_t repeats) const {
        sketch_ir_send_bits(sender(), &code, data, bits, isHighFirst, repeats);
    }
    static void checkCarrier(uint8_t khz) {
        if (khz < 36 || khz > 40) {
            SKETCH_NOTE("an infrared receiver hears every carrier frequency here");
        }
    }
    template <class Length>
    void sendLengths(const Length *lengths, uint16_t count, uint8_t khz, bool isInFlash) {
        checkCarrier(khz);
        if (sizeof(Length) == sizeof(uint16_t) && !isInFlash) {
            sketch_ir_send_raw(sender(), (const uint16_t *)lengths, count);
            return;
        }
        auto *us = (uint16_t *)__builtin_alloca(count * sizeof(uint16_t));
        for (uint16_t i = 0; i < count; i++) {
            Length length;
            (isInFlash ? memcpy_P(&length, lengths + i, sizeof length)
                       : memcpy(&length, lengths + i, sizeof length));
            us[i] = (uint16_t)(sizeof length == 1 ? length * MICROS_PER_TICK : length);
        }
        sketch_ir_send_raw(sender(), us, count);
    }

    bool isToggled = true;
};

#endif
