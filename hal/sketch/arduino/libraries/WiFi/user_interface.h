/* The calls of the ESP8266's SDK that sketches make beside ESP8266WiFi.h. Both interfaces have one
 * address. */
#ifndef SKETCH_USER_INTERFACE_H
#define SKETCH_USER_INTERFACE_H

#ifndef ESP8266
#error "user_interface.h is for an ESP8266"
#endif

#include "sketch_wifi.h"

#define STATION_IF 0
#define SOFTAP_IF 1
#define NULL_MODE 0
#define STATION_MODE 1
#define SOFTAP_MODE 2
#define STATIONAP_MODE 3
#define MACSTR "%02x:%02x:%02x:%02x:%02x:%02x"
#define MAC2STR(mac) (mac)[0], (mac)[1], (mac)[2], (mac)[3], (mac)[4], (mac)[5]

#ifdef __cplusplus
extern "C" {
#endif

bool wifi_set_opmode(uint8_t mode);
uint8_t wifi_get_opmode(void);
bool wifi_set_channel(uint8_t channel);
uint8_t wifi_get_channel(void);
bool wifi_set_macaddr(uint8_t interface, const uint8_t *mac);
bool wifi_get_macaddr(uint8_t interface, uint8_t *mac);
bool wifi_station_disconnect(void);
/* Sketches turn it on around a change of channel. No call here hands over the frames. */
void wifi_promiscuous_enable(uint8_t is_on);

#ifdef __cplusplus
}
#endif

#endif
