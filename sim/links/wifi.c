#include "wifi.h"

#include "radio_profile.h"
#include "tcp.h"

enum {
    ROUTER_RSSI = -55,
    /* A rough scale: it falls evenly from here to the end of the range. */
    NEAREST_RSSI = -40,
    RSSI_STEPS = 50,
};

G_STATIC_ASSERT(HAL_PROFILE_ESPNOW == RADIO_ESPNOW && HAL_PROFILE_MESH == RADIO_MESH);

static void mac_of(const device_t *device, uint8_t *mac) {
    uint32_t id = GUINT32_TO_BE(device->id);
    if (device->radio->wifi != NULL) {
        memcpy(mac, device->radio->wifi->own.mac, HAL_MAC_BYTES);
    } else {
        mac[0] = 2;
        mac[1] = 0;
        memcpy(mac + 2, &id, sizeof id);
    }
}

wifi_t *wifi_add(device_t *device, const uint8_t *mac) {
    wifi_t *wifi = world_alloc(device->world, sizeof *wifi);
    mac_of(device, wifi->factory_mac);
    if (mac != NULL) {
        memcpy(wifi->factory_mac, mac, HAL_MAC_BYTES);
    }
    wifi_lose_power(wifi);
    device->radio->radio->has_channels = true;
    return device->radio->wifi = wifi;
}

wifi_t *wifi_of(device_t *device) {
    return device->radio->wifi != NULL ? device->radio->wifi : wifi_add(device, NULL);
}

void wifi_lose_power(wifi_t *wifi) {
    wifi->own.channel = 0;
    wifi->own.mesh_key = 0;
    wifi->own.is_online = false;
    memcpy(wifi->own.mac, wifi->factory_mac, HAL_MAC_BYTES);
    if (wifi->ports != NULL) {
        udp_close_all(wifi->ports);
    }
}

const char *wifi_obstacle(const wifi_t *from, const wifi_t *to) {
    if (from->own.channel != to->own.channel) {
        return "other channel";
    }
    return from->own.mesh_key != to->own.mesh_key ? "other mesh" : NULL;
}

device_t *wifi_device_with_mac(const world_t *world, const uint8_t *mac) {
    for (guint i = 0; i < world->devices->len; i++) {
        uint8_t other[HAL_MAC_BYTES];
        mac_of(world_device(world, i), other);
        if (memcmp(mac, other, sizeof other) == 0) {
            return world_device(world, i);
        }
    }
    return NULL;
}

uint32_t wifi_own_address(const device_t *device) {
    return device->radio->wifi != NULL ? device->radio->wifi->own.address : 0;
}

/* Most access points are 192.168.4.1, so the one that the asker has joined comes first. */
device_t *wifi_claimant(const device_t *asker, uint32_t address) {
    const world_t *world = asker->world;
    uint32_t host_id = asker->radio->wifi != NULL ? asker->radio->wifi->own.host_id : 0;
    device_t *found = NULL;
    for (guint i = 0; asker->radio->radio->has_channels && i < world->devices->len; i++) {
        device_t *device = world_device(world, i);
        const wifi_t *wifi = device->radio->wifi;
        if (wifi != NULL && address != 0 && (found == NULL || device->id == host_id) &&
            (wifi->own.address == address || wifi->own.hosted_address == address)) {
            found = device;
        }
    }
    return found;
}

uint8_t wifi_set(device_t *device, const hal_station_t *own) {
    radio_t *radio = device->radio->radio;
    wifi_t *wifi = wifi_of(device);
    wifi->own = *own;
    wifi->own.name[sizeof own->name - 1] = '\0';
    if ((own->profile == HAL_PROFILE_ESPNOW || own->profile == HAL_PROFILE_MESH) &&
        !radio->chosen.profile && radio->counts.sent == 0) {
        radio_settings_t settings = radio_settings_with(radio, (radio_profile_id_t)own->profile);
        radio->chosen.profile = true;
        radio_configure(radio, &settings);
    }
    radio_follow_switch(device->radio);
    return (uint8_t)radio->settings.profile;
}

static int8_t rssi_of(const device_t *from, const device_t *to) {
    double range_m = from->radio->radio->settings.range_m;
    if (!from->radio->listening || !is_in_range(from, to, range_m) ||
        faults_separate(from->world->faults, from->index, to->index)) {
        return 0;
    }
    int steps = 0;
    while (steps < RSSI_STEPS && !is_in_range(from, to, range_m * steps / RSSI_STEPS)) {
        steps++;
    }
    return (int8_t)(NEAREST_RSSI - steps);
}

static device_t *next_device(const world_t *world, uint32_t after_id) {
    const device_t *after = world_device_with_id(world, after_id);
    uint32_t index = after != NULL ? after->index + 1 : 0;
    return index < world->devices->len ? world_device(world, index) : NULL;
}

static device_t *find(device_t *asker, uint8_t by, hal_station_t *wanted) {
    switch (by) {
    case HAL_FIND_ID:
        return world_device_with_id(asker->world, wanted->id);
    case HAL_FIND_MAC:
        return wifi_device_with_mac(asker->world, wanted->mac);
    case HAL_FIND_NEXT:
        return next_device(asker->world, wanted->id);
    case HAL_FIND_NAME:
        wanted->name[sizeof wanted->name - 1] = '\0';
        return tcp_find_host(asker, wanted->name);
    default:
        return NULL;
    }
}

bool wifi_find(device_t *asker, uint8_t by, hal_station_t *station) {
    if (by == HAL_FIND_ROUTER) {
        *station = (hal_station_t){
            .mac = {2}, .channel = tcp_settings(asker->world)->channel, .rssi = ROUTER_RSSI};
        return true;
    }
    const device_t *device = find(asker, by, station);
    if (device == NULL) {
        return false;
    }
    *station = device->radio->wifi != NULL ? device->radio->wifi->own : (hal_station_t){0};
    station->id = device->id;
    station->address = tcp_address_of(device);
    station->mesh_time_us =
        (uint32_t)(device_clock_at_us(device, asker->now_us) + station->mesh_offset_us);
    station->rssi = rssi_of(device, asker);
    mac_of(device, station->mac);
    return true;
}
