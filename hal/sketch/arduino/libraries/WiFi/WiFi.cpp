#define SKETCH_WITHOUT_STD
#include "sketch_wifi_class.h"

// NOLINTBEGIN(readability-convert-member-functions-to-static,cert-err58-cpp): there is one radio
WiFiClass WiFi;
String WiFiClass::hostName;

bool WiFiClass::setHostname(const char *name) {
    SKETCH_NOTE("others do not find a device by the host name that it sets; give it an `address`");
    hostName = name;
    return true;
}

void WiFiClass::printDiag(Print &out) {
    static const char *const MODES[] = {"NULL", "STA", "AP", "STA+AP"};
    out.printf("Mode: %s\r\nChannel: %d\r\nSSID: %s\r\n", MODES[getMode()], channel(),
               sketch_wifi()->name);
}

wl_status_t WiFiClass::begin() {
    sketch_wifi_rejoin();
    return status();
}

/* The channel and the address only make a join quicker. */
wl_status_t WiFiClass::begin(const String &name, const String &password, int32_t /*channel*/,
                             const uint8_t * /*bssid*/, bool joins) {
    sketch_wifi_join(name.c_str(), password.c_str());
    if (!joins) {
        sketch_wifi_leave();
    }
    return status();
}

/* All devices are on one subnet. */
bool WiFiClass::config(const IPAddress &own, const IPAddress & /*gateway*/,
                       const IPAddress & /*mask*/, const IPAddress & /*dns*/,
                       const IPAddress & /*secondDns*/) {
    sketch_wifi()->fixed_address = own.forHal();
    sketch_wifi_apply();
    return true;
}

bool WiFiClass::disconnect(bool turnsOff, bool forgets) {
    sketch_wifi_leave();
    if (turnsOff) {
        sketch_wifi_set_mode(sketch_wifi()->mode & SKETCH_WIFI_HOST);
    }
    if (forgets) {
        sketch_wifi()->name[0] = '\0';
    }
    return true;
}

wl_status_t WiFiClass::status() {
    switch (sketch_wifi_state()) {
    case SKETCH_WIFI_JOINED:
        return WL_CONNECTED;
    case SKETCH_WIFI_NO_NETWORK:
        return WL_NO_SSID_AVAIL;
    case SKETCH_WIFI_WRONG_KEY:
#ifdef ESP8266
        return WL_WRONG_PASSWORD;
#else
        return WL_CONNECT_FAILED;
#endif
    default:
        return WL_DISCONNECTED;
    }
}

uint8_t WiFiClass::waitForConnectResult(uint32_t timeoutMs) {
    uint32_t startMs = millis();
    while (sketch_wifi_state() == SKETCH_WIFI_JOINING && millis() - startMs < timeoutMs) {
        delay(100);
    }
    return status();
}

IPAddress WiFiClass::localIP() {
    hal_station_t own = sketch_wifi()->own;
    return IPAddress::ofHal(isConnected() && hal_wifi_find(HAL_FIND_ID, &own) ? own.address : 0);
}

IPAddress WiFiClass::gatewayIP() {
    uint32_t hosted = sketch_wifi()->host.hosted_address;
    uint32_t router = (localIP().forHal() | UINT8_MAX) - 1;
    return isConnected() ? IPAddress::ofHal(hosted != 0 ? hosted : router) : IPAddress();
}

int WiFiClass::hostByName(const char *host, IPAddress &address) {
    if (!address.fromString(host)) {
        address = IPAddress::ofHal(sketch_wifi_resolve(host));
    }
    return address.isSet() ? 1 : 0;
}

bool WiFiClass::softAP(const String &name, const String &password, int channel, int isHidden,
                       int mostGuests) {
    if (isHidden != 0 || mostGuests != 4) {
        SKETCH_NOTE("an access point is never hidden here, and takes any number of stations");
    }
    return sketch_wifi_host(name.c_str(), password.c_str(), (uint8_t)channel);
}

bool WiFiClass::softAPConfig(const IPAddress &own, const IPAddress & /*gateway*/,
                             const IPAddress & /*mask*/) {
    if (own.isSet()) {
        sketch_wifi()->hosted_address = own.forHal();
        sketch_wifi_apply();
    }
    return own.isSet();
}

bool WiFiClass::softAPdisconnect(bool turnsOff) {
    sketch_wifi()->own.hosted_address = 0;
    sketch_wifi_set_mode(sketch_wifi()->mode & (turnsOff ? SKETCH_WIFI_STATION : UINT8_MAX));
    return true;
}

