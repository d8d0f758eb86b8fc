/* A message sequence chart: a line for each device that takes part, and a row for each event. */
#include "export.h"

#include "base/status.h"
#include "base/text.h"

#define NOTED_EVENTS                                                                               \
    (EVENT_BIT(EVENT_LOG) | EVENT_BIT(EVENT_CRASH) | EVENT_BIT(EVENT_CONTROL) |                    \
     EVENT_BIT(EVENT_POWER))

enum {
    MOST_ROWS = 2000,
    MOST_COLUMNS = 40,
    LEFT = 110,
    COLUMN = 340,
    TOP = 64,
    ROW = 28,
    LONGEST_LABEL = 120,
};

typedef struct {
    uint64_t time_us;
    guint from, to; /* columns */
    bool is_bad;
    char *label;
    uint32_t repeats;
} row_t;

typedef struct {
    listener_t listener;
    narrator_t narrator;
    GArray *rows, *columns;

} chart_t;

static void clear_row(void *row) {
    g_free(((row_t *)row)->label);
}

static guint column_of(const chart_t *chart, uint32_t device) {
    guint column = 0;
    while (column < chart->columns->len &&
           g_array_index(chart->columns, uint32_t, column) != device) {
        column++;
    }
    g_array_append_vals(chart->columns, &device, column == chart->columns->len);
    return column;
}

static void append_label(const chart_t *chart, const event_t *event, GString *label) {
    static const char *const POWER_WORDS[] = {"(off)", "(booting)", "(starts)", "(stopped)"};
    if (event->kind == EVENT_POWER) {
        g_string_append(label, POWER_WORDS[event->code]);
    } else if ((EVENT_BIT(event->kind) & NOTED_EVENTS) != 0) {
        g_string_append(label, event->kind == EVENT_CRASH     ? "crashed: "
                               : event->kind == EVENT_CONTROL ? "played: "
                                                              : "");
        text_append_line(label, event->data, event->size);
    } else {
        g_string_append_printf(label, "%s%s", event->kind == EVENT_LOST ? event->name : "",
                               event->kind == EVENT_LOST ? ": " : "");
        narrate_packet(&chart->narrator.decoder, event, label);
    }
}

static void add_row(listener_t *listener, const event_t *event) {
    chart_t *chart = OWNER_OF(listener, chart_t, listener);
    if ((event->kind == EVENT_POWER && event->time_us == 0) || chart->rows->len > MOST_ROWS ||
        chart->columns->len > MOST_COLUMNS) {
        return;
    }
    bool is_packet = (EVENT_BIT(event->kind) & PACKET_EVENTS) != 0;
    g_autoptr(GString) label = g_string_new(NULL);
    append_label(chart, event, label);
    row_t row = {.time_us = event->time_us,
                 .is_bad = event->kind == EVENT_LOST || event->kind == EVENT_CRASH,
                 .repeats = 1};
    row.from = column_of(chart, is_packet ? event->origin : event->device);
    row.to = is_packet && packet_receiver(event) != NO_DEVICE
                 ? column_of(chart, packet_receiver(event))
                 : row.from;
    row.label = g_utf8_substring(label->str, 0, MIN(g_utf8_strlen(label->str, -1), LONGEST_LABEL));
    row_t *last =
        chart->rows->len > 0 ? &g_array_index(chart->rows, row_t, chart->rows->len - 1) : NULL;
    if (last != NULL && last->from == row.from && last->to == row.to &&
        strcmp(last->label, row.label) == 0) {
        last->repeats++;
        g_free(row.label);
    } else {
        g_array_append_val(chart->rows, row);
    }
}

static int x_of(guint column) {
    return LEFT + 60 + (int)column * COLUMN;
}

static void put_text(FILE *file, int x, int y, const char *style, const char *text) {
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    (void)fprintf(file, "<text x=\"%d\" y=\"%d\" %s>%s</text>\n", x, y, style, escaped);
}

static void put_row(FILE *file, const row_t *row, int y) {
    const char *color = row->is_bad ? "#c62838" : row->from == row->to ? "#7a5b00" : "#1f4fb0";
    g_autofree char *time = g_strdup_printf("%.3f s", (double)row->time_us / 1e6);
    g_autofree char *label = row->repeats > 1
                                 ? g_strdup_printf("%s (%u times)", row->label, row->repeats)
                                 : g_strdup(row->label);
    g_autofree char *style = g_strdup_printf("fill=\"%s\"", color);
    int from = x_of(row->from);
    int side = row->to > row->from ? 1 : -1;
    int to = x_of(row->to) - (row->is_bad ? side * 24 : 0);
    put_text(file, LEFT - 14, y + 4, "fill=\"#777\" text-anchor=\"end\"", time);
    if (row->from == row->to) {
        (void)fprintf(file, "<circle cx=\"%d\" cy=\"%d\" r=\"3.5\" %s/>\n", from, y, style);
        put_text(file, from + 9, y + 4, style, label);
        return;
    }
    (void)fprintf(file, "<path d=\"M%d %dH%d\" stroke=\"%s\"%s/>\n", from, y, to, color,
                  row->is_bad ? " stroke-dasharray=\"5 4\"" : "");
    if (row->is_bad) {
        (void)fprintf(file,
                      "<path d=\"M%d %dl10 10m0 -10l-10 10\" stroke=\"%s\" stroke-width=\"2\"/>\n",
                      to - 5, y - 5, color);
    } else {
        (void)fprintf(file, "<path d=\"M%d %dl%d -4v8z\" %s/>\n", to, y, -9 * side, style);
    }
    put_text(file, MIN(from, x_of(row->to)) + 34, y - 5, style, label);
}

bool export_chart(const excerpt_t *excerpt, FILE *file, GError **error) {
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(row_t));
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_array_set_clear_func(rows, clear_row);
    chart_t chart = {
        .listener = {.mask = NOTED_EVENTS | EVENT_BIT(EVENT_RECEIVE) | EVENT_BIT(EVENT_LOST),
                     .hear = add_row},
        .narrator = journal_narrator(excerpt->journal),
        .rows = rows,
        .columns = columns};
    excerpt_read(excerpt, &chart.listener, 0);
    if (rows->len > MOST_ROWS || columns->len > MOST_COLUMNS) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "a chart has at most %d rows and %d devices, and this has more by %.3f s; "
                    "choose a part with --from, --to or --filter",
                    MOST_ROWS, MOST_COLUMNS,
                    (double)g_array_index(rows, row_t, rows->len - 1).time_us / 1e6);
        return false;
    }
    int height = TOP + ((int)rows->len + 1) * ROW;
    (void)fprintf(file,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                  "font-family=\"sans-serif\" font-size=\"12\">\n<rect width=\"100%%\" "
                  "height=\"100%%\" fill=\"white\"/>\n",
                  x_of(columns->len) + 60, height);
    for (guint i = 0; i < columns->len; i++) {
        uint32_t device = g_array_index(columns, uint32_t, i);
        put_text(file, x_of(i), 28, "font-size=\"15\" font-weight=\"bold\" text-anchor=\"middle\"",
                 device != NO_DEVICE
                     ? chart.narrator.name_of(chart.narrator.decoder.context, device)
                     : "outside");
        (void)fprintf(file, "<path d=\"M%d 38V%d\" stroke=\"#bbb\"/>\n", x_of(i), height - 10);
    }
    for (guint i = 0; i < rows->len; i++) {
        put_row(file, &g_array_index(rows, row_t, i), TOP + (int)i * ROW);
    }
    (void)fputs("</svg>\n", file);
    return true;
}
