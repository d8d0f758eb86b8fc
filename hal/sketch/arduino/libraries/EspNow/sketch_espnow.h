/* ESP-NOW as both chips have it: the peers, the send queue and the callbacks. */
#ifndef SKETCH_ESPNOW_H
#define SKETCH_ESPNOW_H

#include <sketch_wifi.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SKETCH_ESPNOW_MOST_BYTES 250
#define SKETCH_ESPNOW_MOST_PEERS 20
#define SKETCH_ESPNOW_MOST_ENCRYPTED 6

/* In the order of the ESP32's errors. */
typedef enum {
    SKETCH_ESPNOW_OK,
    SKETCH_ESPNOW_NOT_INIT,
    SKETCH_ESPNOW_ARG,
    SKETCH_ESPNOW_NO_MEM,
    SKETCH_ESPNOW_FULL,
    SKETCH_ESPNOW_NOT_FOUND,
    SKETCH_ESPNOW_INTERNAL,
    SKETCH_ESPNOW_EXIST,
    SKETCH_ESPNOW_IF,
    SKETCH_ESPNOW_CHAN,
} sketch_espnow_result_t;

typedef struct {
    uint8_t mac[HAL_MAC_BYTES];
    uint8_t channel;   /* 0 is whichever the radio is on */
    uint8_t interface; /* a SKETCH_WIFI_ bit that the mode must have, or 0 */
    uint8_t role;
    bool is_encrypted;
} sketch_espnow_peer_t;

typedef struct {
    bool is_started;
    uint8_t peer_count;
    sketch_espnow_peer_t peers[SKETCH_ESPNOW_MOST_PEERS];
    /* Both run in the radio's context. */
    void (*on_received)(hal_station_t *from, uint8_t *data, uint8_t size);
    void (*on_sent)(uint8_t *mac, bool is_acked);
} sketch_espnow_t;

extern sketch_espnow_t sketch_espnow;

sketch_espnow_result_t sketch_espnow_start(void);
void sketch_espnow_stop(void);
/* NULL if there is none. */
sketch_espnow_peer_t *sketch_espnow_peer(const uint8_t *mac);
uint8_t sketch_espnow_encrypted_peers(void);
sketch_espnow_result_t sketch_espnow_add(const sketch_espnow_peer_t *peer);
sketch_espnow_result_t sketch_espnow_remove(const uint8_t *mac);
/* To every peer if `mac` is NULL. */
sketch_espnow_result_t sketch_espnow_send(const uint8_t *mac, const uint8_t *data, size_t size);

#ifdef __cplusplus
}
#endif

#endif
