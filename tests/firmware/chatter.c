/* Sends numbered packets on request, and logs what it gets as "FROM:NUMBER".
 *
 * The button sends as many packets as the ADC on pin 1 reads, of as many bytes as pin 3 says, to
 * the id on pin 4, or to all. While pin 5 reads above 0, the firmware blocks for so many ms. */
#include <hal/hal.h>
#include <stdio.h>

static uint8_t packet[1024];
static uint8_t number;
static int32_t received, refused;

void setup(void) {
    hal_probe("received", 0);
    hal_probe("refused", 0);
}

static void send_requested(void) {
    static bool was_pressed;
    bool pressed = !hal_pin_read(2);
    if (pressed && !was_pressed) {
        uint16_t size = hal_adc_read(3);
        uint32_t to = hal_adc_read(4);
        for (uint16_t left = hal_adc_read(1); left > 0; left--) {
            packet[0] = ++number;
            refused +=
                !(to != 0 ? hal_radio_send(to, packet, size) : hal_radio_broadcast(packet, size));
        }
        hal_probe("refused", refused);
    }
    was_pressed = pressed;
}

void loop(void) {
    send_requested();
    uint16_t blocked_ms = hal_adc_read(5);
    if (blocked_ms > 0) {
        hal_delay_ms(blocked_ms);
        return;
    }
    uint32_t from = 0;
    uint8_t first = 0;
    while (hal_radio_receive(&first, 1, &from) > 0) {
        char line[24];
        (void)snprintf(line, sizeof line, "%lu:%u", (unsigned long)from, first);
        hal_log(line);
        hal_probe("received", ++received);
    }
    hal_probe("status", hal_radio_status());
    hal_sleep_ms(5, HAL_WAKE_RADIO | HAL_WAKE_PIN);
}
