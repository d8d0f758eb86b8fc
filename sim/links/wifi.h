/* What a sketch's WiFi library tells the world: its channel, addresses and access point. */
#pragma once

#include "world/device.h"

#include <hal/hal.h>

typedef struct {
    hal_station_t own;
    uint8_t factory_mac[HAL_MAC_BYTES];
    struct udp_ports *ports; /* NULL until first used */
} wifi_t;

/* Before it is first powered. Its radio is then off after each boot, until wifi_set(). Without a
 * `mac`, its address is 02:00 and its id. */
wifi_t *wifi_add(device_t *device, const uint8_t *mac);
/* Adds it if need be. */
wifi_t *wifi_of(device_t *device);
/* Its access point and addresses stay known, so that others do not take them for the router's. */
void wifi_lose_power(wifi_t *wifi);
/* Why one does not hear the other, or NULL. */
const char *wifi_obstacle(const wifi_t *from, const wifi_t *to);
/* NULL if there is none. */
device_t *wifi_device_with_mac(const world_t *world, const uint8_t *mac);
/* The IP address that its firmware has chosen, or 0. */
uint32_t wifi_own_address(const device_t *device);
/* The device whose firmware has chosen that address, or NULL. */
device_t *wifi_claimant(const device_t *asker, uint32_t address);

/* ---- Within a device's turn: the HAL's calls */

uint8_t wifi_set(device_t *device, const hal_station_t *own);
bool wifi_find(device_t *asker, uint8_t by, hal_station_t *station);

/* ---- mesh_view.c */

uint16_t mesh_view_nodes(device_t *device, void *nodes, uint16_t capacity);
bool mesh_view_unlock(device_t *device, uint32_t held_us);

/* ---- udp.c */

bool udp_listen(device_t *device, uint16_t port, bool is_open);
bool udp_send(device_t *device, const hal_datagram_t *datagram);
bool udp_receive(device_t *device, uint16_t port, hal_datagram_t *datagram);
void udp_close_all(struct udp_ports *ports);
