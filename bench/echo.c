/* Times the bridge on a live clock. Odd ids send their clock every 50 ms to the next id, which
 * sends it back. Half of the round trip, less the radio's latency, is what the bridge adds. */
#include <hal/hal.h>

#define EVERY_MS 50U

static uint32_t id, sent_ms;

void setup(void) {
    id = hal_device_id();
    sent_ms = hal_millis() - hal_random() % EVERY_MS;
}

void loop(void) {
    uint32_t since_ms = hal_millis() - sent_ms;
    bool is_sender = id % 2 == 1;
    uint32_t stamp_us = 0;
    if (is_sender && since_ms >= EVERY_MS) {
        sent_ms = hal_millis();
        stamp_us = hal_micros();
        hal_radio_send(id + 1, &stamp_us, sizeof stamp_us);
    } else if (hal_sleep_ms(is_sender ? EVERY_MS - since_ms : 1000, HAL_WAKE_RADIO) != 0 &&
               hal_radio_receive(&stamp_us, sizeof stamp_us, NULL) > 0) {
        if (is_sender) {
            hal_probe("round_trip_us", (int32_t)(hal_micros() - stamp_us));
            hal_probe("stamp", (int32_t)stamp_us);
        } else {
            hal_radio_send(id - 1, &stamp_us, sizeof stamp_us);
        }
    }
}
