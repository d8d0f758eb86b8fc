/* The board under the AVR core: an Uno, a Nano or a Mega. */
#ifdef __AVR__
#include "port.h"

#include <avr/eeprom.h>
#include <avr/sleep.h>

#if !defined(UCSR0B) || !defined(TIMSK2)
#error "Of the AVR boards, Hexbench knows those with an ATmega328P or an ATmega2560"
#endif

#define SERIAL_PINS 2U
#define ADC_CHANNELS (NUM_ANALOG_INPUTS > 8 ? NUM_ANALOG_INPUTS : 8)
/* The core's timer 0 goes round every 64 * 256 clocks. */
#define ROUNDS_PER_TICK (F_CPU / 1000 * SERIAL_TICK_MS / (64UL * 256))

static uint8_t sounding_pin = HEXBENCH_NO_PIN;

/* ---- Running */

ISR(TIMER0_COMPB_vect) {
    static uint8_t rounds;
    if (++rounds < ROUNDS_PER_TICK) {
        return;
    }
    rounds = 0;
    if (serial_tick()) {
        sei();
        port_stop(WIRE_CAUSE_HANG);
    }
}

void hexbench_start(void) {
    OCR0B = 128; /* away from the core's own interrupt, so that the two delay no byte together */
    TIMSK0 |= _BV(OCIE0B);
    SMCR = _BV(SE); /* idle, in which the UART and the timers go on */
}

void board_keep_up(void) {
}

int16_t port_get(void) {
    return (int16_t)Serial.read();
}

/* Timer 0 wakes it within a millisecond. */
void port_idle(uint32_t limit_us) {
    if (limit_us < 1000) {
        return;
    }
    cli();
    if (Serial.available() == 0) {
        /* No interrupt comes between these two instructions. */
        __asm__ volatile("sei\n\tsleep");
    }
    sei();
}

/* Not by the watchdog, whose reset traps a Nano's older bootloader for good. A jump resets no
 * hardware, and the core allows interrupts before their handlers have been set up again. */
void port_restart(void) {
    Serial.flush();
    cli();
    UCSR0B = TIMSK0 = TIMSK1 = TIMSK2 = TWCR = SPCR = EIMSK = PCICR = 0;
    PCMSK0 = PCMSK1 = PCMSK2 = 0;
#ifdef TIMSK5
    UCSR1B = UCSR2B = UCSR3B = TIMSK3 = TIMSK4 = TIMSK5 = 0;
#endif
    for (uint8_t pin = SERIAL_PINS; pin < NUM_DIGITAL_PINS; pin++) {
        pinMode(pin, INPUT);
    }
    __asm__ volatile("jmp 0");
}

/* ---- Pins */

/* The core would look a pin that is too high up beyond its tables. */
uint8_t hexbench_usable_pin(uint8_t pin) {
    pin = hexbench_wired_pin(pin);
    return pin >= SERIAL_PINS && pin < NUM_DIGITAL_PINS ? pin : HEXBENCH_NO_PIN;
}

void board_pin_mode(uint8_t pin, uint8_t mode) {
    pin = hexbench_usable_pin(pin);
    if (pin != HEXBENCH_NO_PIN) {
        pinMode(pin, mode == HAL_PIN_OUTPUT         ? OUTPUT
                     : mode == HAL_PIN_INPUT_PULLUP ? INPUT_PULLUP
                                                    : INPUT);
    }
}

bool board_pin_read(uint8_t pin) {
    pin = hexbench_usable_pin(pin);
    return pin != HEXBENCH_NO_PIN && digitalRead(pin) == HIGH;
}

void board_pin_write(uint8_t pin, bool high) {
    pin = hexbench_usable_pin(pin);
    if (pin != HEXBENCH_NO_PIN) {
        digitalWrite(pin, high ? HIGH : LOW);
        pinMode(pin, OUTPUT);
    }
}

/* By channel or by pin, as in analogRead(). A Nano has two channels more than it has pins. */
uint16_t board_adc_read(uint8_t pin) {
    pin = hexbench_wired_pin(pin);
    uint8_t channel = pin >= A0 ? pin - A0 : pin;
    return channel < ADC_CHANNELS ? analogRead(channel) : 0;
}

void board_tone(uint8_t pin, uint16_t hz, uint16_t duration_ms) {
    pin = hexbench_usable_pin(pin);
    if (pin == HEXBENCH_NO_PIN || (hz == 0 && pin != sounding_pin)) {
        return;
    }
    /* The core ignores a second pin while one sounds. */
    if (sounding_pin != HEXBENCH_NO_PIN && (hz == 0 || pin != sounding_pin)) {
        noTone(sounding_pin);
    }
    sounding_pin = hz != 0 ? pin : HEXBENCH_NO_PIN;
    if (hz != 0) {
        /* Its timer goes no lower than 31 Hz, and it doubles the frequency in 16 bits. */
        tone(pin, constrain(hz, 31U, 32767U), duration_ms);
    }
}

/* ---- The device itself */

uint16_t board_storage_size(void) {
    return E2END + 1;
}

// NOLINTBEGIN(performance-no-int-to-ptr): avr-libc takes an EEPROM address as a pointer
void board_storage_read(uint16_t offset, void *data, uint16_t size) {
    eeprom_read_block(data, (const void *)offset, size);
}

void board_storage_write(uint16_t offset, const void *data, uint16_t size) {
    eeprom_update_block(data, (void *)offset, size);
}
// NOLINTEND(performance-no-int-to-ptr)

/* These chips have no documented serial number. */
uint32_t hexbench_chip_id(void) {
    return 0;
}

/* They have no source of noise either. The state starts as what RAM held at power-on, and goes on
 * across a restart; the moment of each call is stirred in. */
uint32_t board_random(void) {
    static uint32_t state __attribute__((section(".noinit")));
    state += micros() | 1;
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    return state;
}
#endif
