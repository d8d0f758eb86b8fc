/* The LED controller, the ADC's extras, and the names of errors. */
#include "../core/inside.h"

#include <Arduino.h>

#define CHANNELS 16U
#define FULL_SCALE_MV 3300U

typedef struct {
    bool is_attached, is_sounding;
    uint8_t channel; /* or CHANNELS, if the pin has its own */
    uint8_t bits;
} output_t;

static output_t outputs[SKETCH_PIN_COUNT];
static uint8_t channel_bits[CHANNELS];

static bool attach(uint8_t pin, uint8_t channel, uint8_t bits) {
    if (pins_check(pin)) {
        outputs[pin] = (output_t){true, false, channel, bits};
    }
    return pin < SKETCH_PIN_COUNT;
}

uint32_t ledcSetup(uint8_t channel, uint32_t hz, uint8_t bits) {
    channel_bits[channel % CHANNELS] = bits;
    return hz;
}

void ledcAttachPin(uint8_t pin, uint8_t channel) {
    attach(pin, channel % CHANNELS, 0);
}

bool ledcAttach(uint8_t pin, uint32_t hz, uint8_t bits) {
    return hz > 0 && attach(pin, CHANNELS, bits);
}

static void sound(uint8_t pin, uint32_t hz) {
    outputs[pin].is_sounding = hz > 0;
    tone(pin, hz, 0);
}

static void dim(uint8_t pin, uint32_t duty) {
    const output_t *output = &outputs[pin];
    uint8_t bits = output->channel < CHANNELS ? channel_bits[output->channel] : output->bits;
    uint32_t full = (1U << constrain(bits, 1, 20)) - 1;
    if (!output->is_sounding) {
        hal_pwm_write(pin, (uint8_t)(min(duty, full) * UINT8_MAX / full));
    } else if (duty == 0) {
        sound(pin, 0);
    }
}

bool ledcDetach(uint8_t pin) {
    if (pins_check(pin) && outputs[pin].is_sounding) {
        sound(pin, 0);
    }
    return pin < SKETCH_PIN_COUNT && (outputs[pin].is_attached = false, true);
}

static bool drive(uint8_t channel_or_pin, void (*act)(uint8_t, uint32_t), uint32_t value) {
    bool is_found = false;
    sketch_point();
    for (uint8_t pin = 0; pin < SKETCH_PIN_COUNT; pin++) {
        const output_t *output = &outputs[pin];
        if (output->is_attached &&
            (output->channel < CHANNELS ? output->channel : pin) == channel_or_pin) {
            act(pin, value);
            is_found = true;
        }
    }
    if (!is_found) {
        SKETCH_NOTE("ledcWrite() does nothing before a pin is attached");
    }
    return is_found;
}

bool ledcWrite(uint8_t channel_or_pin, uint32_t duty) {
    return drive(channel_or_pin, dim, duty);
}

uint32_t ledcWriteTone(uint8_t channel_or_pin, uint32_t hz) {
    return drive(channel_or_pin, sound, hz) ? hz : 0;
}

void analogSetAttenuation(adc_attenuation_t attenuation) {
    if (attenuation != ADC_11db) {
        SKETCH_NOTE("analogSetAttenuation() changes nothing: a scenario sets readings, not volts");
    }
}

uint32_t analogReadMilliVolts(uint8_t pin) {
    sketch_point();
    hal_expect_part(HAL_PART_ANALOG, pin, 0, 0);
    return hal_adc_read(pin) * FULL_SCALE_MV / HAL_ADC_MAX;
}

const char *esp_err_to_name(esp_err_t error) {
    static const char *const NAMES[] = {"NO_MEM",       "INVALID_ARG", "INVALID_STATE",
                                        "INVALID_SIZE", "NOT_FOUND",   "NOT_SUPPORTED",
                                        "TIMEOUT"};
    static const char *const OF_ESPNOW[] = {"NOT_INIT", "ARG",   "NO_MEM", "FULL", "NOT_FOUND",
                                            "INTERNAL", "EXIST", "IF",     "CHAN"};
    static char name[32];
    size_t of_espnow = (size_t)error - (ESP_ERR_WIFI_BASE + 101);
    if (error >= ESP_ERR_NO_MEM && error <= ESP_ERR_TIMEOUT) {
        (void)snprintf(name, sizeof name, "ESP_ERR_%s", NAMES[error - ESP_ERR_NO_MEM]);
    } else if (of_espnow < sizeof OF_ESPNOW / sizeof *OF_ESPNOW) {
        (void)snprintf(name, sizeof name, "ESP_ERR_ESPNOW_%s", OF_ESPNOW[of_espnow]);
    } else {
        (void)snprintf(name, sizeof name, "ERROR 0x%x", (unsigned)error);
    }
    return error == ESP_OK ? "ESP_OK" : error == ESP_FAIL ? "ESP_FAIL" : name;
}
