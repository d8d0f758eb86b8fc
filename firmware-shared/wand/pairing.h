/* Which two wands fight. No hardware: time and messages come in as arguments.
 *
 * Until the first attack, they are the two lowest ids that can be heard, so the order in which a
 * mesh forms does not decide it. From then on they are committed, and all others only relay. */
#ifndef PAIRING_H
#define PAIRING_H

#include "message.h"

#define PAIRING_FORGET_MS 3000U
/* Long enough for a mesh to heal. */
#define PAIRING_GIVE_UP_MS UINT32_C(300000)

enum {
    ROLE_SEEKER,
    ROLE_DUELLIST,
    ROLE_RELAY
};

typedef struct {
    uint32_t id; /* 0: nobody */
    uint32_t heard_ms;
} heard_t;

typedef struct {
    uint32_t own_id;
    heard_t lowest[2]; /* of the other wands, in order */
    heard_t busy;      /* a wand that is committed to another */
    heard_t opponent;  /* who has chosen us too */
    bool committed;
} pairing_t;

/* `opponent` is the one that it was committed to before a reboot, or 0. */
void pairing_start(pairing_t *pairing, uint32_t own_id, uint32_t opponent, uint32_t now_ms);
/* True if the message is our opponent's, and meant for us. */
bool pairing_hear(pairing_t *pairing, uint32_t from, const message_t *message, uint32_t now_ms);
/* On each pass. */
void pairing_upkeep(pairing_t *pairing, uint32_t now_ms);
/* The wand that we fight or would; 0 for none. */
uint32_t pairing_choice(const pairing_t *pairing);
uint8_t pairing_role(const pairing_t *pairing);

#endif
