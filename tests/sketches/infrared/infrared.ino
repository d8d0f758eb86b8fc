/* A laser tag gun with IRremote in either style. Each byte on the serial port is an order. */
#include <Adafruit_NeoPixel.h>
#include <IRremote.h>

const uint8_t RECEIVER = 2, EMITTER = 3, STRIP = 6, SPEAKER = 8;
const unsigned RAW[] = {3000, 1000, 500, 1500, 500, 500, 1500};

IRrecv oldReceiver(RECEIVER);
IRsend oldSender;
Adafruit_NeoPixel strip(150, STRIP, NEO_GRB + NEO_KHZ800);
bool isOld, beeps, restarts, animates, isCareful, holds;
int frames, goodFrames;

void setup() {
    Serial.begin(115200);
    IrReceiver.begin(RECEIVER, DISABLE_LED_FEEDBACK);
    IrSender.begin(EMITTER);
    strip.begin();
}

void send(char order) {
    switch (order) {
    case 'n':
        return IrSender.sendNEC(0x12, 0x34, 0);
    case 'w':
        return IrSender.sendNEC(0x1234, 0x56, 1);
    case 'k':
        return IrSender.sendNECRaw(0x01020304);
    case 's':
        return IrSender.sendSony(0x15, 0x2A, 0, 15);
    case 'c':
        return IrSender.sendRC6(0x12, 0x34, 0);
    case 'r':
        return IrSender.sendRaw(RAW, sizeof RAW / sizeof *RAW, 38);
    case 'N':
        return oldSender.sendNEC(0x20DF10EF, 32);
    case 'S':
        return oldSender.sendSony(0xA90, 12);
    case 'C':
        return oldSender.sendRC6(0x5FEFFFF0, 32);
    }
}

void obey(char order) {
    isOld |= order == 'O';
    beeps |= order == 'B';
    restarts |= order == 'R';
    animates |= order == 'A';
    isCareful |= order == 'I';
    holds ^= order == 'H';
    if (order == 'E') {
        oldReceiver.enableIRIn();
    }
    send(order);
}

bool hear() {
    decode_results results;
    if (isOld && oldReceiver.decode(&results)) {
        Serial.print(getProtocolString(results.decode_type));
        Serial.print(' ');
        Serial.print(results.bits);
        Serial.print(' ');
        Serial.println(results.value, HEX);
        return true;
    }
    if (!isOld && IrReceiver.decode()) {
        IrReceiver.printIRResultShort(&Serial);
        goodFrames += IrReceiver.decodedIRData.decodedRawData == 0xCB34ED12;
        return true;
    }
    return false;
}

void loop() {
    static unsigned long shownMs;
    if (Serial.available() > 0) {
        obey((char)Serial.read());
    }
    if (!holds && hear()) {
        frames++;
        IrReceiver.resume();
        if (beeps) {
            tone(SPEAKER, 880, 20);
            delay(20);
        }
        if (restarts) {
            IrReceiver.restartTimer();
        }
    }
    if (animates && millis() - shownMs >= 20 && (!isCareful || IrReceiver.isIdle())) {
        shownMs = millis();
        strip.show();
    }
    delay(1);
}
