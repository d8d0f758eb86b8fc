// Two tiles play a rally: each returns a datagram of 16 bytes, until it has flown six times.
//
// Bug: the ball is sent once. It can meet a full buffer or another packet, and the rally stalls.
// Fix: the ball carries its count, and is sent again until the next one comes back.
#include "../fixed.h"

const byte LAST_FLIGHT = 6;
const uint16_t RESEND_MS = 500;

byte flights; // the latest that this tile has sent or caught
byte ball[IR_DATAGRAM_LEN];
byte partner;
bool serves;
Timer patience;

void sendBall() {
    sendDatagramOnFace(ball, sizeof ball, partner);
    // The two wait for different times, so that they do not keep meeting.
    patience.set(RESEND_MS + flights % 2 * RESEND_MS / 2);
}

void hit(byte face) {
    partner = face;
    ball[0] = ++flights;
    sendBall();
}

void catchBall(byte face, byte flight) {
    if (flight > flights) {
        flights = flight;
        if (flight < LAST_FLIGHT) {
            hit(face);
        }
    }
}

void setup() {
}

void loop() {
    serves = buttonPressed() || serves;
    FOREACH_FACE(face) {
        if (isDatagramReadyOnFace(face)) {
            catchBall(face, getDatagramOnFace(face)[0]);
            markDatagramReadOnFace(face);
        } else if (serves && flights == 0 && !isValueReceivedOnFaceExpired(face)) {
            hit(face);
        }
    }
    if (FIXED && flights > 0 && ball[0] == flights && patience.isExpired()) {
        sendBall();
    }
    setColor(flights == LAST_FLIGHT ? GREEN : dim(BLUE, 40 * flights));
}
