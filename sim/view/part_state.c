/* The traced states of parts: whether one is whole, and what it says. */
#include "narrate.h"

#include "base/text.h"
#include "links/infrared.h"
#include "links/tile.h"
#include "links/uart.h"
#include "parts/display.h"
#include "parts/imu.h"
#include "parts/screen.h"

#include <string.h>

enum {
    PIXELS_SHOWN = 8,
    LETTERS_SHOWN = 240,
};

static bool display_fits(const void *state, uint32_t size) {
    display_desc_t desc = {0};
    if (size >= sizeof desc) {
        memcpy(&desc, state, sizeof desc);
    }
    return display_look(desc) <= DISPLAY_TERMINAL && desc.rows > 0 && desc.columns > 0 &&
           size == display_row_offset(desc, desc.rows);
}

bool part_state_fits(part_kind_t kind, const void *state, uint32_t size) {
    static const uint32_t SIZES[PART_KIND_COUNT] = {[PART_BUTTON] = 1,
                                                    [PART_ANALOG] = 2,
                                                    [PART_SPEAKER] = 2,
                                                    [PART_IMU] = sizeof(imu_motion_t),
                                                    [PART_FACES] = sizeof(hal_tile_look_t),
                                                    [PART_EMITTER] = sizeof(ir_aim_t),
                                                    [PART_RECEIVER] = sizeof(ir_aim_t),
                                                    [PART_PIEZO] = 2,
                                                    [PART_SONAR] = 2,
                                                    [PART_SERVO] = 2};
    switch (kind) {
    case PART_PIXELS:
        return size % 3 == 0;
    case PART_DISPLAY:
        return display_fits(state, size);
    case PART_LED:
        return size == 1 || size == 2;
    case PART_SPEECH:
        return true;
    case PART_SCREEN:
        return size >= sizeof(screen_desc_t);
    case PART_UART:
        return size >= offsetof(uart_heard_t, line);
    default:
        return kind < PART_KIND_COUNT && size == SIZES[kind];
    }
}

static void append_pixels(GString *out, const uint8_t *rgb, uint32_t count) {
    uint32_t at = 0;
    for (uint32_t shown = 0; at < count && shown < PIXELS_SHOWN; shown++) {
        const uint8_t *pixel = rgb + (size_t)at * 3;
        uint32_t run = 1;
        while (at + run < count && memcmp(pixel, pixel + (size_t)run * 3, 3) == 0) {
            run++;
        }
        g_string_append_printf(out, "%s#%02x%02x%02x", at > 0 ? " " : "", pixel[0], pixel[1],
                               pixel[2]);
        if (run > 1) {
            g_string_append_printf(out, " x%u", run);
        }
        at += run;
    }
    g_string_append(out, at < count ? " ..." : "");
}

static void append_faces(GString *out, const hal_tile_look_t *look) {
    uint8_t rgb[TILE_FACES][3];
    for (int face = 0; face < TILE_FACES; face++) {
        tile_color_to_rgb(look->colors[face], rgb[face]);
    }
    append_pixels(out, &rgb[0][0], TILE_FACES);
    for (int face = 0; face < TILE_FACES; face++) {
        g_string_append_printf(out, face == 0 ? ", values %u" : " %u", look->values[face]);
    }
}

static void append_rows(const uint8_t *state, GString *out) {
    display_desc_t desc;
    memcpy(&desc, state, sizeof desc);
    gsize start = out->len;
    for (uint32_t row = 0; row < desc.rows; row++) {
        gsize before = out->len;
        gsize begun = g_string_append(out, before > start ? " | " : "")->len;
        display_append_row(state, row, out);
        g_string_truncate(out, out->len > begun ? out->len : before);
    }
}

void part_state_append_text(part_kind_t kind, const void *state, uint32_t size, GString *out) {
    if (!part_state_fits(kind, state, size)) {
        return;
    }
    size_t skipped = kind == PART_UART ? offsetof(uart_heard_t, line) : 0;
    if (kind == PART_DISPLAY) {
        append_rows(state, out);
    } else if (kind == PART_SCREEN) {
        screen_append_texts(state, size, " | ", out);
    } else if (size > skipped) {
        text_append_line(out, (const char *)state + skipped, size - skipped);
    }
}

static void append_quoted(part_kind_t kind, const void *state, uint32_t size, GString *out) {
    g_autoptr(GString) text = g_string_new(NULL);
    part_state_append_text(kind, state, size, text);
    bool is_long = g_utf8_strlen(text->str, -1) > LETTERS_SHOWN;
    g_string_truncate(
        text, is_long ? (gsize)(g_utf8_offset_to_pointer(text->str, LETTERS_SHOWN) - text->str)
                      : text->len);
    g_string_append_printf(out, "\"%s%s\"", text->str, is_long ? "..." : "");
}

void narrate_part_state(part_kind_t kind, const void *state, uint32_t size, GString *out) {
    static const char *const UNITS[PART_KIND_COUNT] = {[PART_ANALOG] = "",
                                                       [PART_PIEZO] = "",
                                                       [PART_SPEAKER] = " Hz",
                                                       [PART_SONAR] = " mm",
                                                       [PART_SERVO] = " degrees"};
    union {
        uint8_t is_on, dimmed[2];
        uint16_t level;
        hal_tile_look_t faces;
        imu_motion_t motion;
        ir_aim_t aim;
    } copy = {0};
    /* One that has yet to change is at rest. */
    if (state == NULL) {
        state = "";
        size = 0;
    }
    memcpy(&copy, state, MIN(size, sizeof copy));
    if (kind == PART_LED && size == 2) {
        g_string_append_printf(out, "dimmed to %u", copy.dimmed[1]);
    } else if (kind == PART_BUTTON || kind == PART_LED) {
        g_string_append(out, kind == PART_LED ? (copy.is_on ? "on" : "off")
                                              : (copy.is_on ? "pressed" : "released"));
    } else if (UNITS[kind] != NULL) {
        g_string_append_printf(out, "%u%s", copy.level, UNITS[kind]);
    } else if (kind == PART_PIXELS) {
        append_pixels(out, state, size / 3);
    } else if (kind == PART_FACES) {
        append_faces(out, &copy.faces);
    } else if (kind == PART_IMU) {
        g_string_append_printf(out, "pitch %.0f, roll %.0f", copy.motion.to.pitch_deg,
                               copy.motion.to.roll_deg);
    } else if (kind == PART_EMITTER || kind == PART_RECEIVER) {
        g_string_append_printf(out, "%s infrared, %g degrees wide",
                               kind == PART_EMITTER ? "sends" : "receives",
                               (double)copy.aim.spread_deg);
    } else {
        append_quoted(kind, state, size, out);
    }
}
