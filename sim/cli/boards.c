/* hexbench boards */
#include "board_options.h"
#include "command.h"

#include "base/files.h"
#include "hil/bench_file.h"
#include "hil/discovery.h"

#include <string.h>

static struct {
    board_options_t boards;
    char *save;
    gboolean probe;
} given;

static const GOptionEntry OPTIONS[] = {
    FLAG_OPTION("probe", given.probe,
                "open each port, which resets many boards, and ask who answers"),
    VALUE_OPTION("save", given.save, "add the boards to a bench file", "FILE"),
    BOARD_OPTIONS(given.boards),
    {0},
};

typedef struct {
    board_line_t *line;
    char *path; /* NULL if it is not plugged in */
    GError *error;
    GThread *thread;
} row_t;

static void *probe(void *data) {
    row_t *row = data;
    if (row->error == NULL) {
        board_line_restart(row->line, &row->error);
    }
    return NULL;
}

/* All at once, since a port with no agent takes seconds. */
static void probe_all(row_t *rows, guint count) {

    for (guint i = 0; i < count; i++) {
        rows[i].thread = g_thread_new("probe", probe, &rows[i]);
    }
    for (guint i = 0; i < count; i++) {
        g_thread_join(rows[i].thread);
    }
}

static void show(const row_t *row, const GPtrArray *ports) {
    const board_line_t *line = row->line;
    const found_port_t *port = row->path != NULL ? found_port_at(ports, row->path) : NULL;
    if (line->spec->device != NULL) {
        say("%s: ", line->spec->device);
    }
    say("%s", row->path != NULL ? row->path : "not found");
    if (port != NULL) {
        say("  usb %s  hub %s  %s%s  %s", port->usb, port->hub,
            *port->serial != '\0' ? "serial " : "no serial number", port->serial, port->product);
    }
    say("\n");
    const greeting_t *greeting = &line->greeting;
    if (row->error != NULL) {
        say("    %s\n", row->error->message);
    } else if (line->is_fresh) {
        say("    answers: %s%s with %s (sources %s)\n", line->is_pty ? "emulated " : "",
            *greeting->board != '\0' ? greeting->board : "board",
            *greeting->firmware != '\0' ? greeting->firmware : "unnamed firmware",
            *greeting->identity != '\0' ? greeting->identity : "unknown");
    }
}

/* NULL if the bench has no such device, or no board there. */
static const board_spec_t *find_saved(const GPtrArray *saved, const char *device,
                                      const char *path) {
    for (guint i = 0; i < saved->len; i++) {
        const board_spec_t *spec = saved->pdata[i];
        g_autofree char *found = path != NULL ? board_spec_find_port(spec, NULL) : NULL;
        if ((device != NULL && g_ascii_strcasecmp(spec->device, device) == 0) ||
            (found != NULL && files_are_same(found, path))) {
            return spec;
        }
    }
    return NULL;
}

static board_spec_t *describe(const row_t *row, const GPtrArray *ports) {
    const board_line_t *line = row->line;
    const found_port_t *port = found_port_at(ports, row->path);
    board_spec_t *spec = board_spec_new(line->spec->device, NULL);
    spec->settings = line->spec->settings;
    spec->board = *line->greeting.board != '\0' ? g_strdup(line->greeting.board) : NULL;
    if (port == NULL) {
        spec->port = g_canonicalize_filename(row->path, NULL);
    } else if (*port->serial != '\0' && found_ports_with_serial(ports, port->serial) == 1) {
        spec->serial = g_strdup(port->serial);
    } else {
        spec->hub = g_strdup(port->hub);
    }
    return spec;
}

