// A click moves the whole field to its next colour: a tile follows a neighbour that has changed.
#include "cached.h"

cached_t tile;

void setup() {
}

void loop() {
    FOREACH_FACE(face) {
        if (!isValueReceivedOnFaceExpired(face)) {
            cached_hear(&tile, face, getLastValueReceivedOnFace(face));
        }
    }
    if (buttonSingleClicked()) {
        cached_click(&tile);
    }
    const Color colors[] = {RED, YELLOW, GREEN, CYAN};
    setColor(colors[tile.mode]);
    setValueSentOnAllFaces(tile.mode);
}
