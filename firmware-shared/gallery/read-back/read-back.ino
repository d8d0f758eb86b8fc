// A click moves all tiles on to the next colour.
//
// Bug: a tile follows any neighbour that differs. It looks away for a while after a change, which
// is long enough until a packet is lost. Then it reads the old colour back.
// Fix: it follows a neighbour only when that one's value is new.
#include "../fixed.h"

const uint16_t LOOK_AWAY_MS = 150;

byte mode;
byte heard[FACE_COUNT];
Timer lookingAway;

void adopt(byte newMode) {
    mode = newMode % 4;
    lookingAway.set(LOOK_AWAY_MS);
}

void setup() {
}

void loop() {
    FOREACH_FACE(face) {
        const byte value = getLastValueReceivedOnFace(face);
        const bool counts = FIXED ? value != heard[face]
                                  : lookingAway.isExpired() && !isValueReceivedOnFaceExpired(face);
        heard[face] = value;
        if (counts && value != mode) {
            adopt(value);
        }
    }
    if (buttonPressed()) {
        adopt(mode + 1);
    }
    const Color colors[] = {RED, YELLOW, GREEN, CYAN};
    setColor(colors[mode]);
    setValueSentOnAllFaces(mode);
}