int16_t WiFiClass::scanNetworks(bool isAsync, bool /*showsHidden*/) {
    if (isAsync) {
        SKETCH_FAIL("hexbench lacks WiFi.scanNetworks(true), the scan that does not block");
    }
    return sketch_wifi_scan();
}

/* ---- Events */

#ifdef ESP32
static const WiFiEvent_t CONNECTED = ARDUINO_EVENT_WIFI_STA_CONNECTED;
static const WiFiEvent_t GOT_IP = ARDUINO_EVENT_WIFI_STA_GOT_IP;
static const WiFiEvent_t DISCONNECTED = ARDUINO_EVENT_WIFI_STA_DISCONNECTED;
static const WiFiEvent_t ANY = ARDUINO_EVENT_MAX;
#else
static const WiFiEvent_t CONNECTED = WIFI_EVENT_STAMODE_CONNECTED;
static const WiFiEvent_t GOT_IP = WIFI_EVENT_STAMODE_GOT_IP;
static const WiFiEvent_t DISCONNECTED = WIFI_EVENT_STAMODE_DISCONNECTED;
static const WiFiEvent_t ANY = WIFI_EVENT_ANY;
#endif

struct WiFiEventHandler::Listener {
    std::function<void(WiFiEvent_t)> callback;
    WiFiEvent_t event;
    unsigned handlers;
    Listener *next;
};

WiFiEventHandler::Listener *WiFiEventHandler::first;

WiFiEventHandler::WiFiEventHandler(std::function<void(WiFiEvent_t)> callback, WiFiEvent_t event)
    : listener(new Listener{std::move(callback), event, 1, nullptr}) {
    Listener **end = &first;
    while (*end != nullptr) {
        end = &(*end)->next;
    }
    *end = listener;
    sketch_wifi()->on_change = tellChange;
}

WiFiEventHandler &WiFiEventHandler::operator=(const WiFiEventHandler &other) {
    if (this != &other) {
        *this = nullptr;
        listener = other.listener;
        if (listener != nullptr) {
            listener->handlers++;
        }
    }
    return *this;
}

WiFiEventHandler &WiFiEventHandler::operator=(std::nullptr_t) {
    if (listener != nullptr) {
        listener->handlers--;
    }
    listener = nullptr;
    return *this;
}

/* Those that are let go of are freed here, where none of them is running. */
void WiFiEventHandler::tell(WiFiEvent_t event) {
    for (Listener **place = &first; *place != nullptr;) {
        Listener *one = *place;
        if (one->handlers == 0) {
            *place = one->next;
            delete one;
            continue;
        }
        if (one->event == event || one->event == ANY) {
            one->callback(event);
        }
        place = &one->next;
    }
}

void WiFiEventHandler::tellChange(bool isJoined) {
    tell(isJoined ? CONNECTED : DISCONNECTED);
    if (isJoined) {
        tell(GOT_IP);
    }
}

void WiFiClass::onEvent(std::function<void(WiFiEvent_t)> callback, WiFiEvent_t event) {
    WiFiEventHandler(std::move(callback), event).keepForEver();
}

#ifdef ESP32
void WiFiClass::onEvent(const std::function<void(WiFiEvent_t, WiFiEventInfo_t)> &callback,
                        WiFiEvent_t event) {
    onEvent([callback](WiFiEvent_t happened) { callback(happened, {}); }, event);
}
#else
WiFiEventHandler
WiFiClass::onStationModeConnected(Callback<WiFiEventStationModeConnected> callback) {
    return {[callback](WiFiEvent_t) {
                callback({WiFi.SSID(), sketch_wifi()->channel});
            },
            CONNECTED};
}

WiFiEventHandler
WiFiClass::onStationModeDisconnected(Callback<WiFiEventStationModeDisconnected> callback) {
    return {[callback](WiFiEvent_t) { callback({WiFi.SSID()}); }, DISCONNECTED};
}

WiFiEventHandler WiFiClass::onStationModeGotIP(Callback<WiFiEventStationModeGotIP> callback) {
    return {[callback](WiFiEvent_t) {
                callback({WiFi.localIP(), WiFi.subnetMask(), WiFi.gatewayIP()});
            },
            GOT_IP};
}
#endif
// NOLINTEND(readability-convert-member-functions-to-static,cert-err58-cpp)
