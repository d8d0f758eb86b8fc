#include "nearby.h"

#include <math.h>

#define NO_BUCKET UINT32_MAX

/* Devices are chained by square cells as wide as the range, and cells are hashed into buckets. */
struct nearby {
    const world_t *world;
    double cell_m;         /* 0 while the chains are out of date */
    uint32_t bucket_count; /* and the most devices that fit */
    uint32_t *first_in_bucket;
    uint32_t *next_in_bucket, *bucket_of; /* by device */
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
    g_free(nearby->bucket_of);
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

/* Where the device is, or would be, in that chain. */
static uint32_t *place_in_chain(nearby_t *nearby, uint32_t bucket, uint32_t index) {
    uint32_t *place = &nearby->first_in_bucket[bucket];
    while (*place < index) {
        place = &nearby->next_in_bucket[*place];
    }
    return place;
}

static void file_device(nearby_t *nearby, const device_t *device) {
    uint32_t index = device->index;
    uint32_t bucket = bucket_beside(nearby, device, 0, 0);
    uint32_t old_bucket = nearby->bucket_of[index];
    if (bucket == old_bucket) {
        return;
    }
    if (old_bucket != NO_BUCKET) {
        *place_in_chain(nearby, old_bucket, index) = nearby->next_in_bucket[index];
    }
    uint32_t *place = place_in_chain(nearby, bucket, index);
    nearby->next_in_bucket[index] = *place;
    *place = index;
    nearby->bucket_of[index] = bucket;
}

static void sort_into_cells(nearby_t *nearby, double cell_m) {
    uint32_t count = nearby->world->devices->len;
    uint32_t room = count + count / 2 + 1;
    nearby->cell_m = cell_m;
    nearby->bucket_count = room;
    nearby->first_in_bucket = g_renew(uint32_t, nearby->first_in_bucket, room);
    nearby->next_in_bucket = g_renew(uint32_t, nearby->next_in_bucket, room);
    nearby->bucket_of = g_renew(uint32_t, nearby->bucket_of, room);
    for (uint32_t i = 0; i < room; i++) {
        nearby->first_in_bucket[i] = NO_DEVICE;
        nearby->bucket_of[i] = NO_BUCKET;
    }
    /* From the last, so that each goes to the front of its chain. */
    for (uint32_t index = count; index-- > 0;) {
        file_device(nearby, world_device(nearby->world, index));
    }
}

void nearby_follow(nearby_t *nearby, const device_t *device) {
    if (nearby->cell_m == 0 || device->index >= nearby->bucket_count) {
        nearby_forget(nearby);
    } else {
        file_device(nearby, device);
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
