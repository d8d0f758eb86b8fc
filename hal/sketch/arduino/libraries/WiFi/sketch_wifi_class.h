/* The WiFi object of both chips. */
#ifndef SKETCH_WIFI_CLASS_H
#define SKETCH_WIFI_CLASS_H

#include "WiFiServer.h"
#include "WiFiUdp.h"
#include "sketch_wifi_events.h"

// clang-format off
#ifdef ESP32
#include "esp_wifi.h"
typedef wifi_mode_t WiFiMode_t;
#define WIFI_OFF WIFI_MODE_NULL
#define WIFI_STA WIFI_MODE_STA
#define WIFI_AP WIFI_MODE_AP
#define WIFI_AP_STA WIFI_MODE_APSTA
enum wl_status_t { WL_IDLE_STATUS, WL_NO_SSID_AVAIL, WL_SCAN_COMPLETED, WL_CONNECTED, WL_CONNECT_FAILED,
                   WL_CONNECTION_LOST, WL_DISCONNECTED, WL_NO_SHIELD = 255 };
enum wifi_power_t { WIFI_POWER_19_5dBm = 78, WIFI_POWER_19dBm = 76, WIFI_POWER_17dBm = 68,
                    WIFI_POWER_15dBm = 60, WIFI_POWER_13dBm = 52, WIFI_POWER_11dBm = 44,
                    WIFI_POWER_8_5dBm = 34, WIFI_POWER_7dBm = 28, WIFI_POWER_5dBm = 20, WIFI_POWER_2dBm = 8 };
#else
#include "user_interface.h"
typedef enum WiFiMode { WIFI_OFF, WIFI_STA, WIFI_AP, WIFI_AP_STA } WiFiMode_t;
enum wl_status_t { WL_IDLE_STATUS, WL_NO_SSID_AVAIL, WL_SCAN_COMPLETED, WL_CONNECTED, WL_CONNECT_FAILED,
                   WL_CONNECTION_LOST, WL_WRONG_PASSWORD, WL_DISCONNECTED, WL_NO_SHIELD = 255 };
enum WiFiSleepType_t { WIFI_NONE_SLEEP, WIFI_LIGHT_SLEEP, WIFI_MODEM_SLEEP };
enum wl_enc_type { ENC_TYPE_TKIP = 2, ENC_TYPE_CCMP = 4, ENC_TYPE_WEP = 5, ENC_TYPE_NONE = 7, ENC_TYPE_AUTO = 8 };
#endif
// clang-format on

#define WL_MAC_ADDR_LENGTH 6

// NOLINTBEGIN(readability-convert-member-functions-to-static): there is one radio
class WiFiClass {
  public:
    bool mode(WiFiMode_t mode) {
        sketch_wifi_set_mode(mode);
        return true;
    }
    WiFiMode_t getMode() {
        return (WiFiMode_t)sketch_wifi()->mode;
    }
    int32_t channel() {
        sketch_point();
        return sketch_wifi()->channel;
    }
    String macAddress() {
        return macText(sketch_wifi()->own.mac);
    }
    uint8_t *macAddress(uint8_t *mac) {
        return (uint8_t *)memcpy(mac, sketch_wifi()->own.mac, HAL_MAC_BYTES);
    }
    /* No network is kept over a reboot, so there is nothing to turn off. */
    void persistent(bool isOn) {
        if (isOn) {
            SKETCH_NOTE("WiFi keeps no settings over a reboot here");
        }
    }
    bool setSleep(bool isOn) {
        if (isOn) {
            SKETCH_NOTE("WiFi never sleeps here");
        }
        return true;
    }
    bool setHostname(const char *name);
    const char *getHostname() {
        return hostName.c_str();
    }
    void printDiag(Print &out);

    /* ---- As a station */

    wl_status_t begin();
    wl_status_t begin(const String &name, const String &password = "", int32_t channel = 0,
                      const uint8_t *bssid = nullptr, bool joins = true);
    bool config(const IPAddress &own, const IPAddress &gateway, const IPAddress &mask,
                const IPAddress &dns = IPAddress(), const IPAddress &secondDns = IPAddress());
    bool disconnect(bool turnsOff = false, bool forgets = false);
    bool reconnect() {
        sketch_wifi_rejoin();
        return true;
    }
    bool setAutoReconnect(bool isOn) {
        sketch_wifi()->stays_away = !isOn;
        return true;
    }
    bool setAutoConnect(bool isOn) {
        persistent(isOn);
        return true;
    }
    bool getAutoReconnect() {
        return !sketch_wifi()->stays_away;
    }
    wl_status_t status();
    bool isConnected() {
        return status() == WL_CONNECTED;
    }
    uint8_t waitForConnectResult(uint32_t timeoutMs = 60000);
    IPAddress localIP();
    IPAddress gatewayIP();
    IPAddress dnsIP(uint8_t /*number*/ = 0) {
        return gatewayIP();
    }
    IPAddress subnetMask() {
        return {255, 255, 255, 0};
    }
    IPAddress broadcastIP() {
        return IPAddress::ofHal(localIP().forHal() | UINT8_MAX);
    }
    String SSID() {
        return sketch_wifi()->name;
    }
    uint8_t *BSSID() {
        return sketch_wifi()->host.mac;
    }
    String BSSIDstr() {
        return macText(sketch_wifi()->host.mac);
    }
    int8_t RSSI() {
        return isConnected() ? sketch_wifi()->host.rssi : (int8_t)0;
    }
    int hostByName(const char *host, IPAddress &address);

