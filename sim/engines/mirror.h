/* What a board's own parts and links did, shown in the world. */
#pragma once

#include "links/real_radio.h"
#include "wire/wire.h"

/* What of a device is real. */
typedef struct {
    uint64_t pins;
    uint8_t abilities;   /* the WIRE_HAS_ bits that its board needs for that */
    real_radio_t *radio; /* or NULL */
} real_t;

/* False unless the message is one of those, about something that is real. */
bool mirror_message(const real_t *real, device_t *device, const wire_header_t *header,
                    const uint8_t *payload);
