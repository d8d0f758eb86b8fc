/* The service port. */
#include "blinks.h"

static uint8_t peeked;
static bool has_peeked;

void blinks_port_write(const void *data, uint16_t size) {
    hal_uart_write(data, size);
}

int16_t blinks_port_peek(void) {
    has_peeked = has_peeked || hal_uart_read(&peeked, 1) != 0;
    return (int16_t)(has_peeked ? peeked : -1);
}

int16_t blinks_port_read(void) {
    int16_t letter = blinks_port_peek();
    has_peeked = false;
    return letter;
}
