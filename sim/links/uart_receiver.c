/* The receiving half of a UART. Only a read empties its buffer, so which bytes find that full can
 * be settled afterwards, and a byte needs no alarm of its own. */
#include "uart_inside.h"

#include <hal/hal.h>
#include <string.h>

enum {
    AVR_BYTES = 63,
    ESP_BYTES = 256 + 128,
    PC_BYTES = 4096,
    MOST_MISMATCH_PERCENT = 4,
    REGISTER_BYTES = 2,       /* that wait while interrupts are off */
    MOST_COMING = 1024 * 1024 /* an outside that sends faster than the baud rate loses the rest */
};

static guint capacity_of(const device_t *device) {
    if (device->tile != NULL) {
        return 1;
    }
    return device->board->is_avr                    ? AVR_BYTES
           : strcmp(device->board->name, "pc") == 0 ? PC_BYTES
                                                    : ESP_BYTES;
}

static coming_t *coming_at(const uart_t *uart, guint place) {
    return &g_array_index(uart->coming, coming_t, place);
}

static void follow_lines(uart_t *uart, char letter) {
    if (letter == '\n') {
        uart->heard.count++;
        memcpy(uart->heard.line, uart->line, uart->line_length);
        part_publish(uart->part, EVENT_INPUT, &uart->heard,
                     (uint32_t)offsetof(uart_heard_t, line) + uart->line_length);
        uart->line_length = 0;
    } else if (letter != '\r' && uart->line_length < UART_LINE_BYTES) {
        uart->line[uart->line_length++] = letter;
    }
}

/* Why the byte is not kept, or NULL. */
static const char *find_loss(uart_t *uart, const coming_t *coming) {
    const device_t *device = uart->device;
    uint64_t time_us = coming->time_us;
    if (coming->is_unsent) {
        return "sender off";
    }
    if (device->power == POWER_BOOTING ||
        (device_is_running(device) && time_us < device->booted_us)) {
        return "bootloader";
    }
    if (!device_is_running(device)) {
        return carrier_absence(device);
    }
    if (time_us >= uart->blind_from_us && time_us < uart->blind_until_us &&
        uart->blind_bytes++ >= REGISTER_BYTES) {
        uart->blind_bytes = REGISTER_BYTES;
        return "interrupts off";
    }
    return uart->buffer->len >= capacity_of(device) ? "buffer full" : NULL;
}

/* Judged as it arrives, since the receiver may set its speed after the byte was written. */
static uint8_t byte_as_read(const uart_t *uart, const coming_t *coming) {
    uint64_t own_ns = uart_byte_ns(uart);
    uint64_t mismatch_ns = MAX(own_ns, coming->byte_ns) - MIN(own_ns, coming->byte_ns);
    return coming->origin == NO_DEVICE || mismatch_ns * 100 <= own_ns * MOST_MISMATCH_PERCENT
               ? coming->byte
               : (uint8_t)(draw(coming->byte, uart->baud) | 0x80);
}

static void end_write(uart_t *uart, const coming_t *last) {
    parcel_t parcel = {last->origin,     uart->device->index, last->number,
                       uart->kept->data, uart->kept->len,     0};
    if (parcel.size > 0) {
        carrier_note_receive(uart->carrier, &parcel, last->time_us);
    }
    parcel.bytes = uart->lost->data;
    parcel.size = uart->lost->len;
    if (parcel.size > 0) {
        carrier_note_loss(uart->carrier, &parcel, last->time_us, uart->loss);
    }
    g_byte_array_set_size(uart->kept, 0);
    g_byte_array_set_size(uart->lost, 0);
}

void uart_settle(uart_t *uart, uint64_t time_us) {
    if (uart->coming == NULL) {
        return;
    }
    while (uart->first_coming < uart->coming->len &&
           coming_at(uart, uart->first_coming)->time_us <= time_us) {
        coming_t coming = *coming_at(uart, uart->first_coming++);
        const char *loss = find_loss(uart, &coming);
        coming.byte = loss == NULL ? byte_as_read(uart, &coming) : coming.byte;
        uart->loss = loss != NULL ? loss : uart->loss;
        g_byte_array_append(loss != NULL ? uart->lost : uart->kept, &coming.byte, 1);
        g_byte_array_append(uart->buffer, &coming.byte, loss == NULL);
        if (uart->part != NULL && !coming.is_unsent) {
            follow_lines(uart, (char)coming.byte);
        }
        if (coming.ends_write) {
            end_write(uart, &coming);
        }
    }
    if (2 * uart->first_coming >= uart->coming->len) {
        g_array_remove_range(uart->coming, 0, uart->first_coming);
        uart->first_coming = 0;
    }
}

