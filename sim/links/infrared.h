/* Infrared across the floor, as remote controls and laser tag use it. An emitter's and a receiver's
 * traced state is its ir_aim_t. Where devices stand when a frame starts holds for all of it.
 * Left out: the carrier's frequency, sunlight, and a receiver's gain control. */
#pragma once

#include "carrier.h"
#include "ir_frame.h"
#include "walls.h"

/* A longer space ends a frame. */
#define IR_GAP_US 8000U

typedef struct {
    float turn_deg; /* from the device's heading */
    float spread_deg;
    float range_m; /* of an emitter */
} ir_aim_t;

/* Of a part that no scenario has declared. */
#define IR_ALL_AROUND ((ir_aim_t){0, 360, 10})

typedef struct {
    part_t part;
    ir_aim_t aim;
    uint64_t busy_until_us;
} ir_emitter_t;

typedef struct ir_receiver ir_receiver_t;

carrier_t *infrared_of(world_t *world);
/* Returns its number. There must be fewer than MOST_WALLS. */
uint32_t infrared_add_wall(world_t *world, wall_t wall);
void infrared_remove_wall(world_t *world, uint32_t number);
/* Of wall_t, with those that were taken away. */
const GArray *infrared_walls(world_t *world);
bool infrared_is_blocked(world_t *world, spot_m_t from, spot_m_t to);
/* Whether any emitter of the one would light any receiver of the other now. */
bool infrared_reaches(const device_t *from, const device_t *to);

ir_emitter_t *ir_emitter_add(device_t *device, const char *name, uint8_t pin, ir_aim_t aim);
ir_receiver_t *ir_receiver_add(device_t *device, const char *name, uint8_t pin, ir_aim_t aim);

/* ---- Within a device's turn. Lengths may lie at any address. */

/* Returns how long it takes. */
uint64_t ir_send(ir_emitter_t *emitter, const void *lengths_us, uint8_t count);
uint8_t ir_receive(ir_receiver_t *receiver, void *lengths_us, uint8_t capacity);
void ir_listen(ir_receiver_t *receiver);
bool ir_is_busy(const ir_receiver_t *receiver);
/* Its timer takes no samples for that long from now. */
void ir_blind(ir_receiver_t *receiver, uint64_t duration_us);
/* The device has begun to wait for HAL_WAKE_IR. */
void ir_await(device_t *device);
