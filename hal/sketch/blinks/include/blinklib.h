/* The interface of Blinks' library, and with BGA_CUSTOM_BLINKLIB that of its fork. */
#ifndef BLINKS_BLINKLIB_H
#define BLINKS_BLINKLIB_H

#include "ArduinoTypes.h"
#include "blinks_core.h"
#include "shared/blinkbios_shared_pixel.h"

void setup();
void loop();

#define FACE_COUNT 6
#define FOREACH_FACE(face) for (uint8_t face = 0; (face) < FACE_COUNT; ++(face)) // NOLINT
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define SERIAL_NUMBER_LEN 9
#define START_STATE_POWER_UP 0
#define START_STATE_WE_ARE_ROOT 1
#define START_STATE_DOWNLOAD_SUCCESS 2

#ifdef BGA_CUSTOM_BLINKLIB
#define IR_DATA_VALUE_MAX 255
typedef bool blinks_flag_t;
typedef uint32_t millis_t;
extern "C" uint8_t sterileFlag;
#else
#define IR_DATA_VALUE_MAX 63
typedef byte blinks_flag_t;
#endif

#define BLINKS_CALL inline __attribute__((always_inline))

// clang-format off

/* ---- Values and datagrams */

BLINKS_CALL blinks_value_t getLastValueReceivedOnFace(byte face) { return blinks_value_on(face); }
BLINKS_CALL blinks_flag_t didValueOnFaceChange(byte face) { return blinks_value_has_changed(face); }
BLINKS_CALL blinks_flag_t isValueReceivedOnFaceExpired(byte face) { return blinks_has_expired(face); }
BLINKS_CALL bool isAlone() { return blinks_is_alone(); }
BLINKS_CALL void setValueSentOnFace(blinks_value_t value, byte face) { blinks_set_value(value, face); }
BLINKS_CALL void setValueSentOnAllFaces(blinks_value_t value) { blinks_set_values(value); }

#ifndef BGA_CUSTOM_BLINKLIB_DISABLE_DATAGRAM
BLINKS_CALL byte getDatagramLengthOnFace(uint8_t face) { return blinks_datagram_size(face); }
BLINKS_CALL boolean isDatagramReadyOnFace(uint8_t face) { return blinks_datagram_size(face) != 0; }
BLINKS_CALL const byte *getDatagramOnFace(uint8_t face) { return blinks_datagram(face); }
BLINKS_CALL void markDatagramReadOnFace(uint8_t face) { blinks_mark_read(face); }
#ifdef BGA_CUSTOM_BLINKLIB
BLINKS_CALL bool sendDatagramOnFace(const void *data, byte len, byte face) { return blinks_send_datagram(data, len, face); }
BLINKS_CALL bool isDatagramPendingOnFace(byte face) { return blinks_is_pending(face); }
BLINKS_CALL void resetPendingDatagramOnFace(byte face) { blinks_cancel_pending(face); }
inline bool isDatagramPendingOnAnyFace() {
    bool is_any = false;
    FOREACH_FACE(face) { is_any |= blinks_is_pending(face); }
    return is_any;
}
#else
BLINKS_CALL void sendDatagramOnFace(const void *data, byte len, byte face) { blinks_send_datagram(data, len, face); }
#endif
#endif

/* ---- The button */

BLINKS_CALL bool buttonDown() { return blinks_is_down != 0; }
BLINKS_CALL bool buttonPressed() { return blinks_take_button(BLINKS_PRESSED); }
BLINKS_CALL bool buttonReleased() { return blinks_take_button(BLINKS_RELEASED); }
BLINKS_CALL bool buttonSingleClicked() { return blinks_take_button(BLINKS_CLICKED); }
BLINKS_CALL bool buttonDoubleClicked() { return blinks_take_button(BLINKS_DOUBLE_CLICKED); }
BLINKS_CALL bool buttonMultiClicked() { return blinks_take_button(BLINKS_MULTI_CLICKED); }
BLINKS_CALL bool buttonLongPressed() { return blinks_take_button(BLINKS_LONG); }
BLINKS_CALL bool buttonLongLongPressed() { return blinks_take_button(BLINKS_LONG_LONG); }
BLINKS_CALL byte buttonClickCount() { return blinks_clicks; }

