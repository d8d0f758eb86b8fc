/* The line under a sketch's log, in which a person types to its serial port. */
#include "widgets.h"

#include <string.h>

#define ENDING_WIDTH 84.0F

static const struct {
    const char *label, *bytes;
} ENDINGS[] = {{"newline", "\n"}, {"CR and LF", "\r\n"}, {"CR", "\r"}, {"no ending", ""}};

const view_part_t *monitor_port(const view_device_t *device) {
    return view_value_named(device, MONITOR_MARK) != 0 ? view_part_of_kind(device, PART_UART)
                                                       : NULL;
}

void monitor_draw(pane_t *pane, box_t box) {
    canvas_t *canvas = &pane->canvas;
    box_t field = {box.x, box.y, box.width - ENDING_WIDTH - 6, box.height};
    bool is_under_mouse = widget_spot(pane, field, (spot_t){.act = ACT_TYPE});
    canvas_box(canvas, field, 7, 0, COLOR_WELL);
    canvas_box(canvas, field, 7, 1,
               pane->is_typing  ? COLOR_ACCENT
               : is_under_mouse ? COLOR_DIM
                                : COLOR_EDGE);
    point_t at = {field.x + 10, box_centre(field).y};
    pen_t pen = {SMALL_TEXT, COLOR_TEXT, FACE_MONO, ALIGN_LEFT, 0};
    const char *shown = pane->typed;
    /* A line that is too long shows its end. */
    while (letter_width(canvas, pen, shown) > field.width - 24) {
        shown = g_utf8_next_char(shown);
    }
    if (*shown != '\0') {
        at.x += letter(canvas, at, pen, shown);
    } else {
        letter(canvas, (point_t){at.x + 4, at.y},
               (pen_t){SMALL_TEXT, COLOR_FAINT, FACE_PLAIN, ALIGN_LEFT, 0},
               pane->is_typing ? "Enter sends, Esc leaves"
                               : "Click or press Enter to type to Serial");
    }
    if (pane->is_typing) {
        canvas_box(canvas, (box_t){at.x, at.y - 7, 1.5F, 14}, 0, 0, COLOR_ACCENT);
    }
    widget_button(pane, (box_t){box.x + box.width - ENDING_WIDTH, box.y, ENDING_WIDTH, box.height},
                  ENDINGS[pane->line_ending].label, (spot_t){.act = ACT_LINE_ENDING}, false);
}

void monitor_press(pane_t *pane, act_t act) {
    if (act == ACT_LINE_ENDING) {
        pane->line_ending = (uint8_t)((pane->line_ending + 1U) % G_N_ELEMENTS(ENDINGS));
    } else {
        pane->is_typing = act == ACT_TYPE;
    }
}

static void send_line(pane_t *pane) {
    g_autofree char *line = g_strconcat(pane->typed, ENDINGS[pane->line_ending].bytes, NULL);
    if (*line != '\0') {
        stage_send(pane->stage, (input_t){.kind = INPUT_UART,
                                          .device = pane->device,
                                          .bytes = (const uint8_t *)line,
                                          .size = (uint32_t)strlen(line)});
    }
    pane->typed[0] = '\0';
}

bool monitor_key(pane_t *pane, const char *key) {
    const view_t *view = pane->stage->view;
    bool is_enter = strcmp(key, "Return") == 0;
    if (!pane->is_typing) {
        const view_device_t *device =
            pane->device < view->devices->len ? view_device(view, pane->device) : NULL;
        pane->is_typing = is_enter && device != NULL && monitor_port(device) != NULL &&
                          look_control_of_key(&device->look, key) == NULL;
        return pane->is_typing;
    }
    if (is_enter) {
        send_line(pane);
    } else if (strcmp(key, "Escape") == 0) {
        pane->is_typing = false;
    } else if (strcmp(key, "Backspace") == 0 && pane->typed[0] != '\0') {
        *g_utf8_prev_char(pane->typed + strlen(pane->typed)) = '\0';
    }
    return !(key[0] == 'F' && g_ascii_isdigit(key[1]));
}

bool monitor_type(pane_t *pane, const char *text) {
    if (pane->is_typing && strlen(pane->typed) + strlen(text) <= LONGEST_TYPED &&
        g_utf8_validate(text, -1, NULL)) {
        g_strlcat(pane->typed, text, sizeof pane->typed);
    }
    return pane->is_typing;
}
