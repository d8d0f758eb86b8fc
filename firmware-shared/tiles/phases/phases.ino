// A click moves the whole field to its next colour, by inert, go and resolve.
#include "phases.h"

phases_t tile;

void setup() {
}

void loop() {
    byte values[FACE_COUNT];
    byte count = 0;
    FOREACH_FACE(face) {
        if (!isValueReceivedOnFaceExpired(face)) {
            values[count++] = getLastValueReceivedOnFace(face);
        }
    }
    phases_step(&tile, values, count);
    if (buttonSingleClicked()) {
        phases_click(&tile);
    }
    const Color colors[] = {RED, YELLOW, GREEN, CYAN};
    setColor(colors[tile.mode]);
    setValueSentOnAllFaces(phases_value(&tile));
}
