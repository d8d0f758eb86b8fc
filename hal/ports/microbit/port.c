/* A first-generation micro:bit, an nRF51822: the UART that its USB chip is wired to, and timer 0.
 * picolibc has the start-up code and the linker script. */
#include "../../agent/byte_ring.h"
#include "nrf51.h"

#define TX_PIN 24U
#define RX_PIN 25U
#define TICK_US (SERIAL_TICK_MS * 1000U)
#define SHORTEST_SLEEP_US 50U
#define FIRST_IRQ 16U

enum {
    NOW_CHANNEL,
    TICK_CHANNEL,
    WAKE_CHANNEL
};

const char HEXBENCH_FIRMWARE[] = HEXBENCH_GREETING;

static byte_ring_t heard;
static volatile uint32_t tick_ms, tick_us; /* the two clocks at the latest tick */

static void mask_interrupts(void) {
    __asm__ volatile("cpsid i" ::: "memory");
}

static void unmask_interrupts(void) {
    __asm__ volatile("cpsie i" ::: "memory");
}

static bool is_in_handler(void) {
    uint32_t exception = 0;
    __asm__ volatile("mrs %0, ipsr" : "=r"(exception));
    return exception != 0;
}

uint32_t port_micros(void) {
    TIMER_CAPTURE(NOW_CHANNEL) = 1;
    return TIMER_COMPARE(NOW_CHANNEL);
}

uint32_t port_millis(void) {
    mask_interrupts();
    uint32_t now_ms = tick_ms + (port_micros() - tick_us) / 1000;
    unmask_interrupts();
    return now_ms;
}

static void on_timer(void) {
    TIMER_MATCHED(WAKE_CHANNEL) = 0;
    if (TIMER_MATCHED(TICK_CHANNEL) == 0) {
        return;
    }
    TIMER_MATCHED(TICK_CHANNEL) = 0;
    uint32_t passed_ms = (port_micros() - tick_us) / 1000;
    tick_ms = tick_ms + passed_ms;
    tick_us = tick_us + passed_ms * 1000;
    TIMER_COMPARE(TICK_CHANNEL) = tick_us + TICK_US;
    if (serial_tick()) {
        port_stop(WIRE_CAUSE_HANG);
    }
}

static void on_uart(void) {
    while (UART_RX_READY != 0) {
        UART_RX_READY = 0;
        byte_ring_add(&heard, (uint8_t)UART_RX_DATA);
    }
}

static void on_fault(void) {
    port_stop(WIRE_CAUSE_FAULT);
}

void port_put(uint8_t byte) {
    UART_TX_DATA = byte;
    while (UART_TX_READY == 0) {
    }
    UART_TX_READY = 0;
}

int16_t port_get(void) {
    /* Firmware that was stopped stays in a handler, where no other interrupt comes. */
    if (byte_ring_is_empty(&heard) && is_in_handler()) {
        on_uart();
    }
    return byte_ring_take(&heard);
}

void port_idle(uint32_t limit_us) {
    if (limit_us < SHORTEST_SLEEP_US || is_in_handler()) {
        return;
    }
    mask_interrupts();
    bool is_short = limit_us < TICK_US;
    uint32_t start_us = is_short ? port_micros() : 0;
    if (is_short) {
        TIMER_COMPARE(WAKE_CHANNEL) = start_us + limit_us;
    }
    if (byte_ring_is_empty(&heard) && (!is_short || port_micros() - start_us < limit_us)) {
        __asm__ volatile("wfi");
    }
    unmask_interrupts();
}

void port_restart(void) {
    SYSTEM_RESET_CONTROL = SYSTEM_RESET_REQUEST;
    for (;;) {
    }
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): picolibc's names
extern char __stack[];
void _start(void);

__attribute__((section(".data.init.enter"))) const struct {
    const void *stack;
    void (*handlers[FIRST_IRQ + TIMER_IRQ])(void); /* from exception 1 on */
} __interrupt_vector = {__stack,
                        {_start, on_fault, on_fault, [FIRST_IRQ + UART_IRQ - 1] = on_uart,
                         [FIRST_IRQ + TIMER_IRQ - 1] = on_timer}};
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static void start_uart(void) {
    GPIO_SET = 1U << TX_PIN;
    GPIO_CONFIGURE(TX_PIN) = GPIO_OUTPUT;
    GPIO_CONFIGURE(RX_PIN) = GPIO_INPUT;
    UART_TX_PIN = TX_PIN;
    UART_RX_PIN = RX_PIN;
    /* The rate as a fraction of 16 MHz, of which the top 20 bits count. */
    UART_BAUD = (uint32_t)((((uint64_t)HEXBENCH_BAUD << 32) / 16000000 + 0x800) & 0xFFFFF000);
    UART_ENABLE = UART_ENABLED;
    UART_SET_INTERRUPTS = UART_ON_RX_READY;
    UART_START_TX = 1;
    UART_START_RX = 1;
}

int main(void) {
    CLOCK_START_CRYSTAL = 1;
    while (CLOCK_CRYSTAL_STARTED == 0) {
    }
    start_uart();
    TIMER_WIDTH = TIMER_32_BITS;
    TIMER_PRESCALER = TIMER_1_MHZ;
    TIMER_COMPARE(TICK_CHANNEL) = TICK_US;
    TIMER_SET_INTERRUPTS = TIMER_ON_MATCH(TICK_CHANNEL) | TIMER_ON_MATCH(WAKE_CHANNEL);
    TIMER_START = 1;
    NVIC_ENABLE = 1U << UART_IRQ | 1U << TIMER_IRQ;
    serial_await_call(UINT32_MAX);
    agent_run(setup, loop);
}
