/* A tool for trying guns out: it sends every four bytes from its serial port as a message. */
#include "kit.h"

/* After this much silence, the bytes of an unfinished message are forgotten. */
#define PATIENCE_MS 1000U

void setup(void) {
    hal_uart_open(9600);
}

void loop(void) {
    static uint8_t bytes[4];
    static uint8_t count;
    if (hal_sleep_ms(PATIENCE_MS, HAL_WAKE_UART) == HAL_WAKE_TIME) {
        count = 0;
    }
    count = (uint8_t)(count + hal_uart_read(bytes + count, (uint16_t)(sizeof bytes - count)));
    if (count == sizeof bytes) {
        kit_send((tag_message_t){bytes[0], bytes[1], {bytes[2], bytes[3]}});
        hal_delay_ms(20);
        count = 0;
    }
}
