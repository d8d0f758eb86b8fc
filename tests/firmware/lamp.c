/* Sends and receives infrared as it is told to. An order lies in its storage: four bytes, and a
 * count that makes it new. A button that changes wakes it. */
#include <hal/hal.h>
#include <stdio.h>

#define EMITTER_PIN 3U
#define RECEIVER_PIN 2U
#define SECOND_RECEIVER_PIN 4U
#define BYTE_LENGTHS 19U
#define PIXELS 30U

static uint16_t lengths_us[255];
static bool is_lazy, drives_pixels;
static int32_t frames;
static uint8_t last_order;

/* A header, and eight bits in NEC's timing or with Sony's long and short marks. */
static void send_byte(uint8_t byte, bool is_sony) {
    lengths_us[0] = 9000;
    lengths_us[1] = 4500;
    for (uint8_t i = 2; i < BYTE_LENGTHS; i++) {
        bool is_long = i < 18 && (i % 2 == 0) == is_sony && (byte >> (i / 2 - 1) & 1) != 0;
        lengths_us[i] = is_long ? 1700 : 550;
    }
    hal_ir_send(EMITTER_PIN, lengths_us, (uint8_t)(BYTE_LENGTHS - 2 * is_sony));
}

static void send_even(uint8_t count, uint16_t length_us) {
    for (uint8_t i = 0; i < count; i++) {
        lengths_us[i] = length_us;
    }
    uint32_t start_us = hal_micros();
    hal_probe("accepted", hal_ir_send(EMITTER_PIN, lengths_us, count));
    hal_probe("took_us", (int32_t)(hal_micros() - start_us));
}

static void obey(const uint8_t *order) {
    if (order[0] == 'n' || order[0] == 's') {
        send_byte(order[1], order[0] == 's');
    } else if (order[0] == 'e') {
        send_even(order[1], (uint16_t)(order[2] | (uint16_t)order[3] << 8));
    } else if (order[0] == 'l') {
        hal_ir_listen(RECEIVER_PIN);
    } else if (order[0] == 'b') {
        hal_probe("busy", hal_ir_is_busy(RECEIVER_PIN));
    } else if (order[0] == 'z') {
        is_lazy = order[1] != 0;
    } else if (order[0] == 'p') {
        drives_pixels = order[1] != 0;
    }
}

/* -1 unless it is a byte in NEC's timing. */
static int read_byte(uint8_t count) {
    int byte = 0;
    for (uint8_t i = 2; i < count && count == BYTE_LENGTHS; i++) {
        if (i % 2 == 1 && lengths_us[i] >= 1600 && lengths_us[i] <= 1800) {
            byte |= 1 << (i / 2 - 1);
        } else if (lengths_us[i] < 450 || lengths_us[i] > 650) {
            return -1;
        }
    }
    return count == BYTE_LENGTHS ? byte : -1;
}

static void take(uint8_t pin) {
    uint8_t count = hal_ir_receive(pin, lengths_us, 255);
    if (count > 0) {
        char line[8];
        (void)snprintf(line, sizeof line, "%d", read_byte(count));
        hal_log(line);
        hal_probe("frames", ++frames);
        hal_probe("count", count);
        hal_probe("first_us", lengths_us[0]);
        hal_probe("pin", pin);
    }
}

void setup(void) {
    hal_storage_read(4, &last_order, 1);
    hal_probe("frames", 0);
}

void loop(void) {
    static const uint8_t DARK[3 * PIXELS];
    uint8_t order[5];
    hal_storage_read(0, order, sizeof order);
    if (order[4] != last_order) {
        last_order = order[4];
        obey(order);
    }
    if (!is_lazy) {
        take(RECEIVER_PIN);
    }
#ifdef TWO_RECEIVERS
    take(SECOND_RECEIVER_PIN);
#endif
    if (drives_pixels) {
        hal_pixels_show(6, DARK, PIXELS);
    }
    hal_sleep_ms(drives_pixels ? 2 : 10000, HAL_WAKE_PIN | (is_lazy ? 0 : HAL_WAKE_IR));
}
