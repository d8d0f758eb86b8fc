/* Which faces touch. It is worked out only when a tile next sends, so a cluster that is moved tile
 * by tile keeps its links. */
#include "tile_inside.h"

#define REACH_M (1.5 * TILE_PITCH_M)

void table_note_move(tile_t *tile) {
    if (!tile->has_moved) {
        tile->has_moved = true;
        g_ptr_array_add(tile->table->moved, tile);
    }
}

static void part_from(face_t *face) {
    if (face->opposite != NULL) {
        face_break(face->opposite, "moved apart", false);
        face_break(face, "moved apart", false);
        face->opposite->opposite = NULL;
        face->opposite = NULL;
    }
}

static void find_neighbours(tile_t *tile) {
    const device_t *device = tile->part.device;
    const GPtrArray *near = nearby_find(tile->table->nearby, device, REACH_M);
    face_t *touching[TILE_FACES] = {NULL};
    /* Of tiles that lie on top of each other, the first counts. */
    for (guint i = near->len; i-- > 0 && !tile->is_removed;) {
        const device_t *other = near->pdata[i];
        int face = other->tile != NULL && !other->tile->is_removed
                       ? face_towards(device->place, other->place)
                       : NO_FACE;
        if (face != NO_FACE) {
            touching[face] = &other->tile->faces[face_towards(other->place, device->place)];
        }
    }
    for (int i = 0; i < TILE_FACES; i++) {
        face_t *face = &tile->faces[i];
        if (face->opposite == touching[i]) {
            continue;
        }
        part_from(face);
        if (touching[i] != NULL) {
            part_from(touching[i]);
            face->opposite = touching[i];
            touching[i]->opposite = face;
        }
    }
    tile->has_moved = false;
}

void table_find_neighbours(table_t *table) {
    nearby_forget(table->nearby);
    for (guint i = 0; i < table->moved->len; i++) {
        find_neighbours(table->moved->pdata[i]);
    }
    g_ptr_array_set_size(table->moved, 0);
}

device_t *tile_neighbour(tile_t *tile, uint8_t face) {
    if (tile->table->moved->len > 0) {
        table_find_neighbours(tile->table);
    }
    const face_t *opposite = tile->faces[face].opposite;
    return opposite != NULL ? opposite->tile->part.device : NULL;
}

const device_t *tile_overlapped(tile_t *tile) {
    const device_t *device = tile->part.device;
    tile_neighbour(tile, 0);
    const GPtrArray *near = nearby_find(tile->table->nearby, device, REACH_M);
    for (guint i = 0; i < near->len; i++) {
        const device_t *other = near->pdata[i];
        if (other->tile != NULL && !other->tile->is_removed &&
            is_in_range(device, other, TILE_PITCH_M / 2)) {
            return other;
        }
    }
    return NULL;
}

void tile_set_removed(tile_t *tile, bool is_removed) {
    device_t *device = tile->part.device;
    if (is_removed) {
        device_power_off(device);
    }
    tile->is_removed = is_removed;
    table_note_move(tile);
    TRACE(&device->world->trace, EVENT_MARK, .time_us = device->world->now_us,
          .device = device->index, .name = world_intern(device->world, REMOVED_MARK),
          .value = is_removed);
}

bool tile_is_removed(const tile_t *tile) {
    return tile->is_removed;
}

static void follow_move(link_t *link, device_t *device) {
    (void)link;
    if (device->tile != NULL) {
        table_note_move(device->tile);
    }
}

static void release(link_t *link) {
    table_t *table = (table_t *)link;
    nearby_free(table->nearby);
    g_ptr_array_unref(table->moved);
}

carrier_t *table_of(world_t *world) {
    if (world->carriers[LINK_FACES] == NULL) {
        table_t *table = carrier_add(world, LINK_FACES, sizeof *table,
                                     (link_t){.device_moved = follow_move, .release = release});
        table->nearby = nearby_new(world);
        table->moved = g_ptr_array_new();
    }
    return (carrier_t *)world->carriers[LINK_FACES];
}
