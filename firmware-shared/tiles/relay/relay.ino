// Joins two fields through the service port. The tile that touches this one talks to the tile that
// touches the relay at the other end. Red: the line is silent. Green: the face that is relayed.
#include "Serial.h"
#include "relay.h"

#define SILENT_MS 500

ServicePortSerial port;
relay_t relay;
Timer silence;
byte face;

void setup() {
    port.begin();
}

void take_from_face() {
    if (isValueReceivedOnFaceExpired(face) && !isAlone()) {
        face = (face + 1) % FACE_COUNT;
    }
    relay.out.value = isAlone() ? 0 : getLastValueReceivedOnFace(face);
    if (relay.out.size == 0 && getDatagramLengthOnFace(face) <= RELAY_DATAGRAM_BYTES) {
        relay.out.size = getDatagramLengthOnFace(face);
        memcpy(relay.out.datagram, getDatagramOnFace(face), relay.out.size);
        markDatagramReadOnFace(face);
    }
}

void give_to_face() {
    setValueSentOnAllFaces(silence.isExpired() ? 0 : relay.in.value);
#ifdef BGA_CUSTOM_BLINKLIB
    if (isDatagramPendingOnFace(face)) {
        return;
    }
#endif
    if (relay.in.size > 0) {
        sendDatagramOnFace(relay.in.datagram, relay.in.size, face);
        relay.in.size = 0;
    }
}

void loop() {
    take_from_face();
    while (port.available() > 0) {
        relay_hear(&relay, (byte)port.read());
        silence.set(SILENT_MS);
    }
    port.write(relay.byte);
    give_to_face();
    setColor(silence.isExpired() ? RED : dim(BLUE, 100));
    if (!isAlone()) {
        setColorOnFace(GREEN, face);
    }
}
