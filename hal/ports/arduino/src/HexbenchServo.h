/* hal_servo_write() on up to eight pins, with no library. Tones sound meanwhile. */
#ifndef HEXBENCH_SERVO_H
#define HEXBENCH_SERVO_H

#ifdef ESP8266
#include <core_esp8266_waveform.h>
#endif

#include "Hexbench.h"

/* The pulses for 0 and 180 degrees, as the Servo library has them. */
#ifndef HEXBENCH_SERVO_LEAST_US
#define HEXBENCH_SERVO_LEAST_US 544
#endif
#ifndef HEXBENCH_SERVO_MOST_US
#define HEXBENCH_SERVO_MOST_US 2400
#endif

// NOLINTBEGIN(misc-definitions-in-headers): a sketch chooses its drivers by including them
namespace hexbench_servo {

const uint8_t MOST_SERVOS = 8;
const uint16_t PERIOD_US = 20000;

static volatile uint8_t pins[MOST_SERVOS], count;

#if defined(__AVR__)
/* Timer 1 gives each servo a share of the period in turn. Tones have timer 2. */
const uint16_t SHARE_US = PERIOD_US / MOST_SERVOS;
const uint8_t TICKS_PER_US = F_CPU / 8000000;

static_assert(HEXBENCH_SERVO_MOST_US < SHARE_US - 40, "on an AVR a pulse must be under 2460 us");

static volatile uint16_t ticks[MOST_SERVOS];
static uint8_t turn;

static void start(uint8_t servo) {
    pinMode(pins[servo], OUTPUT);
    if (servo == 0) {
        TCCR1A = 0;
        TCCR1B = _BV(CS11);
        OCR1A = TCNT1 + SHARE_US;
        TIMSK1 = _BV(OCIE1A);
    }
}

static void set_pulse(uint8_t servo, uint16_t length_us) {
    noInterrupts();
    ticks[servo] = length_us * TICKS_PER_US;
    interrupts();
}

/* Comes at each edge. The next is counted from now, since this one may be served late. */
ISR(TIMER1_COMPA_vect) {
    static uint16_t high_ticks; /* of the pulse under way, or 0 */
    if (high_ticks == 0 && turn < count) {
        digitalWrite(pins[turn], HIGH);
        high_ticks = ticks[turn];
        OCR1A = TCNT1 + high_ticks;
        return;
    }
    if (high_ticks != 0) {
        digitalWrite(pins[turn], LOW);
    }
    OCR1A = TCNT1 + (SHARE_US * TICKS_PER_US - high_ticks);
    high_ticks = 0;
    turn = (turn + 1) % MOST_SERVOS;
}

#elif defined(ESP8266)
static void start(uint8_t servo) {
    pinMode(pins[servo], OUTPUT);
}

static void set_pulse(uint8_t servo, uint16_t length_us) {
    startWaveform(pins[servo], length_us, PERIOD_US - length_us, 0);
}

#else
const uint8_t DUTY_BITS = 14;
const uint8_t FIRST_CHANNEL = 2; /* 0 is the tone's, and 1 shares its timer */

static void start(uint8_t servo) {
#if ESP_ARDUINO_VERSION_MAJOR >= 3
    ledcAttachChannel(pins[servo], 1000000 / PERIOD_US, DUTY_BITS, FIRST_CHANNEL + servo);
#else
    ledcSetup(FIRST_CHANNEL + servo, 1000000 / PERIOD_US, DUTY_BITS);
    ledcAttachPin(pins[servo], FIRST_CHANNEL + servo);
#endif
}

static void set_pulse(uint8_t servo, uint16_t length_us) {
    uint32_t duty = ((uint32_t)length_us << DUTY_BITS) / PERIOD_US;
#if ESP_ARDUINO_VERSION_MAJOR >= 3
    ledcWrite(pins[servo], duty);
#else
    ledcWrite(FIRST_CHANNEL + servo, duty);
#endif
}
#endif

} // namespace hexbench_servo

bool hexbench_has_servo(void) {
    return true;
}

void board_servo_write(uint8_t pin, uint8_t degrees) {
    using namespace hexbench_servo;
    pin = hexbench_usable_pin(pin);
    uint8_t servo = 0;
    while (servo < count && pins[servo] != pin) {
        servo++;
    }
    if (pin == HEXBENCH_NO_PIN || servo == MOST_SERVOS) {
        return;
    }
    if (servo == count) {
        pins[servo] = pin;
        start(servo);
    }
    const uint32_t SPAN_US = HEXBENCH_SERVO_MOST_US - HEXBENCH_SERVO_LEAST_US;
    set_pulse(servo, (uint16_t)(HEXBENCH_SERVO_LEAST_US + SPAN_US * degrees / 180));
    count = servo < count ? count : servo + 1;
}
// NOLINTEND(misc-definitions-in-headers)

#endif
