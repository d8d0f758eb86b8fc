// Prints what blinklib works out, for a test to hold against a real tile's results.
#include "Serial.h"

ServicePortSerial port;

void put(unsigned long number) {
    port.print(' ');
    port.print(number);
}

void put(Color color) {
    put(color.r * 10000UL + color.g * 100UL + color.b);
}

void begin(const char *name) {
    port.println();
    port.print(name);
}

void print_colors() {
    begin("hues");
    const byte hues[] = {0, 43, 100, 200, 255};
    for (byte hue : hues) {
        put(makeColorHSB(hue, 255, 255));
    }
    put(makeColorHSB(100, 50, 255));
    put(makeColorHSB(100, 200, 200));
    begin("shades");
    put(dim(WHITE, 128));
    put(dim(ORANGE, 8));
    put(lighten(ORANGE, 128));
    put(makeColorRGB(255, 15, 8));
    put(sizeof(Color));
}

void print_timers() {
    Timer timer;
    begin("timer");
    timer.set(0);
    put(timer.isExpired());
    timer.set(100);
    timer.add(50);
    put(timer.getRemaining());
    timer.never();
    timer.add(50);
    put(timer.getRemaining());
}

void setup() {
    port.begin();
    begin("words");
    for (byte i = 0; i < 5; i++) {
        put(randomWord());
    }
    begin("dice");
    for (byte i = 0; i < 8; i++) {
        put(random(5));
    }
    begin("sines");
    for (word angle = 0; angle < 256; angle += 16) {
        put(sin8_C(angle));
    }
    begin("maps");
    put(map(50, 0, 100, 0, 255));
    put(map(500, 0, 1000, 0, 255));
    put(map(25, 0, 100, 255, 0));
    put(map(5, 5, 5, 10, 20));
    print_colors();
    print_timers();
    begin("text ");
    port.print(-12);
    port.print(F(" "));
    port.print(255, HEX);
    port.print(' ');
    port.print(5, BIN);
    port.print(' ');
    port.println(-1.996);
}

void loop() {
}
