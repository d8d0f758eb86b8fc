/* One device's window: the object, its probes, its log and its keys. */
#include "widgets.h"

#define NARROWEST 440.0F

#define GAP 8.0F
#define PROBE_HEIGHT 19.0F
#define FRESH_US 600000U

enum {
    PROBE_COLUMNS = 4,
    PROBE_ROWS = 3,
    VARIABLE_ROWS = 12,
    LOG_ROWS = 5,
    MONITOR_ROWS = 7,
};

#define PROBES_HEIGHT (PROBE_ROWS * PROBE_HEIGHT + 12)
#define VARIABLES_HEIGHT (VARIABLE_ROWS * PROBE_HEIGHT + 12)

static float typing_height(const view_device_t *device) {
    return monitor_port(device) != NULL ? BUTTON_HEIGHT + GAP : 0;
}

/* With the line under it. */
static float log_height(const view_device_t *device) {
    return (float)(monitor_port(device) != NULL ? MONITOR_ROWS : LOG_ROWS) * LINE_HEIGHT + 12 +
           typing_height(device);
}

static point_t drawing_size(const view_device_t *device) {
    return device->look.drawing.child_count > 0
               ? device->look.size
               : (point_t){NARROWEST, plain_parts_height(device, NARROWEST)};
}

static float hardware_height(const view_device_t *device) {
    return device->hardware != NULL ? 2 * LINE_HEIGHT + 6 : 0;
}

point_t device_pane_size(const view_device_t *device) {
    point_t drawing = drawing_size(device);
    return (point_t){MAX(drawing.x, NARROWEST) + 2 * MARGIN,
                     HEADER_HEIGHT + hardware_height(device) + drawing.y + 2 * GAP +
                         (device->is_tile ? VARIABLES_HEIGHT : PROBES_HEIGHT) + log_height(device) +
                         FOOTER_HEIGHT};
}

static void draw_header(pane_t *pane, const view_device_t *device) {
    static const char *const STATES[] = {"off", "booting", "running", "crashed"};
    const color_t colors[] = {COLOR_FAINT, COLOR_WARNING, COLOR_GOOD, COLOR_BAD};
    canvas_t *canvas = &pane->canvas;
    float y = HEADER_HEIGHT / 2;
    box_t power = {pane->size.x - MARGIN - 78, y - BUTTON_HEIGHT / 2, 78, BUTTON_HEIGHT};
    widget_button(pane, power, device->power == POWER_OFF ? "Power on" : "Power off",
                  (spot_t){.act = ACT_POWER, .device = device->index}, device->power == POWER_OFF);
    bool stalled = device->stalled_until_us > pane->stage->now_us && device->power == POWER_RUNNING;
    color_t color = stalled ? COLOR_WARNING : colors[device->power];
    float right = power.x - 12;
    right -=
        letter(canvas, (point_t){right, y}, (pen_t){SMALL_TEXT, color, FACE_PLAIN, ALIGN_RIGHT, 0},
               stalled ? "stalled" : STATES[device->power]);
    canvas_circle(canvas, (point_t){right - 9, y}, 3.5F, 0, color);
    float left = MARGIN +
                 letter(canvas, (point_t){MARGIN, y},
                        (pen_t){TITLE_TEXT, COLOR_TEXT, FACE_BOLD, ALIGN_LEFT, 160}, device->name) +
                 10;
    const char *kind = device->look.kind;
    letter_format(canvas, (point_t){left, y + 2},
                  (pen_t){SMALL_TEXT, COLOR_DIM, FACE_PLAIN, ALIGN_LEFT, 140},
                  "%s%s%s \u00b7 id %u", kind != NULL ? kind : "", kind != NULL ? " \u00b7 " : "",
                  device->board, device->id);
}

/* Which board it is, and below that what of it is real. */
static void draw_hardware(pane_t *pane, const view_device_t *device) {
    g_auto(GStrv) lines = g_strsplit(device->hardware, "; ", 2);
    for (int i = 0; lines[i] != NULL; i++) {
        letter(&pane->canvas, (point_t){MARGIN, HEADER_HEIGHT + ((float)i + 0.3F) * LINE_HEIGHT},
               (pen_t){SMALL_TEXT, i == 0 ? COLOR_WARNING : COLOR_DIM, FACE_PLAIN, ALIGN_LEFT,
                       pane->size.x - 2 * MARGIN},
               lines[i]);
    }
}

