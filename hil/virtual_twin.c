#include "virtual_twin.h"

#include "base/status.h"
#include "virtual_light.h"

#include <sim_avr.h>

#include <string.h>

#define PREFIX "twin "
#define FIRST_PIN 2U
#define LAST_PIN 19U

static virtual_board_t second;
static void (*tell_for_first)(const char *line);
static bool (*obey_for_first)(virtual_chip_t *chip, const char *line);

static void tell(const char *line) {
    g_autofree char *own = g_strconcat(PREFIX, line, NULL);
    tell_for_first(own);
}

static bool obey(virtual_chip_t *chip, const char *line) {
    return g_ascii_strncasecmp(line, PREFIX, strlen(PREFIX)) == 0
               ? second.chip->obey(second.chip, line + strlen(PREFIX))
               : obey_for_first(chip, line);
}

bool twin_read_pins(twin_t *twin, const char *text, GError **error) {
    g_auto(GStrv) words = g_strsplit(text, ",", -1);
    guint64 pins[2] = {0};
    bool is_fine = g_strv_length(words) == G_N_ELEMENTS(pins);
    for (size_t i = 0; is_fine && i < G_N_ELEMENTS(pins); i++) {
        is_fine = g_ascii_string_to_unsigned(g_strstrip(words[i]), 10, FIRST_PIN, LAST_PIN,
                                             &pins[i], NULL);
    }
    if (!is_fine || pins[0] == pins[1]) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "--infrared takes the LED's pin and the receiver's, two of %u to %u, as in "
                    "3,2; not '%s'",
                    FIRST_PIN, LAST_PIN, text);
        return false;
    }
    twin->emitter_pin = (uint8_t)pins[0];
    twin->receiver_pin = (uint8_t)pins[1];
    return true;
}

bool twin_run(const twin_t *twin, virtual_board_t *first, GError **error) {
    tell_for_first = first->tell;
    obey_for_first = first->chip->obey;
    second =
        (virtual_board_t){.chip = virtual_uno_new(false, first->takes_lines ? tell : NULL, error),
                          .drive = first->drive,
                          .boot_time_us = first->boot_time_us,
                          .is_noisy = first->is_noisy,
                          .tell = tell};
    if (second.chip == NULL) {
        return false;
    }
    const avr_t *model = virtual_uno_core(first->chip);
    memcpy(virtual_uno_core(second.chip)->flash, model->flash, model->flashend + 1);
    virtual_light_join((virtual_chip_t *[]){first->chip, second.chip}, twin->emitter_pin,
                       twin->receiver_pin);
    first->chip->obey = obey;
    first->twin = &second;
    bool has_run =
        cable_open(&second.cable, twin->link, 0, 1, error) && virtual_board_run(first, error);
    cable_close(&second.cable);
    second.chip->free(second.chip);
    return has_run;
}
