#include "sketch_wifi.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define USUAL_HOSTED_ADDRESS UINT32_C(0xC0A80401) /* 192.168.4.1 */
#define SHORTEST_PASSWORD 8U
#define MOST_FOUND 64U
/* Estimates. */
#define LEAST_JOIN_US 1000000U
#define JOIN_SPREAD_US 2000000U
#define WATCH_US 250000U
#define SCAN_MS 2200U

static sketch_wifi_t wifi;
static hal_station_t *found;
static uint8_t found_count;

static void watch(void);
static sketch_service_t watcher = {.run = watch, .context = SKETCH_IN_RADIO};

sketch_wifi_t *sketch_wifi(void) {
    if (wifi.own.id == 0) {
        hal_station_t known = {.id = hal_device_id()};
        hal_wifi_find(HAL_FIND_ID, &known);
        wifi.own.id = known.id;
        memcpy(wifi.own.mac, known.mac, sizeof known.mac);
        /* Those that look for its access point must not take the router for it meanwhile. */
        memcpy(wifi.own.name, known.name, sizeof known.name);
        wifi.channel = 1;
        wifi.hosted_address = USUAL_HOSTED_ADDRESS;
    }
    return &wifi;
}

void sketch_wifi_apply(void) {
    hal_station_t *own = &sketch_wifi()->own;
    bool is_joined = wifi.state == SKETCH_WIFI_JOINED;
    own->channel = wifi.mode != 0 && !wifi.is_stopped ? wifi.channel : 0;
    own->hosted_address =
        (wifi.mode & SKETCH_WIFI_HOST) != 0 && own->hosted_address != 0 ? wifi.hosted_address : 0;
    own->address = is_joined ? wifi.fixed_address : own->hosted_address;
    own->is_online = is_joined || own->hosted_address != 0;
    own->host_id = is_joined ? wifi.host.id : 0;
    wifi.profile = hal_wifi_set(own);
}

void sketch_wifi_set_mode(uint8_t mode) {
    sketch_point();
    if ((mode & SKETCH_WIFI_STATION) == 0) {
        sketch_wifi_leave();
    }
    wifi.mode = mode & (SKETCH_WIFI_STATION | SKETCH_WIFI_HOST);
    wifi.is_stopped = false;
    sketch_wifi_apply();
}

bool sketch_wifi_set_channel(uint8_t channel) {
    sketch_point();
    if (channel < 1 || channel > SKETCH_WIFI_LAST_CHANNEL) {
        return false;
    }
    if (wifi.state != SKETCH_WIFI_JOINED) {
        sketch_wifi()->channel = channel;
        sketch_wifi_apply();
    }
    return wifi.channel == channel;
}

bool sketch_wifi_set_mac(const uint8_t *mac) {
    if (mac == NULL || (mac[0] & 1) != 0) {
        return false;
    }
    memcpy(sketch_wifi()->own.mac, mac, HAL_MAC_BYTES);
    sketch_wifi_apply();
    return true;
}

const char *sketch_wifi_mac_text(const uint8_t *mac, char text[SKETCH_MAC_TEXT_BYTES]) {
    (void)snprintf(text, SKETCH_MAC_TEXT_BYTES, "%02X:%02X:%02X:%02X:%02X:%02X", mac[0], mac[1],
                   mac[2], mac[3], mac[4], mac[5]);
    return text;
}

uint32_t sketch_wifi_key(const char *text) {
    uint32_t key = 0;
    for (; text != NULL && *text != '\0'; text++) {
        key = (key + (uint8_t)*text) * UINT32_C(16777619) ^ key >> 15;
    }
    return key;
}

/* ---- Joining */

static bool is_hosting(const hal_station_t *station) {
    return station->hosted_address != 0 && station->rssi != 0;
}

/* Of several with the name, the strongest. */
static sketch_wifi_state_t find_network(hal_station_t *host) {
    bool is_a_device = false;
    *host = (hal_station_t){0};
    for (hal_station_t other = {0}; wifi.name[0] != '\0' && hal_wifi_find(HAL_FIND_NEXT, &other);) {
        if (other.id != wifi.own.id && strcmp(other.name, wifi.name) == 0) {
            is_a_device = true;
            *host =
                is_hosting(&other) && (host->id == 0 || other.rssi > host->rssi) ? other : *host;
        }
    }
    if (!hal_wifi_is_up() || wifi.is_stopped || (is_a_device && host->id == 0)) {
        return SKETCH_WIFI_NO_NETWORK;
    }
    if (!is_a_device) {
        hal_wifi_find(HAL_FIND_ROUTER, host);
    }
    return host->hosted_key == 0 || host->hosted_key == wifi.key ? SKETCH_WIFI_JOINED
                                                                 : SKETCH_WIFI_WRONG_KEY;
}

static void change_state(sketch_wifi_state_t state) {
    bool was_joined = wifi.state == SKETCH_WIFI_JOINED;
    wifi.state = state;
    if (state == SKETCH_WIFI_WRONG_KEY) {
        SKETCH_NOTE("the access point has another password");
    }
    if (was_joined || state == SKETCH_WIFI_JOINED) {
        wifi.channel = state == SKETCH_WIFI_JOINED ? wifi.host.channel : wifi.channel;
        sketch_wifi_apply();
    }
}

