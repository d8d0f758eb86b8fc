/* What the firmware is to do. The test puts one of these into the EEPROM's last byte. */
#pragma once

#define ACT_PLACE 1023U
#define HANGING_ID 9U /* on the bench, the device with this id loops for ever */

enum {
    ACT_SLEEP,
    ACT_ADC,
    ACT_TONE,
    ACT_REBOOT,
    ACT_IMU,
    ACT_ODD_PINS,
    ACT_ASSERT,
    ACT_UART,
    ACT_PULSE,
    ACT_SERVO,
    ACT_NO_HARDWARE,
    ACT_IR_SEND,
    ACT_IR_RECEIVE
};
