/* What the files of blinklib share. */
#ifndef BLINKS_H
#define BLINKS_H

#include <blinks_core.h>
#include <hal/hal.h>

#define SLEEP_BYTE 0x15U
#define WAKE_BYTE 0x33U
#define KEEP_AWAKE_BIT 0x40U

#ifdef BGA_CUSTOM_BLINKLIB_SEND_PROBE_TIMEOUT_MS
#define PROBE_MS BGA_CUSTOM_BLINKLIB_SEND_PROBE_TIMEOUT_MS
#else
#define PROBE_MS 150U
#endif
#ifdef BGA_CUSTOM_BLINKLIB_FACE_EXPIRATION_TIMEOUT_MS
#define EXPIRY_MS BGA_CUSTOM_BLINKLIB_FACE_EXPIRATION_TIMEOUT_MS
#else
#define EXPIRY_MS 200U
#endif

/* The longest of either flavour: a header, a value, a datagram and a checksum. */
#define PACKET_ROOM (2 + sizeof(blinks_value_t) + IR_DATAGRAM_LEN)

typedef struct {
    uint32_t expiry_ms, send_ms;
    blinks_value_t value_in, value_seen, value_out;
    uint8_t in_size, out_size;
    uint8_t out_number, in_number; /* of the fork's datagrams */
    bool owes_keep_awake;
    uint8_t in[IR_DATAGRAM_LEN], out[IR_DATAGRAM_LEN];
} blinks_face_t;

extern blinks_face_t blinks_faces[HAL_FACE_COUNT];
extern hal_tile_look_t blinks_look;

/* ---- pass.c */

/* Tells the world of the first face that does not exist. Always false. */
bool blinks_refuse_face(uint8_t face);
/* Takes what has happened, and keeps the button's events for the sketch. */
hal_tile_t blinks_read_tile(void);
void blinks_forget_button(void);
void blinks_finish_frame(void);
void blinks_keep_awake(void);

static inline bool blinks_is_face(uint8_t face) {
    return face < HAL_FACE_COUNT || blinks_refuse_face(face);
}

/* ---- talk_official.c or talk_fork.c */

/* Returns whether it says to sleep. */
bool blinks_hear(blinks_face_t *face, const uint8_t *packet, uint8_t size);
/* Gives the tile the packet of each face that is due, and returns a bit for each. */
uint8_t blinks_speak(void);
/* For the packet of the pass before, whose time blinks_now still is. */
void blinks_note_send(blinks_face_t *face, uint8_t number, bool was_sent);
bool blinks_wakes(const uint8_t *packet, uint8_t size);

/* ---- sleep.c */

/* By which the sketch's clock is behind the tile's, since it stands still in sleep. */
extern uint32_t blinks_slept_ms;
void blinks_sleep(void);
/* Returns only if it ends in sleep. */
void blinks_offer_game(void);
void blinks_read_start_state(void);

#endif
