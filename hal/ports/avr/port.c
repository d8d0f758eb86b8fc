/* An ATmega328P at 16 MHz, as on an Uno or a Nano: UART0 and timer 0. */
#include "../../agent/byte_ring.h"

#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>
#include <util/atomic.h>

#define CLOCK_HZ UINT32_C(16000000)
#define US_PER_COUNT 4U /* timer 0 counts every 64 clocks */
#define COUNTS_PER_MS 250U

const char HEXBENCH_FIRMWARE[] = HEXBENCH_GREETING;

static byte_ring_t heard;
static volatile uint32_t millis;

ISR(USART_RX_vect) {
    byte_ring_add(&heard, UDR0);
}

ISR(TIMER0_COMPA_vect) {
    static uint8_t since_tick_ms;
    millis = millis + 1;
    if (++since_tick_ms < SERIAL_TICK_MS) {
        return;
    }
    since_tick_ms = 0;
    if (serial_tick()) {
        sei();
        port_stop(WIRE_CAUSE_HANG);
    }
}

uint32_t port_millis(void) {
    uint32_t now_ms = 0;
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
        now_ms = millis;
    }
    return now_ms;
}

uint32_t port_micros(void) {
    uint32_t now_ms = 0;
    uint8_t count = 0;
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
        count = TCNT0;
        /* The counter may have wrapped since interrupts went off. */
        now_ms = millis + (bit_is_set(TIFR0, OCF0A) && count < COUNTS_PER_MS / 2);
    }
    return now_ms * 1000 + (uint32_t)count * US_PER_COUNT;
}

void port_put(uint8_t byte) {
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = byte;
}

int16_t port_get(void) {
    return byte_ring_take(&heard);
}

/* The timer wakes it within a millisecond. */
void port_idle(uint32_t limit_us) {
    cli();
    if (limit_us >= 1000 && byte_ring_is_empty(&heard)) {
        /* No interrupt comes between these two instructions. */
        __asm__ volatile("sei\n\tsleep");
    }
    sei();
}

/* Not by the watchdog, whose reset traps a Nano's older bootloader for good. */
void port_restart(void) {
    cli();
    __asm__ volatile("jmp 0");
}

int main(void) {
    UCSR0A = _BV(U2X0);
    UBRR0 = (uint16_t)((CLOCK_HZ / 4 / HEXBENCH_BAUD - 1) / 2);
    UCSR0B = _BV(RXEN0) | _BV(TXEN0) | _BV(RXCIE0);
    TCCR0A = _BV(WGM01);
    OCR0A = COUNTS_PER_MS - 1;
    TCCR0B = _BV(CS01) | _BV(CS00);
    TIMSK0 = _BV(OCIE0A);
    SMCR = _BV(SE); /* idle, in which the UART and the timer go on */
    sei();
    serial_await_call(UINT32_MAX);
    agent_run(setup, loop);
}
