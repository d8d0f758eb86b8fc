/* The parts that firmware says it is wired to, where the scenario has named none. */
#include "checks.h"

#include "parts/analog.h"
#include "parts/button.h"
#include "parts/display.h"
#include "parts/imu.h"
#include "parts/sonar.h"

#define WIDEST_OLED 128U
#define WIDEST_LCD 40U
#define MOST_LCD_ROWS 4U

static const part_t *part_on(const device_t *device, uint8_t pin) {
    const sonar_t *sonar = sonar_with_echo_on(device, pin);
    for (const part_t *part = device->parts; sonar == NULL && part != NULL; part = part->next) {
        /* Any pin that has once been high has such an LED. */
        if (part->pin == pin && (part->declared || part->kind != PART_LED)) {
            return part;
        }
    }
    return (const part_t *)sonar;
}

static part_t *add_sonar(device_t *device, uint8_t echo_pin, uint8_t trigger_pin) {
    if (trigger_pin >= HAL_PIN_COUNT || part_on(device, trigger_pin) != NULL) {
        return NULL;
    }
    g_autofree char *name = g_strdup_printf("sonar%u", echo_pin);
    sonar_t *sonar = sonar_add(device, name, trigger_pin, (sonar_desc_t){.echo_pin = echo_pin});
    sonar_set(sonar, SONAR_USUAL_MM);
    sonar_ping(sonar);
    return &sonar->part;
}

static bool expect_on_pin(device_t *device, uint8_t kind, uint8_t pin, uint8_t first) {
    static const part_kind_t KINDS[] = {PART_BUTTON, PART_ANALOG, PART_SONAR};
    const part_t *part = part_on(device, pin);
    if (part != NULL) {
        return part->kind == KINDS[kind];
    }
    if (kind == HAL_PART_BUTTON) {
        button_add(device, NULL, pin, first != 0);
    } else if (kind == HAL_PART_ANALOG) {
        analog_set(analog_add(device, NULL, pin, 0), 0);
    }
    return kind != HAL_PART_SONAR || add_sonar(device, pin, first) != NULL;
}

static bool expect_display(device_t *device, bool is_oled, uint8_t width, uint8_t height) {
    const display_t *display = device_part(device, PART_DISPLAY, NO_PIN);
    if (display != NULL) {
        return display_look(display->desc) == (is_oled ? DISPLAY_OLED : DISPLAY_LCD);
    }
    display_desc_t desc = is_oled ? display_oled(width, height) : display_lcd(width, height);
    if (desc.columns == 0 || desc.rows == 0 || width > (is_oled ? WIDEST_OLED : WIDEST_LCD) ||
        (!is_oled && height > MOST_LCD_ROWS)) {
        return refuse_call(device, "there is no %s of %u by %u", is_oled ? "OLED" : "LCD", width,
                           height);
    }
    display_add(device, NULL, desc, display_row_us(desc, DISPLAY_USUAL_KHZ));
    return true;
}

bool call_expect_part(device_t *device, uint8_t kind, uint8_t pin, uint8_t first, uint8_t second) {
    bool is_there = true;
    if (kind <= HAL_PART_SONAR) {
        is_there = check_pin(device, pin) && expect_on_pin(device, kind, pin, first);
    } else if (kind == HAL_PART_OLED || kind == HAL_PART_LCD) {
        is_there = expect_display(device, kind == HAL_PART_OLED, first, second);
    } else if (kind != HAL_PART_IMU) {
        is_there = refuse_call(device, "%u is not a kind of part", kind);
    } else if (device_part(device, PART_IMU, NO_PIN) == NULL) {
        imu_add(device, NULL, IMU_USUAL_NOISE_MG);
    }
    charge(device, 0);
    return is_there;
}