static bool save(const row_t *rows, guint count, const GPtrArray *ports, GError **error) {
    g_autoptr(GPtrArray) saved =
        g_file_test(given.save, G_FILE_TEST_EXISTS)
            ? bench_file_read(given.save, error)
            : g_ptr_array_new_with_free_func((GDestroyNotify)board_spec_free);
    g_autoptr(GPtrArray) added = g_ptr_array_new();
    bool has_unnamed = false;
    for (guint i = 0, number = 0; saved != NULL && i < count; i++) {
        const char *device = rows[i].line->spec->device;
        const board_spec_t *known = find_saved(saved, NULL, rows[i].path);
        if (known != NULL && (device == NULL || strcmp(known->device, device) == 0)) {
            continue;
        }
        if (known != NULL || (known = find_saved(saved, device, NULL)) != NULL) {
            return refuse_usage(error, "%s has [%s] already; change it there", given.save,
                                known->device);
        }
        if (rows[i].path == NULL) {
            continue;
        }
        board_spec_t *spec = describe(&rows[i], ports);
        for (has_unnamed |= device == NULL;
             spec->device == NULL || find_saved(saved, spec->device, NULL) != NULL;) {
            g_free(spec->device);
            spec->device = g_strdup_printf("board%u", ++number);
        }
        g_ptr_array_add(saved, spec);
        g_ptr_array_add(added, spec);
    }
    if (saved == NULL || (added->len > 0 && !bench_file_append(given.save, added, error))) {
        return false;
    }
    say("added %u to %s%s\n", added->len, given.save,
        has_unnamed ? "; rename each [boardN] after the device that it plays" : "");
    return true;
}

static GPtrArray *choose_boards(char **words, const GPtrArray *ports, GError **error) {
    if (!board_words_check(words, error)) {
        return NULL;
    }
    if (*words != NULL || given.boards.bench != NULL) {
        return board_options_read(&given.boards, words, error);
    }
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (guint i = 0; i < ports->len; i++) {
        g_ptr_array_add(all, ((const found_port_t *)ports->pdata[i])->path);
    }
    g_ptr_array_add(all, NULL);
    return board_options_read(&given.boards, (char **)all->pdata, error);
}

static status_t boards(char **words, GError **error) {
    g_autoptr(GPtrArray) ports = discover_ports();
    g_autoptr(GPtrArray) specs = choose_boards(words, ports, error);
    if (specs == NULL) {
        return status_of_error(*error);
    }
    guint count = specs->len;
    row_t *rows = g_new0(row_t, count);
    g_ptr_array_set_free_func(specs, NULL);
    for (guint i = 0; i < count; i++) {
        rows[i].line = board_line_new(specs->pdata[i]);
        rows[i].path = board_spec_find_port(specs->pdata[i], &rows[i].error);
        if (rows[i].path != NULL && !g_file_test(rows[i].path, G_FILE_TEST_EXISTS)) {
            g_set_error(&rows[i].error, HEXBENCH_ERROR, STATUS_BENCH, "there is no port %s",
                        rows[i].path);
            g_clear_pointer(&rows[i].path, g_free);
        }
    }
    if (given.probe) {
        probe_all(rows, count);
    }
    /* Among all ports, one with no agent is no trouble. */
    bool is_named = *words != NULL || given.boards.bench != NULL;
    status_t status = STATUS_FINE;
    for (guint i = 0; i < count; i++) {
        show(&rows[i], ports);
        status = is_named && rows[i].error != NULL ? STATUS_BENCH : status;
    }
    if (count == 0) {
        say("No serial port is on USB. 'hexbench virtual-board' starts an emulated board.\n");
    } else if (given.save != NULL) {
        save(rows, count, ports, error);
    }
    for (guint i = 0; i < count; i++) {
        board_line_free(rows[i].line);
        g_free(rows[i].path);
        g_clear_error(&rows[i].error);
    }
    g_free(rows);
    return count == 0 && given.save != NULL ? STATUS_BENCH : status;
}

const command_t BOARDS_COMMAND = {
    .name = "boards",
    .arguments = "[[DEVICE=]PORT]... [OPTIONS]",
    .summary = "list the serial ports, without opening any",
    .options = OPTIONS,
    .examples = "  hexbench boards\n"
                "  hexbench boards --probe\n"
                "  hexbench boards ada=/dev/ttyUSB0 bo=/dev/ttyUSB1 --save bench.ini\n"
                "  hexbench boards --bench bench.ini --probe\n",
    .run = boards,
};
