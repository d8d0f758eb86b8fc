#define SKETCH_WITHOUT_STD
#include "IRremote.h"

IRrecv IrReceiver;
IRsend IrSender;

bool IRrecv::decode(decode_results *results) {
    IRData data;
    sketch_ir_note_old_style();
    if (!available()) {
        return false;
    }
    if (!sketch_ir_decode_old(&sketch_ir_frame, &data)) {
        resume();
        return false;
    }
    *results = {data.protocol,
                0,
                data.decodedRawData,
                data.numberOfBits,
                data.protocol == NEC && data.numberOfBits == 0,
                sketch_ir_frame.OverflowFlag,
                sketch_ir_frame.rawbuf,
                sketch_ir_frame.rawlen};
    return true;
}

const __FlashStringHelper *getProtocolString(decode_type_t protocol) {
    switch (protocol) {
    case NEC:
        return F("NEC");
    case NEC2:
        return F("NEC2");
    case ONKYO:
        return F("Onkyo");
    case SONY:
        return F("Sony");
    case RC6:
        return F("RC6");
    default:
        return F("UNKNOWN");
    }
}

static void printHex(Print *out, const __FlashStringHelper *label, uint32_t value) {
    out->print(label);
    out->print(value, HEX);
}

bool IRrecv::printIRResultShort(Print *out) const {
    const IRData &data = decodedIRData;
    if ((data.flags & IRDATA_FLAGS_WAS_OVERFLOW) != 0) {
        out->println(F("Overflow"));
        return false;
    }
    out->print(F("Protocol="));
    out->print(getProtocolString());
    if (data.protocol == UNKNOWN) {
        printHex(out, F(" Hash=0x"), data.decodedRawData);
    } else {
        printHex(out, F(" Address=0x"), data.address);
        printHex(out, F(" Command=0x"), data.command);
    }
    if ((data.flags & IRDATA_FLAGS_IS_REPEAT) != 0) {
        out->print(F(" Repeat"));
    } else if (data.protocol != UNKNOWN) {
        printHex(out, F(" Raw-Data=0x"), data.decodedRawData);
        out->print(' ');
        out->print(data.numberOfBits);
        out->print((data.flags & IRDATA_FLAGS_IS_MSB_FIRST) != 0 ? F(" bits MSB first")
                                                                 : F(" bits LSB first"));
    }
    out->println();
    return data.protocol != UNKNOWN;
}

void IRrecv::printIRResultMinimal(Print *out) const {
    out->print(F("P="));
    out->print((int)decodedIRData.protocol);
    printHex(out, F(" A=0x"), decodedIRData.address);
    printHex(out, F(" C=0x"), decodedIRData.command);
    printHex(out, F(" Raw=0x"), decodedIRData.decodedRawData);
    if ((decodedIRData.flags & IRDATA_FLAGS_IS_REPEAT) != 0) {
        out->print(F(" R"));
    }
}

void IRrecv::printIRSendUsage(Print *out) const {
    if (decodedIRData.protocol != UNKNOWN && (decodedIRData.flags & IRDATA_FLAGS_IS_REPEAT) == 0) {
        out->print(F("Send with: IrSender.send"));
        out->print(getProtocolString());
        printHex(out, F("(0x"), decodedIRData.address);
        printHex(out, F(", 0x"), decodedIRData.command);
        out->println(F(", <numberOfRepeats>);"));
    }
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): a device has one receiver
void IRrecv::printIRResultRawFormatted(Print *out, bool inMicros) const {
    out->print(F("rawData["));
    out->print(decodedIRData.rawlen);
    out->print(F("]:"));
    for (uint16_t i = 0; i < decodedIRData.rawlen; i++) {
        out->print(i % 2 == 0 ? F(" -") : F(" +"));
        out->print((uint32_t)sketch_ir_frame.rawbuf[i] * (inMicros ? MICROS_PER_TICK : 1));
    }
    out->println();
}

void IRrecv::printDecoders(Print *out, uint8_t chosen) {
    out->print((chosen & (SKETCH_IR_NEC | SKETCH_IR_ONKYO)) != 0 ? F("NEC/NEC2/Onkyo, ") : F(""));
    out->print((chosen & SKETCH_IR_SONY) != 0 ? F("Sony, ") : F(""));
    out->print((chosen & SKETCH_IR_RC6) != 0 ? F("RC6, ") : F(""));
    out->print((chosen & SKETCH_IR_HASH) != 0 ? F("Hash ") : F(""));
}
