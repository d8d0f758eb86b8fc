/* What a kind of board has, and how long things take on it. All virtual time comes from here, so
 * it is the same on every engine. The figures are estimates; none was measured on hardware. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t call_us; /* any HAL call; at least 1, or a spin on the clock would never end */
    /* On top of call_us: */
    uint32_t pixel_us;
    uint32_t adc_us;
    uint32_t imu_us;
    uint32_t radio_send_us;
    uint32_t storage_byte_us; /* for each byte that a write changes */
    uint32_t log_us;
} board_costs_t;

typedef struct {
    const char *name;
    board_costs_t costs;
    uint32_t loop_time_us;
    uint32_t heap_bytes;
    uint16_t storage_bytes;
    uint8_t mesh_children; /* how many stations its access point takes */
    bool is_avr;
} board_t;

/* The first is the default. */
enum {
    BOARD_COUNT = 6
};
extern const board_t BOARDS[BOARD_COUNT];
