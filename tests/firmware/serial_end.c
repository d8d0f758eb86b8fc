/* Carries out the orders that a test puts into its storage: a count, a letter, a number of four
 * bytes and a text with its length. `took` is how long the latest one lasted. */
#include <hal/hal.h>
#include <string.h>

static uint8_t done;
static char text[256];

static void read_all(void) {
    int32_t total = 0;
    uint16_t size = hal_uart_read(text, sizeof text - 1);
    text[size] = '\0';
    hal_log(text);
    for (; size > 0; size = hal_uart_read(text, sizeof text)) {
        total += size;
    }
    hal_probe("read", total);
}

static uint32_t ping(uint8_t trigger) {
    hal_pin_write(trigger, true);
    hal_delay_us(10);
    hal_pin_write(trigger, false);
    return hal_pulse_us(trigger + 1, 50000);
}

static void draw(uint32_t count) {
    static const uint8_t RED[4] = {255, 0, 0, 255};
    hal_shape_t shape = {.width = 8, .height = 8, .sprite = 7};
    hal_screen_load(7, RED, 1);
    for (uint32_t i = 0; i < count; i++) {
        shape.x = (int16_t)(i * 8 - 8);
        hal_screen_draw(&shape);
    }
    shape.sprite = 0;
    memcpy(shape.text, text, sizeof shape.text);
    hal_screen_draw(&shape);
    hal_screen_show();
}

static void obey(char letter, uint32_t number, uint8_t size) {
    switch (letter) {
    case 'o':
        hal_uart_open(number);
        break;
    case 'w':
        for (; number > 0; number--) {
            hal_uart_write(text, size);
        }
        break;
    case 'r':
        read_all();
        break;
    case 's':
        hal_probe("woke_by", hal_sleep_ms(number, HAL_WAKE_UART));
        break;
    case 'p':
        hal_pixels_show(2, (const uint8_t *)text, (uint16_t)number);
        break;
    case 'x':
        ping(6);
        hal_delay_ms(number);
        /* fall through */
    case 'e':
        hal_probe("echo", (int32_t)ping(4));
        break;
    case 'v':
        hal_servo_write(9, (uint8_t)number);
        break;
    default:
        draw(number);
    }
}

void setup(void) {
    hal_storage_read(0, &done, 1);
    hal_uart_open(9600);
}

void loop(void) {
    uint8_t order[7];
    hal_storage_read(0, order, sizeof order);
    if (order[0] == done) {
        hal_delay_ms(1);
        return;
    }
    done = order[0];
    memset(text, 0, sizeof text);
    hal_storage_read(sizeof order, text, order[6]);
    uint32_t start_us = hal_micros();
    obey((char)order[1], order[2] | (uint32_t)order[3] << 8 | (uint32_t)order[4] << 16, order[6]);
    hal_probe("took", (int32_t)(hal_micros() - start_us));
    hal_probe("done", done);
}
