/* A target connects to the server, and waits to be told that the game has begun.
 *
 * Bug: it connects anew only when its socket closes. If the server loses its end, nothing tells a
 * target that only listens, and its socket stays open for ever.
 * Fix: the server speaks every second, and the target hangs up after three of silence. */
#include "button.h"
#include "fixed.h"

#define SERVER_ID 1U
#define PORT 9000U
#define CONNECT_MS 2000U
#define RETRY_MS 500U
#define SPEAK_EVERY_MS 1000U
#define LONGEST_SILENCE_MS 3000U

static uint8_t peer;
static uint32_t spoken_ms; /* by the server */

static void be_server(void) {
    static char state = 'W';
    uint8_t client = hal_tcp_accept(PORT);
    bool has_news = client != 0;
    if (client != 0) {
        hal_tcp_close(peer);
        peer = client;
    }
    if (button_was_pressed()) {
        state = 'G';
        has_news = true;
    }
    if (has_news || (FIXED && hal_millis() - spoken_ms >= SPEAK_EVERY_MS)) {
        hal_tcp_write(peer, &state, 1);
        spoken_ms = hal_millis();
    }
}

static void be_target(void) {
    bool is_silent = FIXED && hal_millis() - spoken_ms >= LONGEST_SILENCE_MS;
    if (hal_tcp_state(peer) != HAL_TCP_OPEN || is_silent) {
        hal_tcp_close(peer);
        hal_delay_ms(RETRY_MS);
        peer = hal_tcp_connect("server", PORT, CONNECT_MS);
        spoken_ms = hal_millis();
    }
    hal_probe("connected", peer != 0);
    for (char state = 0; hal_tcp_read(peer, &state, 1) != 0;) {
        hal_probe("playing", state == 'G');
        spoken_ms = hal_millis();
    }
}

void setup(void) {
    if (hal_device_id() == SERVER_ID) {
        hal_tcp_listen(PORT);
    }
}

void loop(void) {
    if (hal_device_id() == SERVER_ID) {
        be_server();
    } else {
        be_target();
    }
}
