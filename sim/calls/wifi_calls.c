/* The calls of the look-alike link libraries. What comes over a wire may lie at any address and
 * have any size, so it is copied. */
#include "checks.h"

#include "links/wifi.h"

#include <string.h>

uint8_t call_wifi_set(device_t *device, const void *own, uint32_t size) {
    hal_station_t station;
    uint8_t profile = HAL_PROFILE_ANY;
    if (check_pointer(device, own, "hal_wifi_set") && size == sizeof station) {
        profile = wifi_set(device, memcpy(&station, own, size));
    }
    charge(device, 0);
    return profile;
}

bool call_wifi_find(device_t *device, uint8_t by, const void *wanted, void *found, uint32_t size) {
    hal_station_t station;
    bool is_found = check_pointer(device, wanted, "hal_wifi_find") && size == sizeof station &&
                    wifi_find(device, by, memcpy(&station, wanted, size));
    if (is_found) {
        memcpy(found, &station, size);
    }
    charge(device, 0);
    return is_found;
}

uint16_t call_mesh_nodes(device_t *device, void *nodes, uint16_t capacity) {
    uint16_t count = capacity > 0 && check_pointer(device, nodes, "hal_mesh_nodes")
                         ? mesh_view_nodes(device, nodes, capacity)
                         : 0;
    charge(device, 0);
    return count;
}

bool call_mesh_unlock(device_t *device, uint32_t held_us) {
    bool has_lost = mesh_view_unlock(device, held_us);
    charge(device, 0);
    return has_lost;
}

bool call_udp_listen(device_t *device, uint16_t port, bool is_open) {
    bool result = port != 0 && udp_listen(device, port, is_open);
    charge(device, 0);
    return result;
}

bool call_udp_send(device_t *device, const void *datagram, uint32_t size) {
    hal_datagram_t copy;
    bool is_sent = check_pointer(device, datagram, "hal_udp_send") && size == sizeof copy &&
                   udp_send(device, memcpy(&copy, datagram, size));
    charge(device, device->board->costs.radio_send_us);
    return is_sent;
}

bool call_udp_receive(device_t *device, uint16_t port, void *datagram, uint32_t size) {
    hal_datagram_t copy;
    bool has_come = check_pointer(device, datagram, "hal_udp_receive") && size == sizeof copy &&
                    udp_receive(device, port, &copy);
    if (has_come) {
        memcpy(datagram, &copy, size);
    }
    charge(device, 0);
    return has_come;
}

uint32_t call_library_version(device_t *device, uint8_t library) {
    charge(device, 0);
    return device->versions != NULL && library < HAL_LIBRARY_COUNT ? device->versions[library] : 0;
}
