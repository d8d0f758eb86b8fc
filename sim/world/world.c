#include "world.h"

#include "base/memory.h"
#include "device.h"
#include "faults.h"

enum {
    FIRST_BLOCK_SIZE = 8 * 1024,
    BLOCK_DOUBLINGS = 8,
    ALIGNMENT = 16,
};

world_t *world_new(uint64_t seed) {
    world_t *world = g_new0(world_t, 1);
    world->seed = seed;
    world->begun_us = UINT64_MAX;
    agenda_init(&world->agenda);
    world->devices = g_ptr_array_new_with_free_func((GDestroyNotify)device_release);
    world->devices_by_id = g_hash_table_new(g_int_hash, g_int_equal);
    world->strings = g_string_chunk_new(1024);
    world->blocks = g_ptr_array_new_with_free_func(g_aligned_free);
    world->faults = faults_new(world);
    return world;
}

void world_free(world_t *world) {
    for (link_t *link = world->links; link != NULL; link = link->next) {
        link->release(link);
    }
    faults_release(world->faults);
    g_ptr_array_unref(world->devices);
    g_hash_table_unref(world->devices_by_id);
    agenda_clear(&world->agenda);
    g_string_chunk_free(world->strings);
    g_ptr_array_unref(world->blocks);
    g_free(world);
}

G_GNUC_NO_INLINE void *world_alloc(world_t *world, size_t size) {
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size + CACHE_LINE_BYTES > world->block_left) {
        size_t usual = (size_t)FIRST_BLOCK_SIZE << MIN(world->blocks->len, BLOCK_DOUBLINGS);
        world->block_left = MAX(size + CACHE_LINE_BYTES, usual);
        world->block_next = memory_new_block(world->block_left);
        g_ptr_array_add(world->blocks, world->block_next);
    }
    /* So that a packet, or the busy start of anything larger, takes one line of the cache. */
    size_t skipped =
        size >= CACHE_LINE_BYTES ? -(uintptr_t)world->block_next % CACHE_LINE_BYTES : 0;
    void *memory = world->block_next + skipped;
    world->block_next += skipped + size;
    world->block_left -= skipped + size;
    return memory;
}

const char *world_intern(world_t *world, const char *text) {
    return g_string_chunk_insert_const(world->strings, text);
}

void world_add_link(world_t *world, link_t *link) {
    link->next = world->links;
    world->links = link;
}

void world_run(world_t *world, uint64_t until_us) {
    agenda_entry_t entry;
    world->until_us = until_us;
    world->interrupted = false;
    while (agenda_take(&world->agenda, until_us, NULL, &entry)) {
        world->now_us = entry.time_us;
        if (LIKELY(entry.ticket >> AGENDA_RANK_SHIFT == RANK_MODEL)) {
            world->begun_us = entry.time_us;
        }
        entry.alarm->ring(entry.alarm);
        if (UNLIKELY(world->interrupted)) {
            return;
        }
    }
    if (until_us > world->now_us) {
        world->now_us = until_us;
    }
}

alarm_t *world_take_turn(world_t *world, ring_t ring) {
    uint64_t time_us = 0;
    alarm_t *alarm = agenda_take_turn(&world->agenda, world->until_us, ring, &time_us);
    if (LIKELY(alarm != NULL)) {
        world->now_us = world->begun_us = time_us;
    }
    return alarm;
}

device_t *world_device_with_id(const world_t *world, uint32_t id) {
    return g_hash_table_lookup(world->devices_by_id, &id);
}
