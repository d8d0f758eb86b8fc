#include "nearby.h"

#include <math.h>

/* Devices are chained by square cells as wide as the range, and cells are hashed into buckets. */
struct nearby {
    const world_t *world;
    double cell_m; /* 0 while the chains are out of date */
    uint32_t bucket_count;
    uint32_t *first_in_bucket, *next_in_bucket;
    GPtrArray *found;
};

nearby_t *nearby_new(const world_t *world) {
    nearby_t *nearby = g_new0(nearby_t, 1);
    nearby->world = world;
    nearby->found = g_ptr_array_new();
    return nearby;
}

void nearby_free(nearby_t *nearby) {
    g_free(nearby->first_in_bucket);
    g_free(nearby->next_in_bucket);
    g_ptr_array_unref(nearby->found);
    g_free(nearby);
}

void nearby_forget(nearby_t *nearby) {
    nearby->cell_m = 0;
}

static uint32_t bucket_beside(const nearby_t *nearby, const device_t *device, int dx, int dy) {
    int64_t column = (int64_t)floor(device->place.x_m / nearby->cell_m) + dx;
    int64_t row = (int64_t)floor(device->place.y_m / nearby->cell_m) + dy;
    return (uint32_t)draw_between(draw(draw(0, (uint64_t)column), (uint64_t)row), 0,
                                  nearby->bucket_count - 1);
}

static void sort_into_cells(nearby_t *nearby, double cell_m) {
    uint32_t count = nearby->world->devices->len;
    nearby->cell_m = cell_m;
    nearby->bucket_count = count;
    nearby->first_in_bucket = g_renew(uint32_t, nearby->first_in_bucket, count);
    nearby->next_in_bucket = g_renew(uint32_t, nearby->next_in_bucket, count);
    for (uint32_t bucket = 0; bucket < count; bucket++) {
        nearby->first_in_bucket[bucket] = NO_DEVICE;
    }
    for (uint32_t index = count; index-- > 0;) {
        uint32_t bucket = bucket_beside(nearby, world_device(nearby->world, index), 0, 0);
        nearby->next_in_bucket[index] = nearby->first_in_bucket[bucket];
        nearby->first_in_bucket[bucket] = index;
    }
}

const GPtrArray *nearby_find(nearby_t *nearby, const device_t *centre, double range_m) {
    double cell_m = range_m + 2 * RANGE_SLACK_M;
    if (nearby->cell_m != cell_m) {
        sort_into_cells(nearby, cell_m);
    }
    enum {
        AROUND = 9
    };
    uint32_t heads[AROUND];
    for (int i = 0; i < AROUND; i++) {
        heads[i] = nearby->first_in_bucket[bucket_beside(nearby, centre, i % 3 - 1, i / 3 - 1)];
    }
    /* Each chain is in the world's order, so merging them keeps it. Two cells may share a chain. */
    g_ptr_array_set_size(nearby->found, 0);
    for (;;) {
        uint32_t lowest = NO_DEVICE;
        for (int i = 0; i < AROUND; i++) {
            lowest = MIN(lowest, heads[i]);
        }
        if (lowest == NO_DEVICE) {
            return nearby->found;
        }
        for (int i = 0; i < AROUND; i++) {
            heads[i] = heads[i] == lowest ? nearby->next_in_bucket[lowest] : heads[i];
        }
        device_t *device = world_device(nearby->world, lowest);
        if (device != centre && is_in_range(centre, device, range_m)) {
            g_ptr_array_add(nearby->found, device);
        }
    }
}