static void draw_object(pane_t *pane, const view_device_t *device, box_t box) {
    canvas_t *canvas = &pane->canvas;
    if (device->look.drawing.child_count == 0) {
        plain_parts_draw(pane, device, box);
    } else {
        point_t corner = {box_centre(box).x - device->look.size.x / 2, box.y};
        transform_t outer = canvas_enter(canvas, corner, 0, 1);
        shapes_draw(pane, device, &device->look.drawing);
        canvas->transform = outer;
    }
    if (device->power == POWER_OFF || device->crash != NULL) {
        canvas_box(canvas, box, CORNER, 0, faded(COLOR_WINDOW, 0.7F));
        widget_notice(pane, box, device->crash != NULL ? device->crash : "Switched off",
                      device->crash != NULL ? COLOR_BAD : COLOR_EDGE);
    }
}

static void draw_probe(pane_t *pane, const view_value_t *value, box_t cell) {
    char number[16] = "\u2013";
    if (value->known) {
        g_snprintf(number, sizeof number, "%d", value->value);
    }
    bool is_fresh = value->known && pane->stage->now_us < value->changed_us + FRESH_US;
    float y = box_centre(cell).y;
    float width = letter(
        &pane->canvas, (point_t){cell.x + cell.width, y},
        (pen_t){SMALL_TEXT, is_fresh ? COLOR_WARNING : COLOR_TEXT, FACE_MONO, ALIGN_RIGHT, 0},
        number);
    letter_format(&pane->canvas, (point_t){cell.x, y},
                  (pen_t){SMALL_TEXT, COLOR_DIM, FACE_PLAIN, ALIGN_LEFT, cell.width - width - 4},
                  "%s", value->name);
}

static bool is_wide(const view_value_t *probe) {
    return strlen(probe->name) > 9 || probe->value > 9999 || probe->value < -999;
}

/* Returns the height that it took. */
static float draw_probes(pane_t *pane, const view_device_t *device, box_t room) {
    g_autoptr(GPtrArray) probes = g_ptr_array_new();
    for (guint i = 0; i < device->values->len; i++) {
        if (!g_array_index(device->values, view_value_t, i).is_mark) {
            g_ptr_array_add(probes, &g_array_index(device->values, view_value_t, i));
        }
    }
    if (probes->len == 0) {
        return 0;
    }
    guint columns = PROBE_COLUMNS;
    for (guint i = 0; i < probes->len; i++) {
        columns = is_wide(probes->pdata[i]) ? PROBE_COLUMNS / 2 : columns;
    }
    guint rows =
        MIN((probes->len + columns - 1) / columns, (guint)((room.height - 12) / PROBE_HEIGHT));
    room.height = (float)rows * PROBE_HEIGHT + 12;
    canvas_box(&pane->canvas, room, CORNER, 0, COLOR_PANEL);
    float width = room.width / (float)columns;
    for (guint i = 0; i < MIN(probes->len, rows * columns); i++) {
        guint row = i / columns;
        box_t cell = {room.x + width * (float)(i % columns) + 12,
                      room.y + 6 + PROBE_HEIGHT * (float)row, width - 24, PROBE_HEIGHT};
        if (i + 1 == rows * columns && probes->len > i + 1) {
            letter_format(&pane->canvas, (point_t){cell.x, box_centre(cell).y},
                          (pen_t){SMALL_TEXT, COLOR_FAINT, FACE_PLAIN, ALIGN_LEFT, 0},
                          "and %u more", probes->len - i);
        } else {
            draw_probe(pane, probes->pdata[i], cell);
        }
    }
    return room.height + GAP;
}

