#include "uart.h"

#include <string.h>

#define UNENDED_US 1000000

static void end_line(uart_t *uart) {
    const device_t *device = uart->device;
    alarm_cancel(&uart->alarm);
    TRACE(&device->world->trace, EVENT_LOG, .time_us = device_stamp(device),
          .device = device->index, .data = uart->line, .size = uart->line_length);
    uart->line_length = 0;
}

static void give_up_waiting(alarm_t *alarm) {
    end_line(OWNER_OF(alarm, uart_t, alarm));
}

uart_t *uart_of(device_t *device) {
    if (device->uart == NULL) {
        device->uart = world_alloc(device->world, sizeof *device->uart);
        *device->uart = (uart_t){.device = device, .alarm.ring = give_up_waiting};
    }
    return device->uart;
}

void uart_deliver(uart_t *uart, const uint8_t *bytes, size_t size) {
    /* A tile has only the UART's own register. */
    size_t capacity = uart->device->tile != NULL ? 1 : UART_MOST_BUFFERED;
    size = device_is_running(uart->device) ? MIN(size, capacity - uart->received_count) : 0;
    memcpy(uart->received + uart->received_count, bytes, size);
    uart->received_count = (uint8_t)(uart->received_count + size);
}

void uart_write(uart_t *uart, const void *bytes, uint16_t size) {
    if (uart->carry != NULL) {
        uart->carry(uart->context, bytes, size);
        return;
    }
    for (const char *letter = bytes; size > 0; size--, letter++) {
        if (*letter == '\n' || (*letter != '\r' && uart->line_length == UART_LINE_BYTES)) {
            end_line(uart);
        }
        if (*letter != '\n' && *letter != '\r') {
            uart->line[uart->line_length++] = *letter;
        }
    }
    if (uart->line_length > 0 && !alarm_is_set(&uart->alarm)) {
        agenda_set(&uart->device->world->agenda, &uart->alarm, uart->device->now_us + UNENDED_US,
                   RANK_MODEL);
    }
}

uint16_t uart_read(uart_t *uart, void *bytes, uint16_t capacity) {
    uint8_t size = (uint8_t)MIN(capacity, uart->received_count);
    if (size > 0) {
        memcpy(bytes, uart->received, size);
        uart->received_count = (uint8_t)(uart->received_count - size);
        memmove(uart->received, uart->received + size, uart->received_count);
    }
    return size;
}
