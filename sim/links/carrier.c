#include "carrier.h"

#include "radio_profile.h"

static void ignore_device(link_t *link, device_t *device) {
    (void)link;
    (void)device;
}

static void release_nothing(link_t *link) {
    (void)link;
}

void *carrier_add(world_t *world, link_id_t id, size_t size, link_t hooks) {
    carrier_t *carrier = world_alloc(world, size);
    *carrier =
        (carrier_t){.link = {hooks.device_added != NULL ? hooks.device_added : ignore_device,
                             hooks.device_moved != NULL ? hooks.device_moved : ignore_device,
                             hooks.device_switched != NULL ? hooks.device_switched : ignore_device,
                             hooks.release != NULL ? hooks.release : release_nothing, NULL},
                    .world = world,
                    .id = id};
    world_add_link(world, &carrier->link);
    world->carriers[id] = &carrier->link;
    carrier_set_loss(carrier, 0);
    return carrier;
}

void carrier_set_loss(carrier_t *carrier, double loss) {
    carrier->loss = chance_of(loss);
    TRACE(&carrier->world->trace, EVENT_LOSS, .time_us = carrier->world->now_us,
          .device = NO_DEVICE, .link = (uint8_t)carrier->id, .data = &loss, .size = sizeof loss);
}

uint32_t carrier_next_number(const device_t *sender) {
    return ++sender->radio->packets_sent;
}

uint64_t carrier_draw(const carrier_t *carrier, const parcel_t *parcel, uint16_t attempt) {
    uint64_t key = draw_key(carrier->world->seed, DRAW_LINK, parcel->from);
    return draw(draw(key, parcel->number), (uint64_t)attempt << 32 | parcel->to);
}

const char *carrier_absence(const device_t *receiver) {
    if (device_is_running(receiver)) {
        return NULL;
    }
    return receiver->power == POWER_CRASHED ? "receiver crashed" : "receiver off";
}

const char *carrier_try(carrier_t *carrier, const parcel_t *parcel, uint16_t attempt,
                        uint64_t time_us, fate_t *fate) {
    faults_t *faults = carrier->world->faults;
    if (faults_separate(faults, parcel->from, parcel->to)) {
        return "partition";
    }
    if (carrier->loss != 0 && draw_happens(carrier_draw(carrier, parcel, attempt), carrier->loss)) {
        fate_add(fate, FAULT_DROP, 0);
    }
    const transit_t transit = {.passage = {parcel->from, parcel->to, parcel->number, attempt,
                                           .link = (uint8_t)carrier->id},
                               .time_us = time_us,
                               .bytes = parcel->bytes,
                               .size = (uint16_t)parcel->size};
    faults_decide(faults, &transit, fate);
    if (!fate_has(fate, FAULT_DROP)) {
        return NULL;
    }
    return (fate->injected & 1U << FAULT_DROP) != 0 ? "injected drop" : "loss";
}

#define TRACE_PARCEL(kind, ...)                                                                    \
    TRACE(&carrier->world->trace, (kind), .time_us = time_us, .origin = parcel->from,              \
          .number = parcel->number, .code = parcel->code, .data = parcel->bytes,                   \
          .size = parcel->size, .link = (uint8_t)carrier->id, __VA_ARGS__)

void carrier_note_send(carrier_t *carrier, const parcel_t *parcel, uint64_t time_us) {
    carrier->counts.sent++;
    TRACE_PARCEL(EVENT_SEND, .device = parcel->from, .peer = parcel->to);
}

void carrier_note_flight(const carrier_t *carrier, const parcel_t *parcel, uint64_t time_us,
                         uint64_t arrival_us) {
    TRACE_PARCEL(EVENT_FLIGHT, .device = parcel->from, .peer = parcel->to,
                 .value = (int64_t)arrival_us);
}

void carrier_note_receive(carrier_t *carrier, const parcel_t *parcel, uint64_t time_us) {
    carrier->counts.received++;
    TRACE_PARCEL(EVENT_RECEIVE, .device = parcel->to, .peer = parcel->from);
}

void carrier_note_loss(carrier_t *carrier, const parcel_t *parcel, uint64_t time_us,
                       const char *reason) {
    carrier->counts.lost++;
    TRACE_PARCEL(EVENT_LOST, .device = parcel->from, .peer = parcel->to, .name = reason);
}