static void watch_for_end(uart_t *uart);

static void settle_now(alarm_t *alarm) {
    uart_t *uart = OWNER_OF(alarm, uart_t, alarm);
    uart_settle(uart, uart->device->world->now_us);
    watch_for_end(uart);
}

/* So that the trace has each write, and each line, when it has come. */
static void watch_for_end(uart_t *uart) {
    for (guint i = uart->first_coming; i < uart->coming->len; i++) {
        if (coming_at(uart, i)->ends_write || coming_at(uart, i)->byte == '\n') {
            uart->alarm.ring = settle_now;
            agenda_set(&uart->device->world->agenda, &uart->alarm, coming_at(uart, i)->time_us,
                       RANK_MODEL);
            return;
        }
    }
}

void uart_expect(uart_t *uart, const parcel_t *parcel, uint64_t start_us, uint64_t byte_ns) {
    uart_prepare(uart);
    if (uart->coming->len - uart->first_coming > MOST_COMING) {
        carrier_note_loss(uart->carrier, parcel, uart->device->world->now_us, "buffer full");
        return;
    }
    if (uart->coming->len > 0) {
        start_us = MAX(start_us, coming_at(uart, uart->coming->len - 1)->time_us);
    }
    for (uint32_t i = 0; i < parcel->size; i++) {
        coming_t coming = {.time_us = start_us + (i + 1) * byte_ns / 1000,
                           .origin = parcel->from,
                           .number = parcel->number,
                           .byte_ns = (uint32_t)byte_ns,
                           .byte = parcel->bytes[i],
                           .ends_write = i + 1 == parcel->size};
        g_array_append_val(uart->coming, coming);
    }
    if (!alarm_is_set(&uart->alarm)) {
        watch_for_end(uart);
    }
    uart_await(uart);
}

void uart_cut_off(uart_t *uart, const device_t *sender) {
    uint64_t time_us = sender->world->now_us;
    uart_settle(uart, time_us);
    for (guint i = uart->first_coming; i < uart->coming->len; i++) {
        coming_t *coming = coming_at(uart, i);
        coming->is_unsent |= coming->origin == sender->index;
        time_us = coming->time_us = coming->is_unsent ? time_us : coming->time_us;
    }
    watch_for_end(uart);
}

void uart_deliver(uart_t *uart, const uint8_t *bytes, size_t size) {
    const parcel_t parcel = {NO_DEVICE, uart->device->index, 0, bytes, (uint32_t)size, 0};
    uart_expect(uart, &parcel, uart->device->world->now_us, uart_byte_ns(uart));
}

uint16_t uart_read(uart_t *uart, void *bytes, uint16_t capacity) {
    uart_settle(uart, uart->device->now_us);
    uint16_t size = uart->buffer != NULL ? (uint16_t)MIN(capacity, uart->buffer->len) : 0;
    if (size > 0) {
        memcpy(bytes, uart->buffer->data, size);
        g_byte_array_remove_range(uart->buffer, 0, size);
    }
    return size;
}

void uart_blind(uart_t *uart, uint64_t duration_us) {
    uart_settle(uart, uart->device->now_us);
    uart->blind_from_us = uart->device->now_us;
    uart->blind_until_us = uart->blind_from_us + duration_us;
    uart->blind_bytes = 0;
}

void uart_await(uart_t *uart) {
    if (uart->buffer != NULL && uart->buffer->len > 0) {
        device_wake(uart->device, HAL_WAKE_UART, 0);
    } else if (uart->coming != NULL && uart->first_coming < uart->coming->len) {
        device_wake(uart->device, HAL_WAKE_UART, coming_at(uart, uart->first_coming)->time_us);
    }
}
