// The benchmark's game, of about a launch game's weight. Fire spreads from tile to tile, burns
// each one out, and lets it grow again; every face flickers by itself.
enum Life {
    GROWING,
    GROWN,
    BURNING,
    ASHES
};

#define BURN_MS 1500
#define ASHES_MS 2500
#define GROW_MS 3000

Life life = GROWN;
Timer stage, lightning;
byte fuel, flicker[FACE_COUNT];

void setup() {
    for (byte skipped = getSerialNumberByte(0); skipped > 0; skipped--) {
        randomWord();
    }
    lightning.set(random(60000));
}

void enter(Life next, word ms) {
    life = next;
    stage.set(ms);
}

void live() {
    byte flames = 0;
    FOREACH_FACE(face) {
        if (!isValueReceivedOnFaceExpired(face)) {
            flames += (getLastValueReceivedOnFace(face) & 3) == BURNING;
        }
    }
    if (life == GROWN && (flames > 0 || buttonPressed() || lightning.isExpired())) {
        lightning.set(random(60000));
        fuel = random(15);
        enter(BURNING, BURN_MS);
    } else if (life == BURNING && stage.isExpired()) {
        enter(ASHES, ASHES_MS);
    } else if (life == ASHES && stage.isExpired()) {
        enter(GROWING, GROW_MS);
    } else if (life == GROWING && stage.isExpired()) {
        life = GROWN;
    }
    setValueSentOnAllFaces(fuel << 2 | life);
}

void show() {
    FOREACH_FACE(face) {
        flicker[face] = (flicker[face] * 3 + randomWord() % 64) / 4;
        byte sway = sin8_C(millis() / 8 + face * 43UL);
        byte hue = life == BURNING ? flicker[face] / 2 : map(sway, 0, 255, 70, 100);
        byte glow = life == GROWN ? 255 : map(stage.getRemaining(), 0, GROW_MS, 40, 255);
        Color color = makeColorHSB(hue, life == ASHES ? 0 : 255, 192 + flicker[face]);
        setColorOnFace(dim(color, life == GROWING ? 255 - glow : glow), face);
    }
}

void loop() {
    live();
    show();
}
