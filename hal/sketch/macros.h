/* What the Arduino.h of every board defines. */
#ifndef SKETCH_MACROS_H
#define SKETCH_MACROS_H

#define HIGH 1
#define LOW 0
#define LSBFIRST 0
#define MSBFIRST 1

#define PI 3.14159265358979323846
#define HALF_PI (PI / 2)
#define TWO_PI (PI * 2)
#define DEG_TO_RAD (PI / 180)
#define RAD_TO_DEG (180 / PI)
#define EULER 2.71828182845904523536

/* As on a board, these may work their arguments out twice. */
#define constrain(x, low, high) ((x) < (low) ? (low) : (x) > (high) ? (high) : (x))
#define radians(angle) (DEG_TO_RAD * (angle))
#define degrees(angle) (RAD_TO_DEG * (angle))
#define sq(x) ((x) * (x))

#define lowByte(x) ((uint8_t)(x))
#define highByte(x) ((uint8_t)((x) >> 8))
#define bit(place) ((uint32_t)1 << (place))
#define bitRead(x, place) (((x) >> (place)) & 1)
#define bitSet(x, place) ((x) |= bit(place))
#define bitClear(x, place) ((x) &= ~bit(place))
#define bitWrite(x, place, set) ((set) ? bitSet(x, place) : bitClear(x, place))

/* An ESP has functions of these names. */
#if !defined(__cplusplus) || !(defined(ESP8266) || defined(ESP32))
#undef abs
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define abs(x) ((x) > 0 ? (x) : -(x))
#define round(x) ((long)((x) < 0 ? (x)-0.5 : (x) + 0.5))
#endif

#endif
