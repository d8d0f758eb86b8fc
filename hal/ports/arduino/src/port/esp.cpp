/* The board under the ESP32 core (2 and 3) and the ESP8266 core. */
#if defined(ESP32) || defined(ESP8266)
#include <EEPROM.h>

#include "port.h"

#ifdef ESP32
#include <esp_mac.h>
#include <esp_random.h>
#endif

#define STORAGE_BYTES 4096U
#define TONE_BITS 10U
#define TONE_CHANNEL 0U
#define MODE_UNSET 0U /* the others are a HAL_PIN_ mode plus one */

static uint8_t modes[HAL_PIN_COUNT];

static struct {
    uint8_t pin;
    uint16_t hz, duration_ms;
    uint32_t start_ms;
} sound = {HEXBENCH_NO_PIN, 0, 0, 0};

/* ---- Where the chips differ */

#ifdef ESP32
static constexpr uint64_t pins(uint8_t first, uint8_t last) {
    return (UINT64_C(2) << last) - (UINT64_C(1) << first);
}

/* Those of the flash and the PSRAM, which the program runs from. */
static uint64_t memory_pins(void) {
#if defined(CONFIG_IDF_TARGET_ESP32)
    return pins(6, 11) | (psramFound() ? pins(16, 17) : 0);
#elif defined(CONFIG_SPIRAM_MODE_OCT) || defined(CONFIG_ESPTOOLPY_OCT_FLASH)
    return pins(26, 37);
#elif defined(CONFIG_IDF_TARGET_ESP32S2) || defined(CONFIG_IDF_TARGET_ESP32S3)
    return pins(26, 32);
#elif defined(CONFIG_IDF_TARGET_ESP32C2) || defined(CONFIG_IDF_TARGET_ESP32C3)
    return pins(12, 17);
#elif defined(CONFIG_IDF_TARGET_ESP32C5)
    return pins(16, 22);
#elif defined(CONFIG_IDF_TARGET_ESP32C6)
    return pins(24, 30);
#elif defined(CONFIG_IDF_TARGET_ESP32H2)
    return pins(15, 21);
#else
#warning "Hexbench does not know this chip's flash pins, and will let firmware drive them"
    return 0;
#endif
}

static bool is_serial_pin(uint8_t pin) {
#if !ARDUINO_USB_CDC_ON_BOOT
    return pin == TX || pin == RX;
#elif defined(CONFIG_IDF_TARGET_ESP32C3)
    return pin == 18 || pin == 19;
#elif defined(CONFIG_IDF_TARGET_ESP32C6)
    return pin == 12 || pin == 13;
#elif defined(CONFIG_IDF_TARGET_ESP32S2) || defined(CONFIG_IDF_TARGET_ESP32S3)
    return pin == 19 || pin == 20;
#else
    (void)pin;
    return false;
#endif
}

static bool is_usable(uint8_t pin) {
    return pin < SOC_GPIO_PIN_COUNT && digitalPinIsValid(pin) && (memory_pins() >> pin & 1) == 0 &&
           !is_serial_pin(pin);
}

/* Not tone(), which queues a note behind the one that is playing. */
static void start_tone(uint8_t pin, uint16_t hz) {
#if ESP_ARDUINO_VERSION_MAJOR >= 3
    if (ledcAttach(pin, hz, TONE_BITS)) {
        ledcWriteTone(pin, hz);
    }
#else
    if (ledcWriteTone(TONE_CHANNEL, hz) != 0) {
        ledcAttachPin(pin, TONE_CHANNEL);
    }
#endif
}

static void stop_tone(uint8_t pin) {
#if ESP_ARDUINO_VERSION_MAJOR >= 3
    ledcDetach(pin);
#else
    ledcDetachPin(pin);
#endif
    pinMode(pin, OUTPUT);
    digitalWrite(pin, LOW);
}

/* The idle task has a watchdog, and on a chip with one core it runs only while this one sleeps. */
static void let_system_run(void) {
    static uint32_t rested_ms;
    if (millis() - rested_ms >= 1000) {
        delay(1);
        rested_ms = millis();
    }
}

uint16_t board_adc_read(uint8_t pin) {
    pin = hexbench_usable_pin(pin);
    if (pin == HEXBENCH_NO_PIN || digitalPinToAnalogChannel(pin) < 0) {
        return 0;
    }
    modes[pin] = MODE_UNSET;
    return analogRead(pin);
}

void hexbench_start(void) {
    analogReadResolution(10);
}

/* The first two bytes say least about the chip. */
uint32_t hexbench_chip_id(void) {
    uint8_t mac[8] = {0};
    esp_read_mac(mac, ESP_MAC_WIFI_STA);
    return (uint32_t)mac[2] << 24 | (uint32_t)mac[3] << 16 | (uint32_t)mac[4] << 8 | mac[5];
}

uint32_t board_random(void) {
    return esp_random();
}

#else
static bool is_usable(uint8_t pin) {
    return pin < NUM_DIGITAL_PINS && !isFlashInterfacePin(pin) && pin != 1 && pin != 3;
}

