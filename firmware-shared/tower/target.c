/* A Nerf target: a piezo behind a peak-hold circuit, an OLED, and WiFi. */
#include "journal.h"
#include "panel.h"
#include "text.h"

#include <hal/hal.h>

#ifndef TOWER_PIEZO_PIN
#define TOWER_PIEZO_PIN 0
#endif

#define SAMPLE_EVERY_MS 10U /* much faster would break an ESP8266's WiFi */
#define ATTEND_EVERY_MS 100U

static sensor_t sensor;
static ledger_t ledger;
static uint32_t now_ms, sampled_ms, attended_ms;
static bool has_news;

static void begin_epoch(void) {
    ledger_begin_epoch(&ledger);
    journal_store(&ledger);
    uplink_repeat();
}

static void take_answer(tally_t counted) {
    if (ledger_confirm(&ledger, counted)) {
        journal_store(&ledger);
        uplink_repeat();
    }
}

static void obey(const protocol_message_t *message) {
    if (message->letter == PROTOCOL_ANSWER) {
        take_answer((tally_t){message->numbers[0], message->numbers[1]});
    } else if (message->letter == PROTOCOL_TRIGGER) {
        sensor_set_trigger(&sensor, message->numbers[0]);
    } else if (message->letter == PROTOCOL_DISABLE) {
        sensor_disable(&sensor, message->numbers[0], now_ms);
    } else if (message->letter == PROTOCOL_CLEAR) {
        begin_epoch();
    }
}

static void sample(void) {
    uint16_t reading = hal_adc_read(TOWER_PIEZO_PIN);
    if (sensor_sample(&sensor, reading, now_ms)) {
        ledger.current.hits++;
        journal_store(&ledger);
        has_news = true;
        char line[sizeof "hit, reading 65535"];
        text_put_number(text_put(line, "hit, reading "), reading);
        hal_log(line);
    }
}

static void publish(void) {
    hal_probe("hits", (int32_t)ledger.current.hits);
    hal_probe("trigger", sensor.trigger);
    hal_probe("locked", sensor_wait_ms(&sensor, now_ms) > 0);
    hal_probe("online", uplink_state() == UPLINK_ONLINE);
}

void setup(void) {
    sensor_start(&sensor, hal_adc_read(TOWER_PIEZO_PIN), hal_millis());
    if (!journal_load(&ledger)) {
        /* The server may remember this id from before its storage was erased. */
        ledger.current.epoch = hal_random() & 0xFFFFFU;
    }
    ledger_resume(&ledger);
    journal_store(&ledger);
    uplink_start(ledger.current);
    sampled_ms = hal_millis() - SAMPLE_EVERY_MS;
    has_news = true;
}

void loop(void) {
    now_ms = hal_millis();
    bool is_due = now_ms - sampled_ms >= SAMPLE_EVERY_MS;
    if (is_due) {
        sampled_ms = now_ms;
        sample();
    }
    if (has_news || now_ms - attended_ms >= ATTEND_EVERY_MS) {
        attended_ms = now_ms;
        has_news = uplink_attend(&ledger, obey, now_ms);
    }
    publish();
    if (is_due) {
        panel_update(&sensor, ledger.current.hits, uplink_state(), now_ms);
    }
    uint32_t passed_ms = hal_millis() - sampled_ms;
    if (passed_ms < SAMPLE_EVERY_MS) {
        has_news |= hal_sleep_ms(SAMPLE_EVERY_MS - passed_ms, HAL_WAKE_TCP) == HAL_WAKE_TCP;
    }
}
