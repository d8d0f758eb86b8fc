#include "widgets.h"

#include <math.h>

#define KNOB_RADIUS 7.0F

enum {
    NOTICE_LINES = 7
};

bool widget_spot(pane_t *pane, box_t box, spot_t spot) {
    spot.pixels = canvas_bounds(&pane->canvas, box);
    g_array_append_val(pane->spots, spot);
    return !pane->shows_help && box_holds(spot.pixels, pane->mouse);
}

void widget_button(pane_t *pane, box_t box, const char *label, spot_t spot, bool is_lit) {
    color_t fill = is_lit ? blend(COLOR_RAISED, COLOR_ACCENT, 0.4F) : COLOR_RAISED;
    canvas_box(&pane->canvas, box, 7, 0,
               widget_spot(pane, box, spot) ? blend(fill, COLOR_WHITE, 0.1F) : fill);
    letter(&pane->canvas, box_centre(box),
           (pen_t){SMALL_TEXT, COLOR_TEXT, FACE_BOLD, ALIGN_CENTRE, 0}, label);
}

void widget_fit_button(pane_t *pane, box_t box) {
    if (pane->camera.is_manual) {
        widget_button(pane, (box_t){box.x + box.width - 52, box.y + 8, 44, 24}, "Fit",
                      (spot_t){.act = ACT_FIT}, false);
    }
}

void widget_slider(pane_t *pane, box_t box, float share, spot_t spot) {
    bool hovered = widget_spot(pane, box, spot);
    point_t start = {box.x + KNOB_RADIUS, box_centre(box).y};
    point_t end = {box.x + box.width - KNOB_RADIUS, start.y};
    point_t knob = point_between(start, end, CLAMP(share, 0, 1));
    canvas_line(&pane->canvas, start, end, 4, COLOR_EDGE);
    canvas_line(&pane->canvas, start, knob, 4, COLOR_ACCENT);
    canvas_circle(&pane->canvas, knob, KNOB_RADIUS, 0, hovered ? COLOR_WHITE : COLOR_TEXT);
}

void widget_setting(pane_t *pane, box_t box, const char *label, const char *value, double share,
                    act_t act) {
    float y = box_centre(box).y;
    float used = letter(&pane->canvas, (point_t){box.x, y},
                        (pen_t){SMALL_TEXT, COLOR_DIM, FACE_PLAIN, ALIGN_LEFT, 0}, label) +
                 6;
    widget_slider(pane, (box_t){box.x + used, y - 12, box.width - used - 62, 24}, (float)share,
                  (spot_t){.act = act});
    letter(&pane->canvas, (point_t){box.x + box.width - 56, y},
           (pen_t){SMALL_TEXT, COLOR_TEXT, FACE_PLAIN, ALIGN_LEFT, 0}, value);
}

void widget_loss(pane_t *pane, box_t box, double loss) {
    char value[32];
    g_snprintf(value, sizeof value, "%.3g %%", loss * 100);
    widget_setting(pane, box, "loss", value, loss, ACT_LOSS);
}

double widget_slider_share(const pane_t *pane) {
    float inset = KNOB_RADIUS * pane->scale;
    float share =
        (pane->mouse.x - pane->held.pixels.x - inset) / (pane->held.pixels.width - 2 * inset);
    return (double)CLAMP(share, 0, 1);
}

float widget_keycap(pane_t *pane, point_t left, const char *key) {
    pen_t pen = {11, COLOR_TEXT, FACE_BOLD, ALIGN_CENTRE, 0};
    box_t cap = {left.x, left.y - 9, MAX(letter_width(&pane->canvas, pen, key) + 10, 18), 18};
    canvas_box(&pane->canvas, cap, 4, 0, COLOR_EDGE);
    letter(&pane->canvas, box_centre(cap), pen, key);
    return cap.width;
}

