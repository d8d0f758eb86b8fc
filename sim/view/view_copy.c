/* A view as it stands, to go on from later. */
#include "view.h"

static void copy_device(view_t *view, const view_device_t *original) {
    view_device_t *device = g_memdup2(original, sizeof *original);
    device->board = g_strdup(original->board);
    device->crash = g_strdup(original->crash);
    device->hardware = g_strdup(original->hardware);
    device->variables = g_strdupv(original->variables);
    device->values = g_array_copy(original->values);
    device->parts = g_array_copy(original->parts);
    g_array_set_clear_func(device->parts, view_clear_part);
    for (guint i = 0; i < device->parts->len; i++) {
        GByteArray **state = &g_array_index(device->parts, view_part_t, i).state;
        *state = g_byte_array_append(g_byte_array_new(), (*state)->data, (*state)->len);
    }
    if (original->sprites != NULL) {
        device->sprites = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    }
    for (guint i = 0; original->sprites != NULL && i < original->sprites->len; i++) {
        g_ptr_array_add(device->sprites, original->sprites->pdata[i] != NULL
                                             ? g_bytes_ref(original->sprites->pdata[i])
                                             : NULL);
    }
    g_queue_init(&device->log);
    for (const GList *link = original->log.head; link != NULL; link = link->next) {
        const view_line_t *line = link->data;
        g_queue_push_tail(&device->log, g_memdup2(line, sizeof *line + strlen(line->text) + 1));
    }
    g_ptr_array_add(view->devices, device);
}

view_t *view_copy(const view_t *original) {
    view_t *view = view_new();
    view_t empty = *view;
    *view = *original;
    view->devices = empty.devices;
    view->partitions = empty.partitions;
    view->walls = g_array_append_vals(empty.walls, original->walls->data, original->walls->len);
    view->scores = g_strdupv(original->scores);
    view->windows = original->windows != NULL ? g_array_copy(original->windows) : NULL;
    for (guint i = 0; i < original->devices->len; i++) {
        copy_device(view, view_device(original, i));
    }
    for (guint i = 0; i < original->partitions->len; i++) {
        g_ptr_array_add(view->partitions, g_memdup2(original->partitions->pdata[i],
                                                    fault_size(original->partitions->pdata[i])));
    }
    for (uint32_t i = 0; i < VIEW_FLIGHTS; i++) {
        view->flights[i].bytes = g_memdup2(original->flights[i].bytes, original->flights[i].size);
    }
    for (uint32_t i = 0; i < VIEW_ROWS; i++) {
        view->rows[i].latest.bytes =
            g_memdup2(original->rows[i].latest.bytes, original->rows[i].latest.size);
    }
    return view;
}
