/* What a UART is wired to, and its sending half. */
#include "uart_inside.h"

#include <string.h>

#define UNENDED_US 1000000U    /* after which a line without an end is logged */
#define BOOTLOADER_US 1400000U /* of an Uno, after a reset from outside */
#define LEAST_BAUD 50U
#define MOST_BAUD 10000000U /* a byte a microsecond */

enum {
    SEND_BUFFER_BYTES = 63,
    PC_SEND_BUFFER_BYTES = 4096,
};

typedef struct {
    carrier_t carrier;
    GPtrArray *uarts; /* that have buffers */
} uarts_t;

static void free_buffers(void *data) {
    uart_t *uart = data;
    g_array_unref(uart->coming);
    g_byte_array_unref(uart->buffer);
    g_byte_array_unref(uart->kept);
    g_byte_array_unref(uart->lost);
}

static void release(link_t *link) {
    g_ptr_array_unref(((uarts_t *)link)->uarts);
}

static void follow_power(link_t *link, device_t *device) {
    (void)link;
    uart_t *uart = device->uart;
    if (uart == NULL || uart->buffer == NULL) {
        return;
    }
    uart_settle(uart, device->world->now_us);
    g_byte_array_set_size(uart->buffer, 0);
    uart->sent_until_ns = 0;
    if (uart->other != NULL) {
        uart_cut_off(uart->other, device);
    }
}

carrier_t *uarts_of(world_t *world) {
    if (world->carriers[LINK_UART] == NULL) {
        uarts_t *uarts = carrier_add(world, LINK_UART, sizeof *uarts,
                                     (link_t){.device_switched = follow_power, .release = release});
        uarts->uarts = g_ptr_array_new_with_free_func(free_buffers);
    }
    return (carrier_t *)world->carriers[LINK_UART];
}

void uart_prepare(uart_t *uart) {
    if (uart->carrier == NULL) {
        uart->carrier = uarts_of(uart->device->world);
        uart->coming = g_array_new(FALSE, FALSE, sizeof(coming_t));
        uart->buffer = g_byte_array_new();
        uart->kept = g_byte_array_new();
        uart->lost = g_byte_array_new();
        g_ptr_array_add(((uarts_t *)uart->carrier)->uarts, uart);
    }
}

/* ---- The log */

static void end_line(uart_t *uart) {
    const device_t *device = uart->device;
    alarm_cancel(&uart->log_alarm);
    TRACE(&device->world->trace, EVENT_LOG, .time_us = device_stamp(device),
          .device = device->index, .data = uart->log_line, .size = uart->log_length);
    uart->log_length = 0;
}

static void give_up_waiting(alarm_t *alarm) {
    end_line(OWNER_OF(alarm, uart_t, log_alarm));
}

void uart_flush_log(uart_t *uart) {
    if (uart->log_length > 0) {
        end_line(uart);
    }
}

static void write_to_log(uart_t *uart, const char *letter, uint16_t size) {
    for (; size > 0; size--, letter++) {
        if (*letter == '\n' || (*letter != '\r' && uart->log_length == UART_LINE_BYTES)) {
            end_line(uart);
        }
        if (*letter != '\n' && *letter != '\r') {
            uart->log_line[uart->log_length++] = *letter;
        }
    }
    if (uart->log_length > 0 && !alarm_is_set(&uart->log_alarm)) {
        agenda_set(&uart->device->world->agenda, &uart->log_alarm,
                   uart->device->now_us + UNENDED_US, RANK_MODEL);
    }
}

/* ---- Wiring */

uart_t *uart_of(device_t *device) {
    if (device->uart == NULL) {
        device->uart = world_alloc(device->world, sizeof *device->uart);
        *device->uart =
            (uart_t){.device = device, .baud = UART_USUAL_BAUD, .log_alarm.ring = give_up_waiting};
    }
    return device->uart;
}

part_t *uart_add_part(device_t *device, const char *name) {
    uart_t *uart = uart_of(device);
    uart->part = part_add(device, sizeof *uart->part, PART_UART, name, NO_PIN);
    part_publish(uart->part, EVENT_INPUT, &uart->heard, (uint32_t)offsetof(uart_heard_t, line));
    return uart->part;
}

static void unplug(uart_t *uart) {
    if (uart->other != NULL) {
        uart->other->other = NULL;
    }
    uart->other = NULL;
    uart_prepare(uart);
}

void uart_join(uart_t *uart, uart_t *other) {
    unplug(uart);
    if (other != NULL) {
        unplug(other);
        uart->other = other;
        other->other = uart;
    }
}

