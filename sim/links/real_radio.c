#include "real_radio.h"

#include "radio_profile.h"

real_radio_t *real_radio_add(world_t *world, radio_t *radio) {
    return pairing_add(world, LINK_RADIO, &radio->counts);
}

void real_radio_note_send(real_radio_t *radio, const device_t *device, uint32_t clock_us,
                          uint32_t to_id, const void *data, uint16_t size) {
    const world_t *world = device->world;
    const device_t *addressee = to_id != 0 ? world_device_with_id(world, to_id) : NULL;
    int64_t time_us = pairing_time(radio, device, clock_us);
    if (size == 0) {
        TRACE(&world->trace, EVENT_LOST, .time_us = world->now_us, .device = device->index,
              .peer = addressee != NULL ? addressee->index : NO_DEVICE, .origin = device->index,
              .name = "its radio refused");
        return;
    }
    pairing_note_send(radio, &(report_t){device, addressee, time_us, data, size, 0},
                      to_id == 0 ? device_is_running : NULL);
}

void real_radio_note_receive(real_radio_t *radio, const device_t *device, uint32_t clock_us,
                             uint32_t from_id, const void *data, uint16_t size) {
    const device_t *sender = world_device_with_id(device->world, from_id);
    int64_t time_us = pairing_time(radio, device, clock_us);
    if (sender == NULL) {
        pairing_remark(radio, "%s received %u bytes from the id %u, which is not on the bench",
                       device->name, size, from_id);
    } else {
        pairing_note_receive(radio, &(report_t){device, sender, time_us, data, size, 0});
    }
}
