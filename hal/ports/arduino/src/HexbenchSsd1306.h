/* The display as an SSD1306 OLED on I2C, 128 pixels wide, through the SSD1306Ascii library, which
 * keeps no picture in RAM. */
#ifndef HEXBENCH_SSD1306_H
#define HEXBENCH_SSD1306_H

#include <SSD1306Ascii.h>

#include "Hexbench.h"
#include "port/i2c.h"

#ifndef HEXBENCH_OLED_HEIGHT
#define HEXBENCH_OLED_HEIGHT 32
#endif
#ifndef HEXBENCH_OLED_ADDRESS
#define HEXBENCH_OLED_ADDRESS 0x3C
#endif

static_assert(HEXBENCH_OLED_HEIGHT == 32 || HEXBENCH_OLED_HEIGHT == 64,
              "an SSD1306 is 32 or 64 pixels high");

// NOLINTBEGIN(misc-definitions-in-headers,cert-err58-cpp): a sketch chooses its drivers this way
namespace hexbench_ssd1306 {

const uint8_t WIDTH = 128, LETTERS = WIDTH / 6;
const uint8_t COMMANDS = 0x00, PIXELS = 0x40; /* the first byte of a transfer says which follow */

/* On the port's own I2C, which the motion sensor shares. */
class Oled : public SSD1306Ascii {
  public:
    void begin_row(uint8_t row, bool is_inverse) {
        if (font() == NULL) {
            start();
        }
        setInvertMode(is_inverse);
        setCursor(0, row);
    }

    void end_row(void) {
        while (col() < WIDTH) {
            ssd1306WriteRamBuf(0);
        }
        send();
    }

  private:
    uint8_t bytes[16];
    uint8_t size, kind;

    void start(void) {
#ifdef HEXBENCH_OLED_RESET_PIN
        oledReset(HEXBENCH_OLED_RESET_PIN);
#endif
        hexbench_i2c::start_bus();
        init(HEXBENCH_OLED_HEIGHT == 32 ? &Adafruit128x32 : &Adafruit128x64);
        setFont(System5x7);
    }

    void send(void) {
        if (size > 0) {
            hexbench_i2c::write(HEXBENCH_OLED_ADDRESS, kind, bytes, size);
        }
        size = 0;
    }

    void writeDisplay(uint8_t byte, uint8_t mode) override {
        uint8_t its_kind = mode == SSD1306_MODE_CMD ? COMMANDS : PIXELS;
        if (its_kind != kind || size == sizeof bytes) {
            send();
        }
        kind = its_kind;
        bytes[size++] = byte;
    }
};

static Oled oled;

} // namespace hexbench_ssd1306

bool hexbench_has_display(void) {
    return true;
}

uint8_t board_display_rows(void) {
    return HEXBENCH_OLED_HEIGHT / 8;
}

void board_display_print(uint8_t row, const char *text, uint8_t style) {
    using namespace hexbench_ssd1306;
    oled.begin_row(row, (style & HAL_STYLE_INVERSE) != 0);
    for (uint8_t i = 0; i < LETTERS && text[i] != '\0'; i++) {
        oled.write((uint8_t)(text[i] >= ' ' && text[i] <= '~' ? text[i] : '?'));
    }
    oled.end_row();
}

void board_display_bits(uint8_t row, const uint8_t *columns, uint8_t count) {
    using namespace hexbench_ssd1306;
    oled.begin_row(row, false);
    for (uint8_t i = 0; i < count; i++) {
        oled.ssd1306WriteRamBuf(columns[i]);
    }
    oled.end_row();
}
// NOLINTEND(misc-definitions-in-headers,cert-err58-cpp)

#endif