void uart_join_outside(uart_t *uart, uart_outside_t outside) {
    unplug(uart);
    uart->outside = outside;
}

bool uart_is_outside(const uart_t *uart) {
    return uart->outside.carry != NULL;
}

void uart_note_far_open(uart_t *uart) {
    device_t *device = uart->device;
    if (strcmp(device->board->name, "uno") == 0 && device->power != POWER_OFF) {
        uint64_t boot_time_us = device->boot_time_us;
        device->boot_time_us += BOOTLOADER_US;
        device_reboot(device);
        device->boot_time_us = boot_time_us;
    }
}

static void reset_other(alarm_t *alarm) {
    const uart_t *uart = OWNER_OF(alarm, uart_t, open_alarm);
    if (uart->other != NULL) {
        uart_note_far_open(uart->other);
    }
}

void uart_open(uart_t *uart, uint32_t baud) {
    device_t *device = uart->device;
    baud = CLAMP(baud, LEAST_BAUD, MOST_BAUD);
    if (uart->buffer != NULL && baud != uart->baud) {
        /* It was not listening at this speed before. */
        uart_settle(uart, device->now_us);
        g_byte_array_set_size(uart->buffer, 0);
        uart->line_length = 0;
    }
    uart->baud = baud;
    if (uart_is_outside(uart)) {
        uart->outside.open(uart->outside.context, uart->baud);
    } else if (uart->other != NULL && strcmp(device->board->name, "pc") == 0) {
        /* No device's turn may end another's firmware. */
        uart->open_alarm.ring = reset_other;
        agenda_set(&device->world->agenda, &uart->open_alarm, device->now_us, RANK_MODEL);
    }
}

/* ---- Sending */

/* Faults act on whole writes. A wire keeps their order, so what is late holds up the rest. */
static void send_to_other(uart_t *uart, parcel_t parcel, uint64_t start_us) {
    fate_t fate = {0};
    uint64_t now_us = uart->device->now_us;
    const char *loss = carrier_try(uart->carrier, &parcel, 0, now_us, &fate);
    if (loss != NULL) {
        carrier_note_loss(uart->carrier, &parcel, now_us, loss);
        return;
    }
    start_us += fate.amount[FAULT_DELAY] + fate.amount[FAULT_REORDER];
    carrier_note_flight(uart->carrier, &parcel, now_us,
                        start_us + parcel.size * uart_byte_ns(uart) / 1000);
    g_autoptr(GByteArray) bytes =
        g_byte_array_append(g_byte_array_new(), parcel.bytes, parcel.size);
    if (fate_has(&fate, FAULT_CORRUPT)) {
        bytes->data[fate.amount[FAULT_CORRUPT] / 8] ^=
            (uint8_t)(1U << fate.amount[FAULT_CORRUPT] % 8);
    }
    parcel.bytes = bytes->data;
    uart_expect(uart->other, &parcel, start_us, uart_byte_ns(uart));
    if (fate_has(&fate, FAULT_DUPLICATE)) {
        uart_expect(uart->other, &parcel, start_us + fate.amount[FAULT_DUPLICATE],
                    uart_byte_ns(uart));
    }
}

static uint64_t buffered_bytes(const device_t *device) {
    return device->tile != NULL                     ? 0
           : strcmp(device->board->name, "pc") == 0 ? PC_SEND_BUFFER_BYTES
                                                    : SEND_BUFFER_BYTES;
}

uint64_t uart_write(uart_t *uart, const void *bytes, uint16_t size) {
    const device_t *device = uart->device;
    uint64_t now_ns = device->now_us * 1000;
    uint64_t start_ns = MAX(now_ns, uart->sent_until_ns);
    uart->sent_until_ns = start_ns + size * uart_byte_ns(uart);
    if (uart->other == NULL && !uart_is_outside(uart)) {
        write_to_log(uart, bytes, size);
    } else {
        parcel_t parcel = {device->index,
                           uart->other != NULL ? uart->other->device->index : NO_DEVICE,
                           carrier_next_number(device),
                           bytes,
                           size,
                           0};
        carrier_note_send(uart->carrier, &parcel, device->now_us);
        if (uart->other != NULL) {
            send_to_other(uart, parcel, start_ns / 1000);
        } else {
            uart->outside.carry(uart->outside.context, bytes, size);
        }
    }
    uint64_t room_ns = now_ns + buffered_bytes(device) * uart_byte_ns(uart);
    return (uart->sent_until_ns - MIN(uart->sent_until_ns, room_ns)) / 1000;
}
