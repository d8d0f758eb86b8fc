/* Between the sketch, its drivers, and the code for each family of boards. */
#ifndef HEXBENCH_PORT_H
#define HEXBENCH_PORT_H

/* First, because hal.h takes the names setup and loop for the firmware. */
#include <Arduino.h>

#include <agent/board.h>
#include <agent/serial.h>

#ifdef HEXBENCH_SKETCH
#error "This library is for boards. To simulate the firmware: hexbench run SKETCH/src"
#endif

#define HEXBENCH_NO_PIN 0xFFU

/* ---- From the sketch */

uint32_t hexbench_baud(void);
/* Where the firmware's pin is wired on this board. */
uint8_t hexbench_wired_pin(uint8_t pin);

/* ---- From its drivers, or else defaults.cpp */

bool hexbench_has_pixels(void);
bool hexbench_has_imu(void);
bool hexbench_has_radio(void);
bool hexbench_has_ir(void);
bool hexbench_has_display(void);
bool hexbench_has_servo(void);

/* ---- From avr.cpp or esp.cpp */

void hexbench_start(void);
/* The same as hexbench_wired_pin(), or HEXBENCH_NO_PIN if firmware must leave that one alone. */
uint8_t hexbench_usable_pin(uint8_t pin);
uint32_t hexbench_chip_id(void);

#endif
