/* The Arduino core of an Uno, an ESP8266 or an ESP32. docs/sketches.md lists what it has. */
#ifndef SKETCH_ARDUINO_H
#define SKETCH_ARDUINO_H

#include <avr/pgmspace.h>
#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__cplusplus) && !defined(ARDUINO_ARCH_AVR) && !defined(SKETCH_WITHOUT_STD)
#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#endif

#include "../../digits.h"
#include "../../macros.h"
#include "avr/interrupt.h"
#include "binary.h"
#include "pins_arduino.h"
#include "sketch_core.h"

#define INPUT 0
#define OUTPUT 1
#define INPUT_PULLUP 2
#define INPUT_PULLDOWN 3
#define OUTPUT_OPEN_DRAIN 4

#ifdef ARDUINO_ARCH_AVR
#define ONLOW LOW
#define CHANGE 1
#define RISING 3
#else
#define ONLOW 4
#define CHANGE 3
#define RISING 1
#endif
#define FALLING 2
#define ONHIGH 5

#define EXTERNAL 0
#define DEFAULT 1
#define INTERNAL 3

#define interrupts() sei()
#define noInterrupts() cli()
#define bitToggle(x, place) ((x) ^= bit(place))
#define clockCyclesPerMicrosecond() (F_CPU / 1000000L)
#ifndef _BV
#define _BV(place) (1 << (place)) // NOLINT(bugprone-reserved-identifier,cert-dcl*)
#endif

typedef uint8_t byte;
typedef bool boolean;
#ifdef ESP32
typedef unsigned word;
#else
typedef uint16_t word;
#endif

#ifdef __cplusplus
#define SKETCH_USUALLY(value) = value
extern "C" {
#else
#define SKETCH_USUALLY(value)
#endif

void pinMode(uint8_t pin, uint8_t mode);
void digitalWrite(uint8_t pin, uint8_t level);
int digitalRead(uint8_t pin);
int analogRead(uint8_t pin);
void analogReference(uint8_t source);
void analogWrite(uint8_t pin, int value);
void shiftOut(uint8_t data_pin, uint8_t clock_pin, uint8_t order, uint8_t value);
uint8_t shiftIn(uint8_t data_pin, uint8_t clock_pin, uint8_t order);
unsigned long pulseIn(uint8_t pin, uint8_t level, unsigned long timeout_us SKETCH_USUALLY(1000000));
#define pulseInLong pulseIn
void tone(uint8_t pin, unsigned hz, unsigned long ms SKETCH_USUALLY(0));
void noTone(uint8_t pin);

void attachInterrupt(uint8_t number, void (*handler)(void), int mode);
void attachInterruptArg(uint8_t number, void (*handler)(void *), void *argument, int mode);
void detachInterrupt(uint8_t number);

unsigned long millis(void);
unsigned long micros(void);
void delay(unsigned long ms);
void delayMicroseconds(unsigned us);
void yield(void);

void randomSeed(unsigned long value);
/* 31 bits. */
uint32_t sketch_random(void);
long map(long value, long from_low, long from_high, long to_low, long to_high);

#ifndef __AVR__
char *itoa(int value, char *text, int base);
char *utoa(unsigned value, char *text, int base);
char *ltoa(long value, char *text, int base);
char *ultoa(unsigned long value, char *text, int base);
char *dtostrf(double value, signed char width, unsigned char digits, char *text);
char *strupr(char *text);
char *strlwr(char *text);
#if !defined(__GLIBC__) || __GLIBC_MINOR__ < 38 || defined(SKETCH_STRING_H)
size_t strlcpy(char *to, const char *from, size_t room);
size_t strlcat(char *to, const char *from, size_t room);
#endif
#endif

/* Behind Serial. A speed of 0 closes it. */
void sketch_serial_begin(uint32_t baud);
uint32_t sketch_serial_baud(void);
int sketch_serial_available(void);
int sketch_serial_peek(void);
int sketch_serial_read(void);
size_t sketch_serial_write(const uint8_t *bytes, size_t size);
int sketch_serial_room(void);
void sketch_serial_flush(void);

#ifdef __cplusplus
}

#include "HardwareSerial.h"
#include "WCharacter.h"

void setup();
void loop();

inline long random(long limit) {
    return limit == 0 ? 0 : (long)sketch_random() % limit;
}

inline long random(long low, long limit) {
    return low >= limit ? low : low + random(limit - low);
}

inline uint16_t makeWord(uint16_t value) {
    return value;
}

inline uint16_t makeWord(uint8_t high, uint8_t low) {
    return (uint16_t)(high << 8 | low);
}

#define word(...) makeWord(__VA_ARGS__)
#endif

#ifndef ARDUINO_ARCH_AVR
#include <Esp.h>
#endif

#endif
