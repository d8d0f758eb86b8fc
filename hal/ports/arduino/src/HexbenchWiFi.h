/* TCP over WiFi, on an ESP32 or an ESP8266. Not through WiFiClient, whose connect() and write()
 * block for seconds. */
#ifndef HEXBENCH_WIFI_H
#define HEXBENCH_WIFI_H

#if defined(ESP32)
#include <WiFi.h>
#include <lwip/priv/tcpip_priv.h>
#elif defined(ESP8266)
#include <ESP8266WiFi.h>
#else
#error "WiFi needs an ESP32 or an ESP8266"
#endif

#include "Hexbench.h"
#include "wifi/sockets.h"

#if defined(HEXBENCH_WIFI_NAME) && !defined(HEXBENCH_WIFI_PASSWORD)
#define HEXBENCH_WIFI_PASSWORD NULL
#endif

// NOLINTBEGIN(misc-definitions-in-headers): a sketch chooses its drivers by including them
namespace hexbench_wifi {

/* On first use, so that a board on the bench joins no network. */
static void start(void) {
    static bool has_started;
    if (has_started) {
        return;
    }
    has_started = true;
    WiFi.mode(WIFI_STA);
    WiFi.setAutoReconnect(true);
#ifdef HEXBENCH_WIFI_NAME
    WiFi.begin(HEXBENCH_WIFI_NAME, HEXBENCH_WIFI_PASSWORD);
#else
    WiFi.begin();
#endif
}

#ifdef ESP32
/* lwIP has a task of its own there. */
template <typename Work> static uint32_t in_lwip(Work work) {
    struct Call {
        tcpip_api_call_data head;
        Work *work;
        uint32_t result;
    } call = {{}, &work, 0};
    start();
    tcpip_api_call(
        [](tcpip_api_call_data *head) -> err_t {
            Call *own = reinterpret_cast<Call *>(head);
            own->result = (*own->work)();
            return ERR_OK;
        },
        &call.head);
    return call.result;
}
#else
/* lwIP runs only while the sketch yields. */
template <typename Work> static uint32_t in_lwip(Work work) {
    start();
    return work();
}
#endif

} // namespace hexbench_wifi

bool board_wifi_is_up(void) {
    hexbench_wifi::start();
    return WiFi.status() == WL_CONNECTED;
}

uint8_t board_tcp_open(const char *host, uint16_t port) {
    return board_wifi_is_up() ? hexbench_wifi::in_lwip([=] { return sockets_open(host, port); })
                              : 0;
}

bool board_tcp_listen(uint16_t port) {
    return hexbench_wifi::in_lwip([=] { return sockets_listen(port); }) != 0;
}

uint8_t board_tcp_accept(uint16_t port) {
    return hexbench_wifi::in_lwip([=] { return sockets_accept(port); });
}

uint8_t board_tcp_state(uint8_t number) {
    return hexbench_wifi::in_lwip([=] { return sockets_state(number); });
}

uint32_t board_tcp_peer(uint8_t number) {
    return hexbench_wifi::in_lwip([=] { return sockets_peer(number); });
}

uint8_t board_tcp_ready(void) {
    return hexbench_wifi::in_lwip(sockets_ready);
}

uint16_t board_tcp_write(uint8_t number, const void *data, uint16_t size) {
    return hexbench_wifi::in_lwip([=] { return sockets_write(number, data, size); });
}

uint16_t board_tcp_read(uint8_t number, void *data, uint16_t capacity) {
    return hexbench_wifi::in_lwip([=] { return sockets_read(number, data, capacity); });
}

void board_tcp_close(uint8_t number) {
    hexbench_wifi::in_lwip([=] {
        sockets_close(number);
        return 0;
    });
}

bool board_tcp_take_news(void) {
    return sockets.has_news && hexbench_wifi::in_lwip(sockets_take_news) != 0;
}
// NOLINTEND(misc-definitions-in-headers)

#endif
