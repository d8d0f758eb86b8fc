/* The pins of an Uno, a NodeMCU and an ESP32 DevKit. */
#ifndef SKETCH_PINS_ARDUINO_H
#define SKETCH_PINS_ARDUINO_H

#include <stdint.h>

#define NOT_AN_INTERRUPT (-1)

#if defined(ARDUINO_ARCH_AVR)
#define SKETCH_PIN_COUNT 22U /* with a Nano's A6 and A7 */
#define NUM_DIGITAL_PINS 20
#define NUM_ANALOG_INPUTS 8
#define LED_BUILTIN 13
#define digitalPinHasPWM(pin)                                                                      \
    ((pin) == 3 || (pin) == 5 || (pin) == 6 || ((pin) >= 9 && (pin) <= 11))
#define digitalPinToInterrupt(pin) ((pin) == 2 || (pin) == 3 ? (pin)-2 : NOT_AN_INTERRUPT)
static const uint8_t A0 = 14, A1 = 15, A2 = 16, A3 = 17, A4 = 18, A5 = 19, A6 = 20, A7 = 21;
static const uint8_t SDA = 18, SCL = 19, SS = 10, MOSI = 11, MISO = 12, SCK = 13;

#elif defined(ESP8266)
#define SKETCH_PIN_COUNT 18U
#define NUM_DIGITAL_PINS 17
#define NUM_ANALOG_INPUTS 1
#define LED_BUILTIN 2
#define BUILTIN_LED LED_BUILTIN
#define isFlashInterfacePin(pin) ((pin) >= 6 && (pin) <= 11)
#define digitalPinToInterrupt(pin) ((pin) < 16 ? (pin) : NOT_AN_INTERRUPT)
static const uint8_t D0 = 16, D1 = 5, D2 = 4, D3 = 0, D4 = 2, D5 = 14, D6 = 12, D7 = 13, D8 = 15,
                     D9 = 3, D10 = 1, A0 = 17, RX = 3, TX = 1;
static const uint8_t SDA = 4, SCL = 5, SS = 15, MOSI = 13, MISO = 12, SCK = 14;

#else
#define SKETCH_PIN_COUNT 49U /* as many as an S3 has */
#define NUM_DIGITAL_PINS 40
#define NUM_ANALOG_INPUTS 16
#define LED_BUILTIN 2
#define BUILTIN_LED LED_BUILTIN
#define digitalPinToInterrupt(pin) (pin)
#define CONFIG_IDF_TARGET_ESP32 1
#define SOC_GPIO_PIN_COUNT 40
#define digitalPinIsValid(pin) ((pin) < 40 && (pin) != 24 && ((pin) < 28 || (pin) > 31))
static inline int8_t digitalPinToAnalogChannel(uint8_t pin) {
    static const uint8_t PINS[] = {36, 37, 38, 39, 32, 33, 34, 35, 4,
                                   0,  2,  15, 13, 12, 14, 27, 25, 26};
    for (int8_t i = 0; i < (int8_t)sizeof PINS; i++) {
        if (PINS[i] == pin) {
            return (int8_t)(i < 8 ? i : i + 2); /* the second converter's start at 10 */
        }
    }
    return -1;
}
static const uint8_t A0 = 36, A3 = 39, A4 = 32, A5 = 33, A6 = 34, A7 = 35, RX = 3, TX = 1;
static const uint8_t SDA = 21, SCL = 22, SS = 5, MOSI = 23, MISO = 19, SCK = 18;
#endif

#endif