static void watch(void) {
    static bool was_told_joined;
    if (wifi.state != SKETCH_WIFI_IDLE) {
        sketch_wifi_state_t state = find_network(&wifi.host);
        bool is_lost = wifi.state == SKETCH_WIFI_JOINED && state != SKETCH_WIFI_JOINED;
        change_state(!is_lost ? state : wifi.stays_away ? SKETCH_WIFI_IDLE : SKETCH_WIFI_JOINING);
        sketch_serve_after(&watcher, WATCH_US);
    }
    if (was_told_joined != (wifi.state == SKETCH_WIFI_JOINED)) {
        was_told_joined = !was_told_joined;
        if (wifi.on_change != NULL) {
            wifi.on_change(was_told_joined);
        }
    }
}

void sketch_wifi_rejoin(void) {
    sketch_wifi_set_mode(wifi.mode | SKETCH_WIFI_STATION);
    change_state(SKETCH_WIFI_JOINING);
    sketch_serve_after(&watcher, LEAST_JOIN_US + hal_random() % JOIN_SPREAD_US);
}

void sketch_wifi_join(const char *name, const char *password) {
    (void)snprintf(wifi.name, sizeof wifi.name, "%s", name != NULL ? name : "");
    wifi.key = sketch_wifi_key(password);
    sketch_wifi_rejoin();
}

void sketch_wifi_leave(void) {
    if (wifi.state != SKETCH_WIFI_IDLE) {
        change_state(SKETCH_WIFI_IDLE);
        sketch_serve_after(&watcher, 0);
    }
}

sketch_wifi_state_t sketch_wifi_state(void) {
    sketch_point();
    return wifi.state == SKETCH_WIFI_JOINED && !hal_wifi_is_up() ? SKETCH_WIFI_JOINING : wifi.state;
}

/* ---- Hosting */

bool sketch_wifi_host(const char *name, const char *password, uint8_t channel) {
    hal_station_t *own = &sketch_wifi()->own;
    size_t password_size = password != NULL ? strlen(password) : 0;
    if (name == NULL || *name == '\0' || strlen(name) >= sizeof wifi.name ||
        (password_size > 0 && password_size < SHORTEST_PASSWORD)) {
        SKETCH_NOTE(
            "an access point needs a name of 1 to 32 bytes, and no password or one of 8 or more");
        return false;
    }
    (void)snprintf(own->name, sizeof own->name, "%s", name);
    own->hosted_key = sketch_wifi_key(password);
    sketch_wifi_set_channel(channel);
    own->hosted_address = wifi.hosted_address;
    wifi.mode |= SKETCH_WIFI_HOST;
    sketch_wifi_set_mode(wifi.mode);
    return true;
}

uint8_t sketch_wifi_guests(void) {
    uint8_t count = 0;
    sketch_point();
    for (hal_station_t other = {0}; hal_wifi_find(HAL_FIND_NEXT, &other);) {
        count += other.host_id == sketch_wifi()->own.id && other.rssi != 0 && count < UINT8_MAX;
    }
    return count;
}

bool sketch_wifi_is_online(void) {
    return (wifi.state == SKETCH_WIFI_JOINED || wifi.own.hosted_address != 0) && hal_wifi_is_up();
}

uint32_t sketch_wifi_resolve(const char *host) {
    hal_station_t station = {0};
    (void)snprintf(station.name, sizeof station.name, "%s", host);
    return sketch_wifi_is_online() && hal_wifi_find(HAL_FIND_NAME, &station) ? station.address : 0;
}

/* ---- Scanning */

static void add_found(const hal_station_t *station) {
    hal_station_t *more = realloc(found, (found_count + 1U) * sizeof *found);
    if (more != NULL) {
        found = more;
        found[found_count++] = *station;
    }
}

uint8_t sketch_wifi_scan(void) {
    hal_station_t station = {0};
    sketch_wifi_set_mode(wifi.mode | SKETCH_WIFI_STATION);
    sketch_wait(SCAN_MS, 0);
    sketch_wifi_forget_scan();
    hal_wifi_find(HAL_FIND_ROUTER, &station);
    (void)snprintf(station.name, sizeof station.name, "%s",
                   wifi.state == SKETCH_WIFI_JOINED && wifi.host.id == 0 ? wifi.name : "hexbench");
    add_found(&station);
    while (found_count < MOST_FOUND && hal_wifi_find(HAL_FIND_NEXT, &station)) {
        if (station.id != wifi.own.id && is_hosting(&station)) {
            add_found(&station);
        }
    }
    return found_count;
}

const hal_station_t *sketch_wifi_found(uint8_t number) {
    static const hal_station_t NONE;
    return number < found_count ? &found[number] : &NONE;
}

void sketch_wifi_forget_scan(void) {
    free(found);
    found = NULL;
    found_count = 0;
}
