/* Uses FastLED, the OLED libraries and SoftwareSerial, as each letter on the wired port asks. */
#include <Adafruit_SSD1306.h>
#include <FastLED.h>
#include <SoftwareSerial.h>
#include <U8g2lib.h>

CRGB leds[8];
SoftwareSerial other(10, 11);
bool counts;
int beats;

DEFINE_GRADIENT_PALETTE(DUSK){0, 0, 0, 0, 136, 200, 0, 0, 255, 0, 0, 255};
const uint8_t ARROW[] PROGMEM = {0x80, 0x40};
/* One letter, an A: a diagonal of two pixels above the baseline. */
const uint8_t SLASH_BITS[] PROGMEM = {0x90};
const GFXglyph SLASH_GLYPHS[] PROGMEM = {{0, 2, 2, 5, 1, -2}};
const GFXfont SLASH PROGMEM = {(uint8_t *)SLASH_BITS, (GFXglyph *)SLASH_GLYPHS, 'A', 'A', 8};

void paint() {
    leds[0] = CRGB::Orange;
    leds[1] = CHSV(HUE_GREEN, 255, 255);
    leds[2] = CRGB(200, 100, 0) + CRGB(100, 100, 1);
    leds[3] = HeatColor(128);
    leds[4] = ColorFromPalette(DUSK, 128);
    fill_gradient_RGB(leds + 5, 3, CRGB::Red, CRGB::Blue);
    FastLED.show();
}

#ifndef ARDUINO_ARCH_AVR
Adafruit_SSD1306 oled(128, 64, &Wire, -1);

void drawWithAdafruit() {
    oled.begin(SSD1306_SWITCHCAPVCC, 0x3C);
    oled.print("unseen");
    oled.setTextColor(SSD1306_WHITE);
    oled.setCursor(0, 10);
    oled.print("Score ");
    oled.print(42);
    oled.setCursor(100, 12);
    oled.println("x3");
    oled.setTextSize(2);
    oled.print("GO");
    oled.drawCircle(100, 45, 10, SSD1306_WHITE);
    oled.fillRoundRect(40, 30, 20, 12, 4, SSD1306_INVERSE);
    oled.fillTriangle(0, 63, 10, 53, 20, 63, SSD1306_WHITE);
    oled.drawBitmap(70, 60, ARROW, 2, 2, SSD1306_WHITE);
    int16_t x, y;
    uint16_t width, height;
    oled.getTextBounds("GO", 0, 0, &x, &y, &width, &height);
    hal_probe("bounds", width * 100 + height);
    oled.setTextSize(1);
    oled.setFont(&SLASH);
    oled.setCursor(30, 60);
    oled.print("AB");
    oled.setFont();
    uint32_t start = millis();
    oled.display();
    hal_probe("frame_ms", (int32_t)(millis() - start));
}

void eraseWithAdafruit() {
    oled.fillRect(36, 10, 12, 8, SSD1306_BLACK);
    oled.setTextColor(SSD1306_BLACK);
    oled.setCursor(100, 12);
    oled.print("x3");
    oled.display();
    oled.invertDisplay(true);
}
#endif

void drawInPages() {
    static U8G2_SSD1306_128X32_UNIVISION_1_HW_I2C u8g2(U8G2_R0, U8X8_PIN_NONE);
    u8g2.begin();
    u8g2.setFont(u8g2_font_6x10_tf);
    u8g2.firstPage();
    do {
        u8g2.drawUTF8(2, 12, "Hits: 7\xC2\xB0");
        u8g2.setCursor(2, 28);
        u8g2.print(u8g2.getStrWidth("four"));
        u8g2.drawFrame(0, 0, 128, 32);
    } while (u8g2.nextPage() != 0);
}

void drawInTiles() {
    static U8X8_SSD1306_128X64_NONAME_HW_I2C u8x8(U8X8_PIN_NONE);
    u8x8.begin();
    u8x8.setFont(u8x8_font_chroma48medium8_r);
    u8x8.print("one\ntwo");
    u8x8.drawString(1, 1, "oo far for the row");
    u8x8.draw2x2String(0, 4, "BIG");
    u8x8.clearLine(0);
}

void setup() {
    Serial.begin(115200);
    other.begin(9600);
    FastLED.addLeds<WS2812B, 5, GRB>(leds, 8).setCorrection(TypicalLEDStrip);
}

void loop() {
    if (counts) {
        EVERY_N_MILLISECONDS(100) {
            hal_probe("beats", ++beats);
        }
        hal_probe("wave", beatsin8(60, 10, 20));
    }
    int letter = other.available() > 0 ? other.read() : Serial.read();
    switch (letter) {
    case -1:
        delay(1);
        return;
    case 'p':
        paint();
        break;
    case 'f':
        fadeToBlackBy(leds, 8, 128);
        FastLED.setBrightness(127);
        FastLED.show();
        break;
    case 'w':
        FastLED.setMaxPowerInVoltsAndMilliamps(5, 100);
        FastLED.showColor(CRGB::White, 255);
        break;
    case 'c':
        counts = true;
        break;
#ifndef ARDUINO_ARCH_AVR
    case 'a':
        drawWithAdafruit();
        break;
    case 'e':
        eraseWithAdafruit();
        break;
#endif
    case 'u':
        drawInPages();
        break;
    case 't':
        drawInTiles();
        break;
    case 's':
        other.println(F("AT"));
        other.write(0x7E);
        other.write(0xEF);
        break;
    case '.':
        Serial.println(F("done"));
        break;
    default:
        break;
    }
}
