/* What the files of the tile's model share. */
#pragma once

#include "carrier.h"
#include "nearby.h"
#include "packet.h"
#include "tile.h"
#include "tile_button.h"
#include "world/faults.h"

typedef struct {
    uint32_t origin, number;
    uint8_t size;
    uint8_t bytes[HAL_FACE_PACKET_MAX];
} face_packet_t;

/* One that a fault has held back. It takes the buffer when it is due and the buffer is free. */
typedef struct late_packet late_packet_t;
struct late_packet {
    late_packet_t *next;
    uint64_t due_us;
    bool awaits_next; /* it is due as soon as another has come */
    face_packet_t packet;
};

/* Light that comes in is only an offer until its sync has passed. Nothing depends on the outcome
 * before the face is next used, so it is settled then, and an arrival needs no alarm. */
typedef struct face face_t;
struct face {
    face_t *opposite; /* NULL if it touches nothing */
    tile_t *tile;
    uint64_t lit_until_us;                /* by its own packet */
    uint64_t offer_sync_us, offer_end_us; /* the first is UINT64_MAX with no offer */
    uint64_t busy_until_us;               /* accepting a packet */
    late_packet_t *late;
    uint8_t kept; /* the slot that is the buffer; the offer is in the other */
    bool is_full;
    uint8_t offer_faults; /* fate_t's bits */
    uint8_t number;
    face_packet_t slots[2];
    face_packet_t outgoing;
    uint64_t offer_delay_us, offer_hold_us, offer_copy_us;
};

struct tile {
    part_t part;
    table_t *table;
    alarm_t alarm; /* the end of the frame, or the next send */
    uint64_t done_us, lit_until_us;
    uint64_t frame_end_ns; /* of some frame that is not after the next */
    uint32_t frame_ns;
    uint32_t slowness; /* of its clock, in 65536ths */

    uint8_t queued, sent; /* a bit a face */
    bool is_showing, is_removed, has_moved;
    hal_tile_look_t next_look, look;
    tile_button_t button;
    face_t faces[TILE_FACES];
};

struct table {
    carrier_t carrier;
    nearby_t *nearby;
    GPtrArray *moved; /* tiles whose neighbours are to be found again */
    late_packet_t *spare;
    bool has_told_of_bad_face;
};

/* ---- table.c */

void table_note_move(tile_t *tile);
void table_find_neighbours(table_t *table);

/* ---- face.c */

/* Starts its outgoing packet now. Returns when the call that sends it would return, or 0 if the
 * face is accepting a packet and so refuses. */
uint64_t face_transmit(face_t *face, uint64_t now_us);
void face_settle_offer(face_t *face);
void face_take_late_packet(face_t *face, uint64_t now_us);
/* What is on its way in is lost; with `all`, what has come too. */
void face_break(face_t *face, const char *reason, bool all);
/* When it may next have a packet to take, or UINT64_MAX. */
uint64_t face_next_arrival_us(const face_t *face);

static inline parcel_t face_parcel(const face_t *receiver, const face_packet_t *packet) {
    return (parcel_t){packet->origin, receiver->tile->part.device->index,
                      packet->number, packet->bytes,
                      packet->size,   receiver->number + 1U};
}

static inline bool face_has_packet(face_t *face, uint64_t now_us) {
    if (face->offer_sync_us <= now_us) {
        face_settle_offer(face);
    }
    if (UNLIKELY(face->late != NULL)) {
        face_take_late_packet(face, now_us);
    }
    return face->is_full && face->busy_until_us <= now_us;
}
