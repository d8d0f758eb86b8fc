/* One node of painlessMesh over the HAL's mesh: who is there, the shared time, and what differs
 * between the library's versions. Ids are the library's: the last four bytes of a MAC address. */
#ifndef SKETCH_MESH_H
#define SKETCH_MESH_H

#include <sketch_wifi.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    SKETCH_MESH_MESSAGE,
    SKETCH_MESH_NEW_CONNECTION,
    SKETCH_MESH_DROPPED_CONNECTION,
    SKETCH_MESH_CHANGE,
    SKETCH_MESH_TIME_ADJUSTED,
    SKETCH_MESH_DELAY_MEASURED,
} sketch_mesh_event_t;

/* `amount` is in microseconds. */
typedef void (*sketch_mesh_listener_t)(void *owner, sketch_mesh_event_t event, uint32_t node,
                                       int32_t amount, const char *text);

typedef struct {
    uint32_t id, device_id;
    uint16_t via; /* as hal_mesh_node_t has it */
} sketch_mesh_node_t;

void sketch_mesh_start(const char *name, const char *password, uint16_t port, uint8_t channel,
                       sketch_mesh_listener_t listener, void *owner);
void sketch_mesh_stop(void);
/* The library's own task. The listener is called within it. */
void sketch_mesh_run(void);
/* Around all tasks of a pass of update(). */
void sketch_mesh_begin_update(void);
void sketch_mesh_end_update(void);

uint32_t sketch_mesh_own_id(void);
uint32_t sketch_mesh_time_us(void);
/* This one is the first. */
const sketch_mesh_node_t *sketch_mesh_nodes(uint16_t *count);
/* NULL if there is no route. */
const sketch_mesh_node_t *sketch_mesh_find(uint32_t id);
bool sketch_mesh_broadcast(const char *text);
bool sketch_mesh_send(uint32_t to, const char *text);
bool sketch_mesh_measure_delay(uint32_t to);

#ifdef __cplusplus
}
#endif

#endif
