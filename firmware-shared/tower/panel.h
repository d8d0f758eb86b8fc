/* A target's OLED, of 128 by 32 pixels. */
#ifndef TOWER_PANEL_H
#define TOWER_PANEL_H

#include "sensor.h"
#include "uplink.h"

/* Draws at most one row, which ends before the next sample is due. */
void panel_update(const sensor_t *sensor, uint32_t hits, uplink_state_t link, uint32_t now_ms);

#endif
