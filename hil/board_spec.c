#include "board_spec.h"

#include "base/status.h"
#include "discovery.h"
#include "platform/tool.h"

#include <string.h>

#define COMMAND_SECONDS 600

board_spec_t *board_spec_new(const char *device, const char *port) {
    board_spec_t *spec = g_new(board_spec_t, 1);
    *spec = (board_spec_t){
        .device = g_strdup(device), .port = g_strdup(port), .settings.baud = SERIAL_USUAL_BAUD};
    return spec;
}

void board_spec_free(board_spec_t *spec) {
    char *texts[] = {spec->device, spec->port,  spec->serial, spec->hub, spec->board,
                     spec->flash,  spec->power, spec->real,   spec->file};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_free(texts[i]);
    }
    g_free(spec);
}

static bool matches(const board_spec_t *spec, const found_port_t *port) {
    if (spec->serial != NULL) {
        return g_ascii_strcasecmp(spec->serial, port->serial) == 0;
    }
    /* The interface may be left out. */
    size_t length = strlen(spec->hub);
    return strncmp(spec->hub, port->hub, length) == 0 &&
           (port->hub[length] == '\0' || port->hub[length] == ':');
}

char *board_spec_find_port(const board_spec_t *spec, GError **error) {
    if (spec->port != NULL) {
        return g_strdup(spec->port);
    }
    g_autoptr(GPtrArray) ports = discover_ports();
    const char *path = NULL;
    guint count = 0;
    for (guint i = 0; i < ports->len; i++) {
        const found_port_t *port = ports->pdata[i];
        path = matches(spec, port) ? port->path : path;
        count += matches(spec, port);
    }
    if (count == 1) {
        return g_strdup(path);
    }
    g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "%s the %s %s%s; 'hexbench boards' lists them",
                count == 0 ? "no port has" : "several ports have",
                spec->serial != NULL ? "serial number" : "hub position",
                spec->serial != NULL ? spec->serial : spec->hub,
                count == 0 ? ". Is the board plugged in?" : ", so give the whole hub position");
    return NULL;
}

bool board_spec_run(const board_spec_t *spec, const char *what, const char *command,
                    const char *const *variables, GError **error) {
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "HEXBENCH_DEVICE",
                                                 spec->device != NULL ? spec->device : "", TRUE);
    for (; *variables != NULL; variables += 2) {
        environment = g_environ_setenv(environment, variables[0], variables[1], TRUE);
    }
    g_autofree char *folder = g_path_get_dirname(spec->file);
    const tool_t tool = {.name = what,
                         .command = (const char *[]){"/bin/sh", "-c", command, NULL},
                         .environment = environment,
                         .folder = folder,
                         .limit_s = COMMAND_SECONDS};
    return tool_run(&tool, error);
}
