/* Uses NeoPixel, Servo, both motion sensors, SPI and an LCD, as each letter on Serial asks. */
#include <Adafruit_MMA8451.h>
#include <Adafruit_MPU6050.h>
#include <Adafruit_NeoPixel.h>
#include <LiquidCrystal.h>
#include <LiquidCrystal_I2C.h>
#include <SPI.h>
#include <Servo.h>

Adafruit_NeoPixel strip(4, 6, NEO_GRB + NEO_KHZ800);
Servo arm;
Adafruit_MPU6050 mpu;
Adafruit_MMA8451 mma;
LiquidCrystal_I2C panel(0x27, 20, 4);
LiquidCrystal lcd(12, 11, 5, 4, 3, 2);
const uint8_t SMILE[8] = {0x00, 0x0A, 0x00, 0x00, 0x11, 0x0E, 0x00, 0x00};

void probeVector(const sensors_vec_t &vector) {
    hal_probe("x", (int32_t)(vector.x * 100));
    hal_probe("y", (int32_t)(vector.y * 100));
    hal_probe("z", (int32_t)(vector.z * 100));
}

int16_t readWord(int address, uint8_t place, bool stops) {
    Wire.beginTransmission(address);
    Wire.write(place);
    Wire.endTransmission(stops);
    Wire.requestFrom(address, 2);
    int high = Wire.read();
    return (int16_t)(high << 8 | Wire.read());
}

void writeRegister(int address, uint8_t place, uint8_t value) {
    Wire.beginTransmission(address);
    Wire.write(place);
    Wire.write(value);
    Wire.endTransmission();
}

void showPixels() {
    strip.begin();
    strip.setPixelColor(0, 255, 16, 1);
    strip.fill(strip.ColorHSV(65536L / 6), 1, 2);
    strip.setPixelColor(3, strip.gamma32(0x808080));
    strip.setPixelColor(4, 0xFFFFFF);
    strip.show();
    hal_probe("first_byte", strip.getPixels()[0]);
}

void showWhite() {
    Adafruit_NeoPixel ring;
    ring = Adafruit_NeoPixel(2, 7, NEO_GRBW);
    ring.begin();
    ring.setPixelColor(1, 250, 0, 1, 16);
    ring.show();
}

void useRegisters() {
    Wire.begin();
    hal_probe("asleep", readWord(0x68, 0x3F, true));
    writeRegister(0x68, 0x6B, 0);
    hal_probe("at_2g", readWord(0x68, 0x3F, true));
    writeRegister(0x68, 0x1C, 0x18);
    hal_probe("at_16g", readWord(0x68, 0x3F, true));
    writeRegister(0x1D, 0x2A, 1);
    hal_probe("restarted", readWord(0x1D, 0x05, false));
    hal_probe("stopped", readWord(0x1D, 0x05, true));
}

void scan() {
    Wire.begin();
    Serial.print(F("found"));
    for (int address = 1; address < 127; address++) {
        Wire.beginTransmission(address);
        if (Wire.endTransmission() == 0) {
            Serial.print(' ');
            Serial.print(address, HEX);
        }
    }
    Serial.println();
}

void fillPanel() {
    panel.init();
    panel.createChar(0, SMILE);
    panel.home();
    uint32_t start = micros();
    panel.print(F("The first row runs on in the third"));
    hal_probe("letter_us", (int32_t)(micros() - start) / 34);
    panel.setCursor(2, 3);
    panel.print(21.5);
    panel.write(0xDF);
    panel.setCursor(0, 1);
    panel.write((uint8_t)0);
}

void setup() {
    Serial.begin(115200);
}

void loop() {
    sensors_event_t accel, gyro, heat;
    int letter = Serial.read();
    switch (letter) {
    case -1:
        delay(5);
        return;
    case 'p':
        showPixels();
        break;
    case 'd':
        strip.setBrightness(127);
        strip.show();
        hal_probe("color", (int32_t)strip.getPixelColor(0));
        break;
    case 'w':
        showWhite();
        break;
    case 'a':
        arm.attach(9);
        break;
    case 's':
        arm.write((int)Serial.parseInt());
        hal_probe("angle", arm.read());
        break;
    case 'x':
        arm.detach();
        break;
    case 'r':
        useRegisters();
        break;
    case 'i':
        scan();
        break;
    case 'M':
        mpu.begin();
        break;
    case 'm':
        mpu.getEvent(&accel, &gyro, &heat);
        probeVector(accel.acceleration);
        hal_probe("roll_rate", (int32_t)(gyro.gyro.x * 100));
        hal_probe("celsius", (int32_t)lround(heat.temperature));
        break;
    case 'o':
        mma.begin();
        mma.getEvent(&accel);
        probeVector(accel.acceleration);
        hal_probe("count", mma.x);
        hal_probe("orientation", mma.getOrientation());
        break;
    case 'P':
        fillPanel();
        break;
    case 'L':
        lcd.begin(16, 2);
        break;
    case 'l':
        lcd.print(Serial.readStringUntil(';'));
        break;
    case '<':
        lcd.scrollDisplayLeft();
        break;
    case 'c':
        lcd.clear();
        break;
    case 'n':
        lcd.noDisplay();
        break;
    case 'b':
        lcd.blink();
        break;
    case 'S':
        SPI.transfer(1);
        break;
    case '.':
        Serial.println(F("done"));
        break;
    default:
        break;
    }
}
