/* Faults that strike at a time: partitions, reboots and stalls. */
#include "device.h"
#include "faults.h"

#include <stdlib.h>
#include <string.h>

/* Stands just before its fault in memory. */
typedef struct {
    alarm_t alarm;
    faults_t *faults;
    const fault_t *partition; /* the only one that this heal may end, or NULL */
} fuse_t;

static int compare_members(const void *a, const void *b) {
    uint32_t left = *(const uint32_t *)a;
    uint32_t right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

static bool leads_across(const fault_t *partition, uint32_t first_side, uint32_t second_side) {
    const uint32_t *rest = partition->members + partition->from_count;
    return bsearch(&first_side, partition->members, partition->from_count, sizeof *rest,
                   compare_members) != NULL &&
           bsearch(&second_side, rest, partition->member_count - partition->from_count,
                   sizeof *rest, compare_members) != NULL;
}

bool partition_separates(const fault_t *partition, uint32_t from, uint32_t to) {
    return leads_across(partition, from, to) ||
           (!partition->one_way && leads_across(partition, to, from));
}

static bool heals(const fault_t *heal, const fault_t *partition) {
    return heal->member_count == 0 ||
           (heal->member_count == partition->member_count &&
            heal->from_count == partition->from_count && heal->one_way == partition->one_way &&
            memcmp(heal->members, partition->members,
                   heal->member_count * sizeof heal->members[0]) == 0);
}

bool partitions_separate(const GPtrArray *partitions, uint32_t from, uint32_t to) {
    for (guint i = 0; i < partitions->len; i++) {
        if (partition_separates(partitions->pdata[i], from, to)) {
            return true;
        }
    }
    return false;
}

void partitions_heal(GPtrArray *partitions, const fault_t *heal) {
    for (guint i = partitions->len; i-- > 0;) {
        if (heals(heal, partitions->pdata[i])) {
            g_ptr_array_remove_index(partitions, i);
            if (heal->member_count > 0) {
                return;
            }
        }
    }
}

bool faults_separate(const faults_t *faults, uint32_t from, uint32_t to) {
    const GPtrArray *lists = faults->partitions_by_member;
    return from < lists->len && lists->pdata[from] != NULL &&
           partitions_separate(lists->pdata[from], from, to);
}

static void unfile_partition(void *ended) {
    const fault_t *partition = ended;
    const GPtrArray *lists = ((const fuse_t *)ended - 1)->faults->partitions_by_member;
    for (uint32_t i = 0; i < partition->member_count; i++) {
        g_ptr_array_remove(lists->pdata[partition->members[i]], ended);
    }
}

static void begin_partition(faults_t *faults, fault_t *partition) {
    g_ptr_array_set_free_func(faults->partitions, unfile_partition);
    g_ptr_array_add(faults->partitions, partition);
    for (uint32_t i = 0; i < partition->member_count; i++) {
        g_ptr_array_add(faults_list_of_device(faults->partitions_by_member, partition->members[i]),
                        partition);
    }
    faults->decides = true;
}

static void strike(alarm_t *alarm) {
    fuse_t *fuse = OWNER_OF(alarm, fuse_t, alarm);
    fault_t *fault = (fault_t *)(fuse + 1);
    world_t *world = fuse->faults->world;
    if (fuse->partition != NULL &&
        !g_ptr_array_find(fuse->faults->partitions, fuse->partition, NULL)) {
        return;
    }
    TRACE(&world->trace, EVENT_FAULT, .time_us = world->now_us, .device = fault->passage.from,
          .data = fault, .size = fault_size(fault));
    switch (fault->kind) {
    case FAULT_PARTITION:
        begin_partition(fuse->faults, fault);
        break;
    case FAULT_HEAL:
        if (fuse->partition != NULL) {
            g_ptr_array_remove(fuse->faults->partitions, (fault_t *)fuse->partition);
        } else {
            partitions_heal(fuse->faults->partitions, fault);
        }
        break;
    case FAULT_REBOOT:
        if (world_device(world, fault->passage.from)->power != POWER_OFF) {
            device_reboot(world_device(world, fault->passage.from));
        }
        break;
    case FAULT_OUTAGE:
        device_lose_wifi(world_device(world, fault->passage.from), fault->amount);
        break;
    default:
        device_stall(world_device(world, fault->passage.from), fault->amount);
    }
}

fault_t *faults_make(faults_t *faults, fault_kind_t kind, uint32_t member_count) {
    fuse_t *fuse = world_alloc(faults->world,
                               sizeof *fuse + sizeof(fault_t) + member_count * sizeof(uint32_t));
    *fuse = (fuse_t){.alarm.ring = strike, .faults = faults};
    fault_t *fault = (fault_t *)(fuse + 1);
    *fault = (fault_t){
        .kind = kind, .passage.from = NO_DEVICE, .injected = true, .member_count = member_count};
    return fault;
}

fault_t *faults_make_heal(faults_t *faults, const fault_t *partition) {
    fault_t *heal = faults_make(faults, FAULT_HEAL, partition->member_count);
    memcpy(heal, partition, fault_size(partition));
    heal->kind = FAULT_HEAL;
    heal->at_us = 0;
    ((fuse_t *)heal - 1)->partition = partition;
    return heal;
}

void faults_schedule(faults_t *faults, fault_t *fault) {
    world_t *world = faults->world;
    /* A list replays the fault before anything else of its instant, so it cannot come after. */
    bool instant_begun = world->begun_us == world->now_us;
    fault->at_us = MAX(fault->at_us, world->now_us + instant_begun);
    qsort(fault->members, fault->from_count, sizeof fault->members[0], compare_members);
    qsort(fault->members + fault->from_count, fault->member_count - fault->from_count,
          sizeof fault->members[0], compare_members);
    agenda_set(&world->agenda, &((fuse_t *)fault - 1)->alarm, fault->at_us, RANK_FAULT);
}

bool faults_cancel(fault_t *fault) {
    alarm_t *alarm = &((fuse_t *)fault - 1)->alarm;
    bool was_set = alarm_is_set(alarm);
    alarm_cancel(alarm);
    return was_set;
}
