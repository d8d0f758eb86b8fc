#include "discovery.h"

#include "base/files.h"

#include <stdlib.h>
#include <string.h>

static char *attribute(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? g_strstrip(text) : g_strdup("");
}

/* The USB interface that the port belongs to, whose parent is the USB device; or NULL. */
static char *find_interface(const char *entry) {
    g_autofree char *link = g_build_filename(entry, "device", NULL);
    char *folder = realpath(link, NULL);
    for (char *slash = NULL; folder != NULL && (slash = strrchr(folder, '/')) != NULL;
         *slash = '\0') {
        g_autofree char *number = attribute(folder, "bInterfaceNumber");
        if (*number != '\0') {
            return folder;
        }
    }
    free(folder);
    return NULL;
}

static found_port_t *describe(const char *entry, const char *interface) {
    g_autofree char *device = g_path_get_dirname(interface);
    g_autofree char *name = g_path_get_basename(entry);
    g_autofree char *vendor = attribute(device, "idVendor");
    g_autofree char *product = attribute(device, "idProduct");
    found_port_t *port = g_new(found_port_t, 1);
    /* sysfs writes a slash in a name as '!'. */
    port->path = g_strconcat("/dev/", g_strdelimit(name, "!", '/'), NULL);
    port->usb = g_strjoin(":", vendor, product, NULL);
    port->serial = attribute(device, "serial");
    port->hub = g_path_get_basename(interface);
    port->product = attribute(device, "product");
    return port;
}

static void free_port(void *data) {
    found_port_t *port = data;
    g_free(port->path);
    g_free(port->usb);
    g_free(port->serial);
    g_free(port->hub);
    g_free(port->product);
    g_free(port);
}

GPtrArray *discover_ports(void) {
    const char *root = g_getenv("HEXBENCH_SYSFS");
    g_autofree char *folder = g_build_filename(root != NULL ? root : "/sys", "class/tty", NULL);
    g_autoptr(GPtrArray) entries = files_in(folder, "");
    GPtrArray *ports = g_ptr_array_new_with_free_func(free_port);
    for (guint i = 0; i < entries->len; i++) {
        g_autofree char *interface = find_interface(entries->pdata[i]);
        if (interface != NULL) {
            g_ptr_array_add(ports, describe(entries->pdata[i], interface));
        }
    }
    return ports;
}

const found_port_t *found_port_at(const GPtrArray *ports, const char *path) {
    for (guint i = 0; i < ports->len; i++) {
        const found_port_t *port = ports->pdata[i];
        if (files_are_same(port->path, path)) {
            return port;
        }
    }
    return NULL;
}

guint found_ports_with_serial(const GPtrArray *ports, const char *serial) {
    guint count = 0;
    for (guint i = 0; i < ports->len; i++) {
        count += g_ascii_strcasecmp(((const found_port_t *)ports->pdata[i])->serial, serial) == 0;
    }
    return count;
}
