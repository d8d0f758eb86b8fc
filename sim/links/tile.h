/* A Blinks tile below its library: six lit faces that talk by infrared, the frame clock of its
 * lights, and its button's events. Its traced state is a hal_tile_look_t. */
#pragma once

#include "carrier.h"
#include "hexagon.h"

#include <hal/hal.h>

#define REMOVED_MARK "removed" /* how the trace says so */

typedef struct tile tile_t;
typedef struct table table_t;

/* Makes the device a tile. */
tile_t *tile_add(device_t *device, const char *name);
/* The device's first button becomes the tile's. */
void tile_connect_button(tile_t *tile);
const hal_tile_look_t *tile_look(const tile_t *tile);
/* The device at that face, whether on or off; or NULL. */
device_t *tile_neighbour(tile_t *tile, uint8_t face);
/* Another that lies in its place, or NULL. */
const device_t *tile_overlapped(tile_t *tile);
/* One that is off the table loses its power, and touches nothing, wherever it lies. */
void tile_set_removed(tile_t *tile, bool is_removed);
bool tile_is_removed(const tile_t *tile);

/* What all tiles of the world share. */
carrier_t *table_of(world_t *world);

/* ---- Within a device's turn: the HAL's calls */

void tile_read(tile_t *tile, hal_tile_t *state);
void tile_show(tile_t *tile, const void *look); /* a hal_tile_look_t, at any address */
void tile_send(tile_t *tile, uint8_t face, const void *data, uint8_t size);
uint8_t tile_receive(tile_t *tile, uint8_t face, void *data, uint8_t capacity);
/* The device has begun to wait for these HAL_WAKE_ bits. */
void tile_await(tile_t *tile, uint8_t wake_on);

/* From a tile's 16 bits to 8 a channel. */
static inline void tile_color_to_rgb(uint16_t color, uint8_t rgb[3]) {
    for (unsigned channel = 0; channel < 3; channel++) {
        rgb[channel] = (uint8_t)(((uint32_t)color >> (1 + 5 * channel) & 31U) * 255 / 31);
    }
}
