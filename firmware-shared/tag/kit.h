/* What all of the game's devices do with their board. Building with TAG_NO_CRC gives frames of four
 * bytes, as other people's guns have them. */
#ifndef TAG_KIT_H
#define TAG_KIT_H

#include "message.h"

#include <hal/hal.h>
#include <stdio.h>

#define RECEIVER_PIN 2U
#define EMITTER_PIN 3U
#define BUTTON_PIN 4U /* and the pins after it, if there are more buttons */
#define PIXELS_PIN 6U
#define SPEAKER_PIN 9U

#define KIT_LOG(...)                                                                               \
    do {                                                                                           \
        char line[40];                                                                             \
        (void)snprintf(line, sizeof line, __VA_ARGS__);                                            \
        hal_log(line);                                                                             \
    } while (0)

typedef struct {
    uint8_t rgb[3];
} kit_color_t;

/* Blocks for up to 104 ms. */
void kit_send(tag_message_t message);
/* Takes the frame that is held. False if there is none, or it is no message. */
bool kit_receive(tag_message_t *message);

/* True once for each press of a button to ground. It waits out the contacts' bouncing. */
bool kit_was_pressed(uint8_t pin, bool *is_down);

/* Settings that outlast the power. Loading leaves `value` alone if the slot holds none, or more
 * than `most`. */
void kit_load(uint8_t slot, uint8_t most, uint8_t *value);
void kit_store(uint8_t slot, uint8_t value);

kit_color_t kit_team_color(uint8_t team);

#endif