void widget_led(pane_t *pane, point_t centre, float radius, color_t color) {
    canvas_t *canvas = &pane->canvas;
    float peak = (float)MAX(color.r, MAX(color.g, color.b));
    canvas_circle(canvas, centre, radius, 0, RGB(0x20222b));
    if (peak == 0) {
        canvas_circle(canvas, centre, radius, 0.8F, faded(COLOR_WHITE, 0.14F));
        return;
    }
    /* An LED's light is linear in its value, and the eye is not. */
    float brightness = powf(peak / 255, 0.6F);
    color_t hue = {(uint8_t)((float)color.r * 255 / peak), (uint8_t)((float)color.g * 255 / peak),
                   (uint8_t)((float)color.b * 255 / peak), 255};
    if (radius * canvas->transform.scale > 2) {
        canvas_glow(canvas, centre, radius * (2 + 4 * brightness), faded(hue, 0.7F * brightness));
    }
    canvas_circle(canvas, centre, radius, 0, faded(hue, 0.3F + 0.7F * brightness));
    canvas_circle(canvas, centre, radius * 0.5F, 0,
                  faded(COLOR_WHITE, 0.65F * brightness * brightness));
}

void widget_cross(pane_t *pane, point_t centre, float radius, color_t color) {
    for (int side = -1; side <= 1; side += 2) {
        float rise = radius * (float)side;
        canvas_line(&pane->canvas, (point_t){centre.x - radius, centre.y - rise},
                    (point_t){centre.x + radius, centre.y + rise}, 2, color);
    }
}

void widget_notice(pane_t *pane, box_t area, const char *text, color_t color) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", NOTICE_LINES + 1);
    guint count = MIN(g_strv_length(lines), NOTICE_LINES);
    pen_t pen = {BODY_TEXT, COLOR_TEXT, FACE_PLAIN, ALIGN_LEFT, area.width - 4 * MARGIN};
    float width = 0;
    for (guint i = 0; i < count; i++) {
        width = MAX(width, letter_width(&pane->canvas, pen, lines[i]));
    }
    box_t frame = box_around(box_centre(area), width + 2 * MARGIN,
                             (float)count * LINE_HEIGHT + 1.5F * MARGIN);
    canvas_box(&pane->canvas, frame, CORNER, 0, COLOR_PANEL);
    canvas_box(&pane->canvas, frame, CORNER, 1.5F, color);
    for (guint i = 0; i < count; i++) {
        point_t at = {frame.x + MARGIN, frame.y + 0.75F * MARGIN + ((float)i + 0.5F) * LINE_HEIGHT};
        letter(&pane->canvas, at, pen, lines[i]);
    }
}

void widget_news(pane_t *pane, box_t area) {
    const ui_host_t *host = pane->stage->host;
    const char *news = host->notice != NULL ? host->notice(host->context) : NULL;
    news = news != NULL || pane->stage->is_past ? news : host->ending(host->context);
    if (news != NULL) {
        area.height = MIN(area.height, 170);
        widget_notice(pane, area, news, COLOR_WARNING);
    }
}

static void draw_key_link(pane_t *pane, box_t box, const char *key, const char *label, act_t act) {
    float y = box_centre(box).y;
    color_t color = widget_spot(pane, box, (spot_t){.act = act}) ? COLOR_TEXT : COLOR_DIM;
    float width = widget_keycap(pane, (point_t){box.x + 2, y}, key);
    letter(&pane->canvas, (point_t){box.x + width + 8, y},
           (pen_t){SMALL_TEXT, color, FACE_PLAIN, ALIGN_LEFT, 0}, label);
}

void widget_footer(pane_t *pane, const char *hint) {
    float y = pane->size.y - FOOTER_HEIGHT / 2;
    box_t help = {pane->size.x - MARGIN - 54, y - 11, 54, 22};
    bool offers_timeline = pane->device == ARENA && pane->stage->host->history != NULL;
    box_t timeline = {help.x - (offers_timeline ? 88.0F : 0), help.y, 84, help.height};
    pen_t pen = {SMALL_TEXT, COLOR_DIM, FACE_PLAIN, ALIGN_LEFT, timeline.x - MARGIN - 8};
    letter(&pane->canvas, (point_t){MARGIN, y}, pen, hint);
    draw_key_link(pane, help, "?", "keys", ACT_HELP);
    if (offers_timeline) {
        draw_key_link(pane, timeline, "F3", "timeline", ACT_TIMELINE);
    }
}

float widget_time(pane_t *pane, point_t at, pen_t pen, uint64_t time_us) {
    return letter_format(&pane->canvas, at, pen, "%lu.%03u", (unsigned long)(time_us / 1000000),
                         (unsigned)(time_us / 1000 % 1000));
}
