/* The serial ports on USB, as sysfs has them. None is opened, since that resets a board;
 * libserialport's own list opens some. $HEXBENCH_SYSFS stands in for /sys. */
#pragma once

#include <glib.h>

/* Each is "" if the board does not tell. */
typedef struct {
    char *path;
    char *usb; /* vendor and product, as 2341:0043 */
    char *serial;
    char *hub; /* bus, hub ports and interface, as 1-2.3:1.0; it stays while the cables do */
    char *product;
} found_port_t;

/* Of found_port_t, by their paths. */
GPtrArray *discover_ports(void);
/* Of those, the one that the path leads to, or NULL. */
const found_port_t *found_port_at(const GPtrArray *ports, const char *path);
/* How many have this serial number. Cheap clones share one. */
guint found_ports_with_serial(const GPtrArray *ports, const char *serial);
