/* The list of keys, laid over a pane. */
#include "widgets.h"

#define ROW_HEIGHT 23.0F

static const control_t WORLD_KEYS[] = {
    {"Space", "Pause or go on", false}, {".", "Step 10 ms", false},
    {"\u2212", "Slower", false},        {"+", "Faster", false},
    {"F2", "Power off or on", false},   {"?", "Show or hide this", false},
    {"Ctrl Q", "Quit", false},          {"F3", "Open the timeline", false},
};

static const control_t ARENA_MOUSE[] = {
    {"Click", "Select a device", false},
    {"Twice", "Open its window", false},
    {"Drag", "Move it, or the floor", false},
    {"Handle", "Turn it", false},
    {"Wheel", "Zoom", false},
    {"Cut", "Break or mend a link", false},
};

static const control_t TABLE_KEYS[] = {
    {"Click", "Its button; twice, or hold", false},
    {"Drag", "Move a tile, or the table", false},
    {"Shift", "Drag or turn its cluster", false},
    {"Ctrl", "Drag its side away", false},
    {"Wheel", "Zoom", false},
    {"R", "Turn it, in the hand too", false},
    {"A", "Add one; or double-click the table", false},
    {"Del", "Remove it", false},
    {"O", "Open its window", false},
    {"V", "Show or hide the values", false},
};

static const control_t TIMELINE_KEYS[] = {
    {"Drag", "Move the cursor", false},
    {"Click", "Choose a packet or a device", false},
    {"W S", "Zoom; so does the wheel", false},
    {"A D", "Earlier, later", false},
    {"F", "Show all of the run", false},
    {"\u2191 \u2193", "The packet before, or after", false},
    {"/", "Filter the packets", false},
    {"Home", "To the start", false},
    {"End", "Back to the present", false},
    {"Enter", "Resume here", false},
};

static float draw_section(pane_t *pane, box_t box, const char *title, const control_t *keys,
                          uint32_t count) {
    if (count == 0) {
        return 0;
    }
    letter(&pane->canvas, (point_t){box.x, box.y + ROW_HEIGHT / 2},
           (pen_t){BODY_TEXT, COLOR_ACCENT, FACE_BOLD, ALIGN_LEFT, box.width}, title);
    uint32_t rows = (count + 1) / 2;
    for (uint32_t i = 0; i < count; i++) {
        point_t at = {box.x + (i < rows ? 0 : box.width / 2),
                      box.y + ((float)(i % rows) + 1.5F) * ROW_HEIGHT};
        widget_keycap(pane, at, keys[i].key);
        letter(&pane->canvas, (point_t){at.x + 58, at.y},
               (pen_t){BODY_TEXT, COLOR_TEXT, FACE_PLAIN, ALIGN_LEFT, box.width / 2 - 62},
               keys[i].label);
    }
    return ((float)rows + 1.5F) * ROW_HEIGHT;
}

static GArray *keys_of(const view_device_t *device) {
    static const char *const DIGITS[] = {"1", "2", "3", "4", "5", "6", "7", "8", "9"};
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(control_t));
    g_array_append_vals(keys, device->look.controls, device->look.control_count);
    for (size_t i = 0; i < G_N_ELEMENTS(DIGITS); i++) {
        const view_part_t *button = plain_button_of_key(device, DIGITS[i]);
        if (button != NULL && look_control_of_key(&device->look, DIGITS[i]) == NULL) {
            g_array_append_val(keys, ((control_t){DIGITS[i], button->name, false}));
        }
    }
    return keys;
}

void help_draw(pane_t *pane) {
    box_t whole = {0, 0, pane->size.x, pane->size.y};
    canvas_box(&pane->canvas, whole, 0, 0, COLOR_WINDOW);
    widget_spot(pane, whole, (spot_t){.act = ACT_HELP});
    box_t box = {2 * MARGIN, 2 * MARGIN, pane->size.x - 3 * MARGIN, 0};
    uint32_t index = pane->device == ARENA ? pane->stage->selected : pane->device;
    if (pane->device == TIMELINE) {
        box.y +=
            draw_section(pane, box, "The timeline", TIMELINE_KEYS, G_N_ELEMENTS(TIMELINE_KEYS));
    } else if (index < pane->stage->view->devices->len) {
        const view_device_t *device = view_device(pane->stage->view, index);
        g_autoptr(GArray) keys = keys_of(device);
        box.y +=
            draw_section(pane, box, device->name, (const control_t *)(void *)keys->data, keys->len);
    }
    box.y += draw_section(pane, box, "The world", WORLD_KEYS, G_N_ELEMENTS(WORLD_KEYS));
    if (pane->device == ARENA && view_is_table(pane->stage->view)) {
        draw_section(pane, box, "The table", TABLE_KEYS, G_N_ELEMENTS(TABLE_KEYS));
    } else if (pane->device == ARENA) {
        draw_section(pane, box, "The mouse", ARENA_MOUSE, G_N_ELEMENTS(ARENA_MOUSE));
    }
}
