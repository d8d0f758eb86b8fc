#include "upload.h"

#include "base/status.h"
#include "discovery.h"
#include "platform/tool.h"

#include <string.h>

#define MICROBIT_USB "0d28:0204"
#define AVRDUDE_SECONDS 90

const char *upload_board_of(const board_spec_t *spec) {
    if (spec->board != NULL) {
        return spec->board;
    }
    g_autofree char *path = board_spec_find_port(spec, NULL);
    g_autoptr(GPtrArray) ports = discover_ports();
    const found_port_t *found = path != NULL ? found_port_at(ports, path) : NULL;
    return found != NULL && strcmp(found->usb, MICROBIT_USB) == 0 ? "microbit" : "uno";
}

static bool run_avrdude(const char *program, const char *port, const char *baud, const char *image,
                        GError **error) {
    g_autofree char *writing = g_strdup_printf("flash:w:%s:i", image);
    const char *command[] = {program, "-q", "-q", "-c", "arduino",    "-p", "m328p", "-P", port,
                             "-b",    baud, "-D", "-x", "attempts=1", "-U", writing, NULL};
    return tool_run(&(tool_t){"avrdude", command, NULL, NULL, AVRDUDE_SECONDS}, error);
}

static bool upload_with_avrdude(const board_spec_t *spec, const char *port, const char *image,
                                GError **error) {
    g_autofree char *program = tool_find("avrdude", "avrdude", error);
    /* avrdude would take a port from under another program, and explain its troubles less well. */
    serial_port_t *opened = program != NULL ? serial_port_open(port, &spec->settings, error) : NULL;
    if (opened == NULL) {
        return false;
    }
    serial_port_close(opened);
    /* An Uno's bootloader, then that of older Nanos and their clones. */
    if (run_avrdude(program, port, "115200", image, NULL) ||
        run_avrdude(program, port, "57600", image, error)) {
        return true;
    }
    g_prefix_error(error,
                   "no Uno's bootloader took the firmware on %s; for other boards, give 'board' "
                   "and 'flash' in a bench file. ",
                   port);
    return false;
}

bool upload(const board_spec_t *spec, const char *variable, const char *path, GError **error) {
    g_autofree char *found = board_spec_find_port(spec, error);
    if (found == NULL) {
        return false;
    }
    g_autofree char *port = g_canonicalize_filename(found, NULL);
    if (spec->flash == NULL) {
        return upload_with_avrdude(spec, port, path, error);
    }
    return board_spec_run(spec, "the flash command", spec->flash,
                          (const char *[]){"HEXBENCH_PORT", port, variable, path, NULL}, error);
}
