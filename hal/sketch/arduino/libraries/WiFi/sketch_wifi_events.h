/* How each chip's WiFi tells of joining and leaving a network. */
#ifndef SKETCH_WIFI_EVENTS_H
#define SKETCH_WIFI_EVENTS_H

#include <IPAddress.h>
#include <functional>

// clang-format off
#ifdef ESP32
enum arduino_event_id_t { ARDUINO_EVENT_WIFI_STA_CONNECTED = 4, ARDUINO_EVENT_WIFI_STA_DISCONNECTED = 5,
                          ARDUINO_EVENT_WIFI_STA_GOT_IP = 7, ARDUINO_EVENT_MAX = 99 };
typedef arduino_event_id_t WiFiEvent_t;
struct WiFiEventInfo_t {};
typedef WiFiEventInfo_t arduino_event_info_t;
#else
enum WiFiEvent_t { WIFI_EVENT_STAMODE_CONNECTED = 0, WIFI_EVENT_STAMODE_DISCONNECTED = 1,
                   WIFI_EVENT_STAMODE_GOT_IP = 3, WIFI_EVENT_ANY = 99 };
struct WiFiEventStationModeConnected { String ssid; uint8_t channel; };
struct WiFiEventStationModeDisconnected { String ssid; };
struct WiFiEventStationModeGotIP { IPAddress ip, mask, gw; };
#endif
// clang-format on

/* On an ESP8266, a callback lasts only as long as a copy of the handler that it came with. */
class WiFiEventHandler {
  public:
    WiFiEventHandler(std::nullptr_t = nullptr) {
    }
    WiFiEventHandler(std::function<void(WiFiEvent_t)> callback, WiFiEvent_t event);
    WiFiEventHandler(const WiFiEventHandler &other) {
        *this = other;
    }
    WiFiEventHandler &operator=(const WiFiEventHandler &other);
    ~WiFiEventHandler() {
        *this = nullptr;
    }
    WiFiEventHandler &operator=(std::nullptr_t);
    void keepForEver() {
        listener = nullptr;
    }

  private:
    struct Listener;
    static void tell(WiFiEvent_t event);
    static void tellChange(bool isJoined);

    static Listener *first;
    Listener *listener = nullptr;
};

#endif
