/* An ESP's one radio: its mode and channel, the network that it joins, and the one that it hosts.
 * WiFi, ESP-NOW and painlessMesh share it. Addresses are the HAL's, with the first byte on top. */
#ifndef SKETCH_WIFI_RADIO_H
#define SKETCH_WIFI_RADIO_H

#if !defined(ESP32) && !defined(ESP8266)
#error "WiFi, ESP-NOW and painlessMesh are for an ESP32 or an ESP8266"
#endif

#include <sketch_core.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SKETCH_WIFI_STATION 1U
#define SKETCH_WIFI_HOST 2U
#define SKETCH_WIFI_LAST_CHANNEL 13U
#define SKETCH_MAC_TEXT_BYTES 18U

typedef enum {
    SKETCH_WIFI_IDLE,
    SKETCH_WIFI_JOINING,
    SKETCH_WIFI_JOINED,
    SKETCH_WIFI_NO_NETWORK,
    SKETCH_WIFI_WRONG_KEY,
} sketch_wifi_state_t;

typedef struct {
    hal_station_t own;  /* as the world was last told; sketch_wifi_apply() fills in some of it */
    hal_station_t host; /* that it has joined */
    uint8_t mode;       /* SKETCH_WIFI_ bits */
    uint8_t channel;
    uint8_t profile;             /* that the world's radio has */
    bool is_stopped, stays_away; /* the last: once it has lost its network */
    sketch_wifi_state_t state;
    char name[33]; /* of the network to join */
    uint32_t key;
    uint32_t fixed_address, hosted_address;
    void (*on_change)(bool is_joined); /* in the radio's context */
} sketch_wifi_t;

sketch_wifi_t *sketch_wifi(void);
/* After a change to its fields. */
void sketch_wifi_apply(void);
void sketch_wifi_set_mode(uint8_t mode);
/* False if there is no such channel, or a network holds the radio on its own. */
bool sketch_wifi_set_channel(uint8_t channel);
/* False for a group's address. */
bool sketch_wifi_set_mac(const uint8_t *mac);
const char *sketch_wifi_mac_text(const uint8_t *mac, char text[SKETCH_MAC_TEXT_BYTES]);
/* 0 for no text. */
uint32_t sketch_wifi_key(const char *text);

/* A name that no device hosts is the router's. Either text may be NULL. */
void sketch_wifi_join(const char *name, const char *password);
/* The network that it joined last. */
void sketch_wifi_rejoin(void);
void sketch_wifi_leave(void);
sketch_wifi_state_t sketch_wifi_state(void);
/* False for a name or a password that no access point can have. */
bool sketch_wifi_host(const char *name, const char *password, uint8_t channel);
uint8_t sketch_wifi_guests(void);
/* Whether it has a network to send on. */
bool sketch_wifi_is_online(void);
/* 0 if it is not known. */
uint32_t sketch_wifi_resolve(const char *host);

/* Blocks for as long as a scan takes. It finds the router and the access points in reach. */
uint8_t sketch_wifi_scan(void);
/* One that is empty if the latest scan found fewer. */
const hal_station_t *sketch_wifi_found(uint8_t number);
void sketch_wifi_forget_scan(void);

#ifdef __cplusplus
}
#endif

#endif