    /* ---- As an access point */

    bool softAP(const String &name, const String &password = "", int channel = 1, int isHidden = 0,
                int mostGuests = 4);
    bool softAPConfig(const IPAddress &own, const IPAddress &gateway, const IPAddress &mask);
    bool softAPdisconnect(bool turnsOff = false);
    IPAddress softAPIP() {
        return IPAddress::ofHal(sketch_wifi()->own.hosted_address);
    }
    String softAPSSID() {
        return sketch_wifi()->own.name;
    }
    String softAPmacAddress() {
        return macAddress();
    }
    uint8_t *softAPmacAddress(uint8_t *mac) {
        return macAddress(mac);
    }
    uint8_t softAPgetStationNum() {
        return sketch_wifi_guests();
    }

    /* ---- What a scan has found */

    int16_t scanNetworks(bool isAsync = false, bool showsHidden = false);
    void scanDelete() {
        sketch_wifi_forget_scan();
    }
    String SSID(uint8_t number) {
        return sketch_wifi_found(number)->name;
    }
    int32_t RSSI(uint8_t number) {
        return sketch_wifi_found(number)->rssi;
    }
    int32_t channel(uint8_t number) {
        return sketch_wifi_found(number)->channel;
    }
    uint8_t *BSSID(uint8_t number) {
        return const_cast<uint8_t *>(sketch_wifi_found(number)->mac);
    }
    String BSSIDstr(uint8_t number) {
        return macText(BSSID(number));
    }

#ifdef ESP32
    wifi_auth_mode_t encryptionType(uint8_t number) {
        return sketch_wifi_found(number)->hosted_key != 0 ? WIFI_AUTH_WPA2_PSK : WIFI_AUTH_OPEN;
    }
    int setChannel(uint8_t channel, wifi_second_chan_t second = WIFI_SECOND_CHAN_NONE) {
        return esp_wifi_set_channel(channel, second);
    }
    bool setTxPower(wifi_power_t power) {
        return esp_wifi_set_max_tx_power((int8_t)power) == ESP_OK;
    }
    void onEvent(std::function<void(WiFiEvent_t)> callback, WiFiEvent_t event = ARDUINO_EVENT_MAX);
    void onEvent(const std::function<void(WiFiEvent_t, WiFiEventInfo_t)> &callback,
                 WiFiEvent_t event = ARDUINO_EVENT_MAX);
    struct {
        bool started() {
            return (sketch_wifi()->mode & SKETCH_WIFI_STATION) != 0;
        }
        bool begin() {
            sketch_wifi_set_mode(sketch_wifi()->mode | SKETCH_WIFI_STATION);
            return true;
        }
    } STA;
#else
    uint8_t encryptionType(uint8_t number) {
        return sketch_wifi_found(number)->hosted_key != 0 ? ENC_TYPE_CCMP : ENC_TYPE_NONE;
    }
    bool hostname(const String &name) {
        return setHostname(name.c_str());
    }
    String hostname() {
        return hostName;
    }
    bool setSleepMode(WiFiSleepType_t type) {
        return setSleep(type != WIFI_NONE_SLEEP);
    }
    void setOutputPower(float /*dBm*/) {
        SKETCH_NOTE("the radio's power has no effect; link.radio has a range");
    }
    void onEvent(std::function<void(WiFiEvent_t)> callback, WiFiEvent_t event = WIFI_EVENT_ANY);
    template <class Event> using Callback = std::function<void(const Event &)>;
    WiFiEventHandler onStationModeConnected(Callback<WiFiEventStationModeConnected> callback);
    WiFiEventHandler onStationModeDisconnected(Callback<WiFiEventStationModeDisconnected> callback);
    WiFiEventHandler onStationModeGotIP(Callback<WiFiEventStationModeGotIP> callback);
#endif

  private:
    static String macText(const uint8_t *mac) {
        char text[SKETCH_MAC_TEXT_BYTES];
        return sketch_wifi_mac_text(mac, text);
    }

    static String hostName;
};
// NOLINTEND(readability-convert-member-functions-to-static)

extern WiFiClass WiFi;

#endif
