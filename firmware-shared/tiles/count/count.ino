// A click counts the field. Tiles are blue while they wait; the clicked one then shows the number
// in binary, from face 0 on, and prints it.
#include "Serial.h"
#include "flood.h"

#define ASK_EVERY_MS 600
// A neighbour that is busy, or whose probes collide with ours, expires although it is there.
#define GONE_MS 1500

enum {
    QUESTION_BYTES = 2,
    ANSWER_BYTES = 4
};

ServicePortSerial port;
flood_t flood;
Timer ask_again, gone[FACE_COUNT];
uint16_t next_tag, asked_tag;

void setup() {
    port.begin();
    for (byte place = 0; place < SERIAL_NUMBER_LEN; place++) {
        next_tag = next_tag * 31 + getSerialNumberByte(place);
    }
}

void listen(byte face) {
    const byte *bytes = getDatagramOnFace(face);
    uint16_t tag = bytes[0] | (uint16_t)bytes[1] << 8;
    if (getDatagramLengthOnFace(face) == QUESTION_BYTES) {
        flood_hear_question(&flood, face, tag);
    } else if (getDatagramLengthOnFace(face) == ANSWER_BYTES) {
        flood_hear_answer(&flood, face, tag, bytes[2] | (uint16_t)bytes[3] << 8);
    }
    markDatagramReadOnFace(face);
}

void give_up_on_nobody(byte face) {
    if (!isValueReceivedOnFaceExpired(face) || asked_tag != flood.tag) {
        gone[face].set(GONE_MS);
    } else if (gone[face].isExpired()) {
        flood_hear_answer(&flood, face, flood.tag, 0);
    }
}

void speak(byte face, bool may_ask) {
    uint16_t count = 0;
    bool answers = flood_take_answer(&flood, face, &count);
    uint16_t tag = flood.tag;
    if (!answers && flood_take_latecomer(&flood, face)) {
        answers = true;
        tag = flood.former_tag;
    }
    const byte bytes[] = {lowByte(tag), highByte(tag), lowByte(count), highByte(count)};
    if (answers || (may_ask && bitRead(flood.awaited, face))) {
        sendDatagramOnFace(bytes, answers ? ANSWER_BYTES : QUESTION_BYTES, face);
    }
}

void show() {
    setColor(flood.awaited != 0 ? BLUE : dim(WHITE, 80));
    FOREACH_FACE(face) {
        if (flood.parent == FLOOD_ROOT && flood.awaited == 0) {
            setColorOnFace(bitRead(flood.total, face) ? GREEN : OFF, face);
        }
    }
}

void loop() {
    if (buttonSingleClicked() && flood.awaited == 0) {
        next_tag += 2;
        flood_join(&flood, next_tag | 1, FLOOD_ROOT);
    }
    FOREACH_FACE(face) {
        listen(face);
    }
    FOREACH_FACE(face) {
        give_up_on_nobody(face);
    }
    bool may_ask = asked_tag != flood.tag || ask_again.isExpired();
    if (may_ask) {
        asked_tag = flood.tag;
        ask_again.set(ASK_EVERY_MS);
    }
    FOREACH_FACE(face) {
        speak(face, may_ask);
    }
    uint16_t count = 0;
    if (flood_take_answer(&flood, FLOOD_ROOT, &count)) {
        port.print("counted ");
        port.println(count);
    }
    show();
}