/* Returns the height that it took. */
static float draw_variables(pane_t *pane, const view_device_t *device, box_t room) {
    guint count = device->variables != NULL ? g_strv_length(device->variables) : 0;
    guint rows = (guint)MAX((room.height - 12) / PROBE_HEIGHT, 0);
    if (count == 0 || rows == 0) {
        return 0;
    }
    guint columns = count > rows ? 2 : 1;
    rows = MIN(rows, (count + columns - 1) / columns);
    guint first = MIN(pane->scrolled * columns,
                      (count - MIN(count, rows * columns) + columns - 1) / columns * columns);
    pane->scrolled = first / columns;
    room.height = (float)rows * PROBE_HEIGHT + 12;
    canvas_box(&pane->canvas, room, CORNER, 0, COLOR_PANEL);
    float width = room.width / (float)columns;
    for (guint i = 0; i < rows * columns && first + i < count; i++) {
        const char *line = device->variables[first + i];
        int name_length = (int)strcspn(line, "\t");
        guint row = i / columns;
        point_t at = {room.x + width * (float)(i % columns) + 12,
                      room.y + 6 + PROBE_HEIGHT * ((float)row + 0.5F)};
        float used =
            letter_format(&pane->canvas, at,
                          (pen_t){SMALL_TEXT, COLOR_DIM, FACE_PLAIN, ALIGN_LEFT, width * 0.55F},
                          "%.*s", name_length, line);
        letter(&pane->canvas, (point_t){at.x + width - 24, at.y},
               (pen_t){SMALL_TEXT, COLOR_TEXT, FACE_MONO, ALIGN_RIGHT, width - 32 - used},
               line + name_length + (line[name_length] != '\0'));
    }
    if (count > rows * columns) {
        float share = room.height / (float)count;
        canvas_box(&pane->canvas,
                   (box_t){room.x + room.width - 5, room.y + share * (float)first, 3,
                           share * (float)MIN(rows * columns, count - first)},
                   1.5F, 0, COLOR_FAINT);
    }
    return room.height + GAP;
}

static void draw_log(pane_t *pane, const view_device_t *device, box_t box) {
    canvas_box(&pane->canvas, box, CORNER, 0, COLOR_WELL);
    guint rows = MIN(device->log.length, (guint)((box.height - 11) / LINE_HEIGHT));
    const GList *link = device->log.tail;
    for (guint row = rows; row-- > 0; link = link->prev) {
        const view_line_t *line = link->data;
        float y = box.y + 6 + ((float)row + 0.5F) * LINE_HEIGHT;
        widget_time(pane, (point_t){box.x + 68, y},
                    (pen_t){11, COLOR_FAINT, FACE_MONO, ALIGN_RIGHT, 0}, line->time_us);
        letter(&pane->canvas, (point_t){box.x + 78, y},
               (pen_t){SMALL_TEXT, row + 1 == rows ? COLOR_TEXT : COLOR_DIM, FACE_MONO, ALIGN_LEFT,
                       box.width - 88},
               line->text);
    }
    if (rows == 0) {
        letter(&pane->canvas, box_centre(box),
               (pen_t){SMALL_TEXT, COLOR_FAINT, FACE_PLAIN, ALIGN_CENTRE, 0},
               "Nothing logged yet.");
    }
}

void device_pane_draw(pane_t *pane) {
    const view_device_t *device = view_device(pane->stage->view, pane->device);
    draw_header(pane, device);
    if (device->hardware != NULL) {
        draw_hardware(pane, device);
    }
    box_t box = {MARGIN, HEADER_HEIGHT + hardware_height(device), pane->size.x - 2 * MARGIN,
                 drawing_size(device).y};
    draw_object(pane, device, box);
    float bottom = pane->size.y - FOOTER_HEIGHT;
    box.y += box.height + GAP;
    box.height = bottom - box.y - log_height(device) - GAP + 1;
    float used = draw_probes(pane, device, box);
    box.y += used;
    box.height -= used;
    box.y += draw_variables(pane, device, box);
    box.height = bottom - box.y - typing_height(device);
    draw_log(pane, device, box);
    if (monitor_port(device) != NULL) {
        monitor_draw(pane, (box_t){box.x, bottom - BUTTON_HEIGHT, box.width, BUTTON_HEIGHT});
    }
    widget_footer(pane, device->look.hint != NULL ? device->look.hint : "");
}