/* ---- Colour */

typedef pixelColor_t Color;

#define MAX_BRIGHTNESS 255
#define BRIGHTNESS_LEVELS_5BIT 32
#define MAX_BRIGHTNESS_5BIT 31
#define MAKECOLOR_5BIT_RGB(r, g, b) blinks_color_of(r, g, b)
#define RED MAKECOLOR_5BIT_RGB(31, 0, 0)
#define ORANGE MAKECOLOR_5BIT_RGB(31, 15, 0)
#define YELLOW MAKECOLOR_5BIT_RGB(31, 31, 0)
#define GREEN MAKECOLOR_5BIT_RGB(0, 31, 0)
#define CYAN MAKECOLOR_5BIT_RGB(0, 31, 31)
#define BLUE MAKECOLOR_5BIT_RGB(0, 0, 31)
#define MAGENTA MAKECOLOR_5BIT_RGB(31, 0, 31)
#define WHITE MAKECOLOR_5BIT_RGB(31, 31, 31)
#define OFF MAKECOLOR_5BIT_RGB(0, 0, 0)

BLINKS_CALL Color blinks_color(uint16_t bits) { Color color; color.as_uint16 = bits; return color; }
BLINKS_CALL void setColor(Color color) { blinks_set_colors(color.as_uint16); }
BLINKS_CALL void setColorOnFace(Color color, byte face) { blinks_set_color(color.as_uint16, face); }
BLINKS_CALL Color dim(Color color, byte brightness) { return blinks_color(blinks_dim(color.as_uint16, brightness)); }
BLINKS_CALL Color lighten(Color color, byte brightness) { return blinks_color(blinks_lighten(color.as_uint16, brightness)); }
BLINKS_CALL Color makeColorRGB(byte red, byte green, byte blue) { return blinks_color(blinks_rgb(red, green, blue)); }
BLINKS_CALL Color makeColorHSB(byte hue, byte saturation, byte brightness) { return blinks_color(blinks_hsb(hue, saturation, brightness)); }

#ifndef BGA_CUSTOM_BLINKLIB
#define GET_5BIT_R(color) ((color).r)
#define GET_5BIT_G(color) ((color).g)
#define GET_5BIT_B(color) ((color).b)
BLINKS_CALL void setFaceColor(byte face, Color color) { setColorOnFace(color, face); }
#endif

/* ---- Time */

BLINKS_CALL unsigned long millis() { return blinks_now; }

class Timer {
  public:
    Timer() {} // NOLINT: as on a tile, a local one starts with whatever is on the stack
    bool isExpired() const { return blinks_now > deadline; }
    uint32_t getRemaining() const { return deadline > blinks_now ? deadline - blinks_now : 0; }
    void set(uint32_t ms) { deadline = blinks_now + ms; }
    void add(uint16_t ms) { deadline = ms > ~deadline ? ~(uint32_t)0 : deadline + ms; }
    void never() { deadline = ~(uint32_t)0; }

  private:
    uint32_t deadline;
};

/* ---- Numbers, and the tile itself */

BLINKS_CALL word random(word limit) { return blinks_random(limit); }
BLINKS_CALL word randomWord() { return blinks_random_word(); }
BLINKS_CALL void randomize() { blinks_randomize(); }
BLINKS_CALL word map(word x, word in_min, word in_max, word out_min, word out_max) { return blinks_map(x, in_min, in_max, out_min, out_max); }
BLINKS_CALL byte sin8_C(byte angle) { return blinks_sine(angle); }

BLINKS_CALL byte getSerialNumberByte(byte place) { return blinks_serial_number(place); }
BLINKS_CALL byte getBlinkbiosVersion() { return 2; }
BLINKS_CALL blinks_flag_t hasWoken() { return blinks_take_woken(); }
BLINKS_CALL uint8_t startState() { return blinks_start_state(); }

#ifndef BGA_CUSTOM_BLINKLIB
BLINKS_CALL uint8_t isMAXblink() { return 0; }
BLINKS_CALL uint8_t isNFCblink() { return 0; }
#endif

// clang-format on

#endif
