/* The joining side: runs one device of a world elsewhere, from its own build of the firmware.
 * What comes over the network is only ever data. */
#pragma once

#include "native.h"
#include "notes.h"
#include "platform/child.h"

typedef struct {
    ENetHost *host;
    ENetAddress world;
    enet_stream_t stream;
    child_t child;
    uint32_t token;
    int image_descriptor;
    char *name;    /* of the device that it was offered */
    GError *error; /* why it has ended, if not well */
    bool has_ended;
} guest_t;

/* Connects, and asks for the device `wanted`, or for any if that is NULL. */
bool guest_knock(guest_t *guest, const char *address, const char *code, const char *wanted);
/* Takes the device that was offered. */
bool guest_enter(guest_t *guest, const program_t *program);
/* Keeps the device's process going. True with the next NOTE_EVENT; false if none came in time. */
bool guest_next_event(guest_t *guest, uint32_t wait_ms, note_t *note);
void guest_leave(guest_t *guest);