/* With no duration, because the core's count of clocks overflows for a long one. */
static void start_tone(uint8_t pin, uint16_t hz) {
    tone(pin, (unsigned)hz);
}

static void stop_tone(uint8_t pin) {
    noTone(pin);
}

/* WiFi runs, and the watchdog is fed, only while the sketch yields. */
static void let_system_run(void) {
    optimistic_yield(1000);
}

uint16_t board_adc_read(uint8_t pin) {
    pin = hexbench_wired_pin(pin);
    /* At full scale it reads 1024. */
    return pin == 0 || pin == A0 ? std::min((unsigned)analogRead(A0), HAL_ADC_MAX) : 0;
}

void hexbench_start(void) {
}

uint32_t hexbench_chip_id(void) {
    return ESP.getChipId();
}

uint32_t board_random(void) {
    return ESP.random();
}
#endif

/* ---- Pins */

/* Firmware that was written for an Uno is likely to name one, so say why nothing happens. */
uint8_t hexbench_usable_pin(uint8_t pin) {
    static uint64_t refused;
    uint8_t wired = hexbench_wired_pin(pin);
    if (is_usable(wired)) {
        return wired;
    }
    if ((refused >> pin & 1) == 0) {
        refused |= UINT64_C(1) << pin;
        char line[72];
        (void)snprintf(line, sizeof line,
                       "pin %u is not free on this board: move it with HEXBENCH_PINS", wired);
        hal_log(line);
    }
    return HEXBENCH_NO_PIN;
}

static void set_mode(uint8_t pin, uint8_t mode) {
    pinMode(pin, mode == HAL_PIN_OUTPUT         ? OUTPUT
                 : mode == HAL_PIN_INPUT_PULLUP ? INPUT_PULLUP
                                                : INPUT);
    modes[pin] = mode + 1;
}

void board_pin_mode(uint8_t pin, uint8_t mode) {
    pin = hexbench_usable_pin(pin);
    if (pin != HEXBENCH_NO_PIN) {
        set_mode(pin, mode);
    }
}

bool board_pin_read(uint8_t pin) {
    pin = hexbench_usable_pin(pin);
    if (pin == HEXBENCH_NO_PIN) {
        return false;
    }
    if (modes[pin] == MODE_UNSET) {
        set_mode(pin, HAL_PIN_INPUT);
    }
    return digitalRead(pin) == HIGH;
}

void board_pin_write(uint8_t pin, bool high) {
    pin = hexbench_usable_pin(pin);
    if (pin == HEXBENCH_NO_PIN) {
        return;
    }
    if (modes[pin] != HAL_PIN_OUTPUT + 1) {
        set_mode(pin, HAL_PIN_OUTPUT);
    }
    digitalWrite(pin, high ? HIGH : LOW);
}

static void end_sound(void) {
    if (sound.pin != HEXBENCH_NO_PIN) {
        stop_tone(sound.pin);
        modes[sound.pin] = HAL_PIN_OUTPUT + 1;
    }
    sound = {HEXBENCH_NO_PIN, 0, 0, 0};
}

void board_tone(uint8_t pin, uint16_t hz, uint16_t duration_ms) {
    pin = hexbench_usable_pin(pin);
    if (pin == HEXBENCH_NO_PIN || (hz == 0 && pin != sound.pin)) {
        return;
    }
    if (hz == 0) {
        end_sound();
        return;
    }
    /* Firmware may ask for the same note in every pass, which must not break it up. */
    if (pin != sound.pin || hz != sound.hz) {
        end_sound();
        start_tone(pin, hz);
    }
    sound = {pin, hz, duration_ms, port_millis()};
}

/* ---- Running */

/* Every wait and every HAL call that reads comes by here, even in firmware that never idles. */
void board_keep_up(void) {
    if (sound.duration_ms != 0 && millis() - sound.start_ms >= sound.duration_ms) {
        end_sound();
    }
    let_system_run();
}

int16_t port_get(void) {
    board_keep_up();
    return (int16_t)Serial.read();
}

void port_idle(uint32_t limit_us) {
    if (limit_us >= 1000 && Serial.available() == 0) {
        delay(1);
    } else {
        yield();
    }
}

void port_restart(void) {
    Serial.flush();
    ESP.restart();
    for (;;) {
        delay(1);
    }
}

/* ---- Storage */

/* The library keeps a copy in RAM, which firmware that stores nothing need not pay for. */
uint16_t board_storage_size(void) {
    if (EEPROM.length() == 0) {
        EEPROM.begin(STORAGE_BYTES);
    }
    return (uint16_t)EEPROM.length();
}

void board_storage_read(uint16_t offset, void *data, uint16_t size) {
    for (uint16_t i = 0; i < size; i++) {
        static_cast<uint8_t *>(data)[i] = EEPROM.read(offset + i);
    }
}

/* The commit leaves the flash alone unless a byte has changed. */
void board_storage_write(uint16_t offset, const void *data, uint16_t size) {
    for (uint16_t i = 0; i < size; i++) {
        EEPROM.write(offset + i, static_cast<const uint8_t *>(data)[i]);
    }
    EEPROM.commit();
}
#endif
