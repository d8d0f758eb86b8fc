#include "panel.h"

#include "text.h"

#include <hal/hal.h>

enum {
    ROW_READING,
    ROW_BAR,
    ROW_HITS,
    ROW_LINK,
    ROWS
};

#define WIDTH 128U
#define STEPS_A_PIXEL ((HAL_ADC_MAX + 1) / WIDTH)

/* The two numbers that a row shows. */
typedef struct {
    uint32_t first, second;
} content_t;

static content_t shown[ROWS];
static uint8_t drawn_rows, next_row;

static void draw_bar(uint32_t length, uint32_t mark) {
    uint8_t columns[WIDTH];
    for (uint8_t x = 0; x < WIDTH; x++) {
        columns[x] = x == mark ? 0xFF : x < length ? 0x3C : x % 4 == 0 ? 0x10 : 0;
    }
    hal_display_bits(ROW_BAR, columns, WIDTH);
}

static void put_wait(char *end, uint32_t tenths) {
    end = text_put_number(text_put(end, "  wait "), tenths / 10);
    if (tenths < 100) {
        end = text_put_number(text_put(end, "."), tenths % 10);
    }
    text_put(end, "s");
}

static void draw_text(uint8_t row, content_t content) {
    char text[40];
    if (row == ROW_READING) {
        char *end = text_put_number(text_put(text, "read "), content.first);
        text_put_number(text_put(end, "  trig "), content.second);
    } else if (row == ROW_HITS) {
        char *end = text_put_number(text_put(text, "hits "), content.first);
        if (content.second > 0) {
            put_wait(end, content.second);
        }
    } else {
        text_put(text, content.first == UPLINK_ONLINE    ? "online"
                       : content.first == UPLINK_SEEKING ? "seeking the server"
                                                         : "no WiFi");
    }
    hal_display_print(row, text, HAL_STYLE_PLAIN);
}

void panel_update(const sensor_t *sensor, uint32_t hits, uplink_state_t link, uint32_t now_ms) {
    uint32_t wait_ms = sensor_wait_ms(sensor, now_ms);
    uint32_t tenths = wait_ms / 100 + (wait_ms % 100 != 0);
    const content_t wanted[ROWS] = {
        {sensor->peak, sensor->trigger},
        {sensor->peak / STEPS_A_PIXEL, sensor->trigger / STEPS_A_PIXEL},
        {hits, tenths < 100 ? tenths : tenths / 10 * 10},
        {link, 0},
    };
    for (int tries = 0; tries < ROWS; tries++) {
        uint8_t row = next_row;
        next_row = (uint8_t)((row + 1) % ROWS);
        if (row >= drawn_rows || wanted[row].first != shown[row].first ||
            wanted[row].second != shown[row].second) {
            drawn_rows = row >= drawn_rows ? (uint8_t)(row + 1) : drawn_rows;
            shown[row] = wanted[row];
            if (row == ROW_BAR) {
                draw_bar(shown[row].first, shown[row].second);
            } else {
                draw_text(row, shown[row]);
            }
            return;
        }
    }
}
