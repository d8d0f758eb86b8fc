/* The scenario's scoreboard. Its first row names the columns. */
#include "widgets.h"

#define FIRST_COLUMN 0.28F /* of the width */

static void draw_row(pane_t *pane, const char *line, box_t row, bool is_heading) {
    g_auto(GStrv) cells = g_strsplit(line, "\t", -1);
    guint count = g_strv_length(cells);
    float width = row.width * (1 - FIRST_COLUMN) / (float)MAX(count - 1, 1);
    pen_t pen = {is_heading || row.height < 14 ? 11 : SMALL_TEXT,
                 is_heading ? COLOR_DIM : COLOR_TEXT, FACE_PLAIN, ALIGN_LEFT,
                 row.width * (count > 1 ? FIRST_COLUMN : 1)};
    for (guint i = 0; i < count; i++) {
        letter(&pane->canvas,
               (point_t){row.x + (i > 0 ? row.width * FIRST_COLUMN + (float)i * width : 0),
                         box_centre(row).y},
               pen, cells[i]);
        pen.align = ALIGN_RIGHT;
        pen.room = width;
    }
}

float scores_draw(pane_t *pane, box_t box) {
    char *const *lines = pane->stage->view->scores;
    if (lines == NULL || lines[0] == NULL) {
        return 0;
    }
    box = (box_t){box.x + box.width - SCORES_WIDTH, box.y, SCORES_WIDTH, box.height};
    canvas_box(&pane->canvas, box, CORNER, 0, COLOR_PANEL);
    letter(&pane->canvas, (point_t){box.x + 12, box.y + 20},
           (pen_t){15, COLOR_WARNING, FACE_BOLD, ALIGN_LEFT, box.width - 24}, lines[0]);
    guint count = g_strv_length((char **)lines) - 1;
    float height = CLAMP((box.height - 46) / (float)MAX(count, 1), 12.5F, 21);
    guint room = (guint)MAX((box.height - 40) / height, 0);
    for (guint i = 0; i < MIN(count, room); i++) {
        bool is_cut = i + 1 == room && count > room;
        g_autofree char *rest = is_cut ? g_strdup_printf("and %u more", count - i) : NULL;
        draw_row(pane, is_cut ? rest : lines[i + 1],
                 (box_t){box.x + 12, box.y + 38 + (float)i * height, box.width - 24, height},
                 i == 0 || is_cut);
    }
    return SCORES_WIDTH + 8;
}
