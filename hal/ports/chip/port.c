/* The HAL of the chip engine. The simulator reads the buffers straight from this chip's RAM. */
#include "../../wire/wire.h"
#include "trap.h"

#include <hal/hal.h>

#define NAME_OF(number) "r" #number
#define REGISTER(number) __asm__(NAME_OF(number))
#define INLINE static inline __attribute__((always_inline))

typedef struct {
    uint32_t result, extra;
} answer_t;

INLINE answer_t trap(uint8_t number, uint32_t a, uint32_t b, const void *buffer, uint16_t size) {
    register uint32_t held_a REGISTER(TRAP_A) = a;
    register uint32_t held_b REGISTER(TRAP_B) = b;
    register uint16_t held_size REGISTER(TRAP_SIZE) = size;
    register const void *held_buffer REGISTER(TRAP_BUFFER) = buffer;
    __asm__ volatile("out %[port], %[number]"
                     : "+r"(held_a), "+r"(held_b)
                     : [port] "I"(TRAP_ADDRESS - 0x20), [number] "r"(number), "r"(held_size),
                       "r"(held_buffer)
                     : "memory");
    return (answer_t){held_a, held_b};
}

INLINE void tell(uint8_t call, uint16_t pin, uint32_t number, const void *data, uint32_t size) {
    /* The world refuses what is too long for the RAM. */
    trap(call, pin, number, data, size <= TRAP_TEXT ? (uint16_t)size : TRAP_TEXT - 1);
}

INLINE uint32_t ask(uint8_t call, uint32_t a, const void *data, uint16_t size, void *out,
                    uint16_t capacity) {
    bool is_out = __builtin_constant_p(size) && size == 0;
    return is_out ? trap(call | TRAP_IS_OUT, a, 0, out, capacity).result
                  : trap(call, a, 0, data, size).result;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the lists bring their own
#define text_size(text) TRAP_TEXT
#define SPREAD(...) __VA_ARGS__
#define DEFINE_VOID(name, parameters, arguments, sent, cost, received)                             \
    void hal_##name parameters {                                                                   \
        tell(WIRE_CALL_##name, SPREAD sent);                                                       \
    }
#define DEFINE_VALUE(type, name, parameters, arguments, sent, received, returned)                  \
    type hal_##name parameters {                                                                   \
        return (type)ask(WIRE_CALL_##name, SPREAD sent);                                           \
    }
#define WRITTEN_BELOW(...)
// NOLINTEND(bugprone-macro-parentheses)

HAL_CALLS(DEFINE_VOID, DEFINE_VALUE, WRITTEN_BELOW, DEFINE_VOID)

uint32_t hal_millis(void) {
    return ask(WIRE_CALL_millis, 0, NULL, 0, NULL, 0);
}

uint32_t hal_micros(void) {
    return ask(WIRE_CALL_micros, 0, NULL, 0, NULL, 0);
}

uint32_t hal_device_id(void) {
    return ask(WIRE_CALL_device_id, 0, NULL, 0, NULL, 0);
}

bool hal_pin_read(uint8_t pin) {
    return ask(WIRE_CALL_pin_read, pin, NULL, 0, NULL, 0) != 0;
}

bool hal_radio_broadcast(const void *data, uint16_t size) {
    return ask(WIRE_CALL_radio_broadcast, 0, data, size, NULL, 0) != 0;
}

uint16_t hal_radio_receive(void *data, uint16_t capacity, uint32_t *from) {
    answer_t answer = trap(WIRE_CALL_radio_receive | TRAP_IS_OUT, 0, 0, data, capacity);
    /* No device has the id 0. */
    if (from != NULL && answer.extra != 0) {
        *from = answer.extra;
    }
    return (uint16_t)answer.result;
}

uint8_t hal_sleep_ms(uint32_t ms, uint8_t wake_on) {
    return (uint8_t)trap(WIRE_WAITS, ms, wake_on | WIRE_IN_MS, NULL, 0).result;
}

void hal_delay_ms(uint32_t ms) {
    trap(WIRE_WAITS, ms, WIRE_IN_MS, NULL, 0);
}

void hal_delay_us(uint32_t us) {
    trap(WIRE_WAITS, us, 0, NULL, 0);
}

void hal_reboot(void) {
    trap(WIRE_REBOOTS, 0, 0, NULL, 0);
}

void port_stop(uint8_t cause);
void port_stop(uint8_t cause) {
    trap(WIRE_CRASHED, cause, 0, NULL, 0);
}

int main(void) {
    trap(WIRE_HELLO, 0, 0, NULL, 0);
    setup();
    for (;;) {
        trap(WIRE_RETURNED, 0, 0, NULL, 0);
        loop();
    }
}
