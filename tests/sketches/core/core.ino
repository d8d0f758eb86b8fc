/* Does what each line on its serial port names, on any of the three boards. */
#include <EEPROM.h>

const uint8_t BUTTON = 2, LAMP = 5, TRIGGER = 12, ECHO = 4, SPEAKER = 14;
const char MOTTO[] PROGMEM = "in flash";

struct Packet {
    uint8_t kind;
    unsigned long sent;
    int score;
};

volatile int presses;
volatile bool isPressed;
long balance = -70000;
unsigned long debt = 4000000000UL;

template <class T> void show(T value) {
    Serial.print(value);
    Serial.print(' ');
}

const char *kindOf(int) {
    return "int";
}

const char *kindOf(long) {
    return "long";
}

const char *kindOf(unsigned long) {
    return "unsigned long";
}

const char *kindOf(long long) {
    return "long long";
}

void widths() {
    char text[32];
    (void)snprintf(text, sizeof text, "%ld %lu %lx", balance, debt, 0xCAFEUL);
    show(sizeof(int));
    show(sizeof(long int));
    show(sizeof(Packet));
    show(debt + 300000000UL);
    show(kindOf(1L));
    show(kindOf(millis()));
    show(kindOf((int64_t)1));
    show(LONG_MAX);
    show(max(balance + 1, 0L));
    show(text);
}

void numbers() {
    show(-2.345);
    show(1.0 / 0.0);
    Serial.print(-1, HEX);
    Serial.print(' ');
    Serial.print(B00101, BIN);
    Serial.print(' ');
    Serial.print(3.14159, 3);
    Serial.print(' ');
    show(map(512, 0, 1023, 100, -100));
    show((char)pgm_read_byte(MOTTO + 3));
    randomSeed(42);
    show(random(1000));
    show(random(-5, 5));
}

void strings() {
    String text = "a" + String(255, HEX) + 7 + '-' + 1.5 + F("z");
    text += text;
    show(text);
    show(text.indexOf("1.5"));
    show(text.lastIndexOf('a'));
    show(text.substring(8, 3));
    text.replace("ff", "");
    text.remove(4);
    text.toUpperCase();
    show(text);
    text = "  12x \n";
    text.trim();
    show(text.toInt());
    show(text == "12x" && text.endsWith("2x") && !text.startsWith("12xy") && text < "2");
}

void parse() {
    show(Serial.parseInt());
    show(Serial.parseFloat());
    show(Serial.find("aab"));
    show(Serial.readStringUntil(';'));
    unsigned long start = millis();
    show(Serial.parseInt());
    show((millis() - start + 50) / 100);
}

void countPress() {
    presses++;
    isPressed = true;
}

void awaitPress() {
    isPressed = false;
    while (!isPressed) {
    }
}

void deaf() {
    noInterrupts();
    int before = presses;
    for (int i = 0; i < 30; i++) {
        delayMicroseconds(10000);
    }
    show(presses - before);
    interrupts();
    delay(1);
    show(presses - before);
}

void ping() {
    digitalWrite(TRIGGER, HIGH);
    delayMicroseconds(10);
    digitalWrite(TRIGGER, LOW);
    show(pulseIn(ECHO, HIGH) / 58);
}

void keep(bool commits) {
    long count = 0;
    EEPROM.put(8, EEPROM.get(8, count) + 1);
#ifndef ARDUINO_ARCH_AVR
    if (commits) {
        EEPROM.commit();
    }
#endif
    show(count);
}

void waitInInterrupt() {
    delay(5);
}

void obey(const String &command) {
    static const struct {
        const char *name;
        void (*run)();
    } COMMANDS[] = {
        {"widths", widths},
        {"numbers", numbers},
        {"strings", strings},
        {"parse", parse},
        {"await", awaitPress},
        {"deaf", deaf},
        {"ping", ping},
        {"keep", [] { keep(true); }},
        {"forget", [] { keep(false); }},
        {"slider", [] { show(analogRead(A0)); }},
        {"dim", [] { analogWrite(LAMP, 64); }},
        {"beep", [] { tone(SPEAKER, 440, 100); }},
        {"hold", [] { show((pulseIn(BUTTON, LOW) + 500) / 1000); }},
        {"flood",
         [] {
             delay(1000);
             show(Serial.available());
             Serial.readString();
         }},
        {"nap", [] { attachInterrupt(digitalPinToInterrupt(BUTTON), waitInInterrupt, FALLING); }},
        {"busy",
         [] {
             for (unsigned long start = millis(); millis() - start < 4000;) {
                 delayMicroseconds(500);
             }
         }},
        {"halt",
         [] {
             while (1) {
             }
         }},
#ifndef ARDUINO_ARCH_AVR
        {"restart", [] { ESP.restart(); }},
#endif
    };
    for (const auto &known : COMMANDS) {
        if (command == known.name) {
            known.run();
        }
    }
}

void setup() {
    Serial.begin(115200);
    Serial.setTimeout(300);
#ifndef ARDUINO_ARCH_AVR
    EEPROM.begin(16);
#endif
    pinMode(BUTTON, INPUT_PULLUP);
    pinMode(TRIGGER, OUTPUT);
    attachInterrupt(digitalPinToInterrupt(BUTTON), countPress, FALLING);
    Serial.println(F("ready"));
}

void loop() {
    if (Serial.available() > 0) {
        obey(Serial.readStringUntil('\n'));
        Serial.println('.');
    }
    delay(5);
}
