// The way that does not work: a tile follows any neighbour that differs from it, so after a click
// it reads the old mode back.
byte mode;

void setup() {
}

void loop() {
    FOREACH_FACE(face) {
        if (!isValueReceivedOnFaceExpired(face) && getLastValueReceivedOnFace(face) != mode) {
            mode = getLastValueReceivedOnFace(face) % 4;
            break;
        }
    }
    if (buttonSingleClicked()) {
        mode = (mode + 1) % 4;
    }
    const Color colors[] = {RED, YELLOW, GREEN, CYAN};
    setColor(colors[mode]);
    setValueSentOnAllFaces(mode);
}
