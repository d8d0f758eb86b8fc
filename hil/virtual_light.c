#include "virtual_light.h"

#include <sim_avr.h>

#include <stdio.h>

#define CYCLES(us) ((int64_t)(us)*16)

/* A module answers to 33 to 43 kHz, after some periods, and bridges a few that are missing. */
#define LEAST_PERIOD CYCLES(23)
#define MOST_PERIOD CYCLES(30)
#define LEAST_PERIODS 6U
#define LONGEST_PAUSE CYCLES(100)

/* A chip runs ahead of the other by at most a slice of 200 us and a sleep until the next look. The
 * module's delay is longer than that and the time to know a mark, so no edge is ever late. */
#define LOOK CYCLES(100)
#define DELAY CYCLES(600)
#define TURN_US 200
#define KEPT_BURSTS 16U

typedef struct {
    int64_t first_rise, last_rise;
    unsigned periods; /* of the right length */
} burst_t;

/* Times are the pair's own, in cycles. */
typedef struct {
    virtual_chip_t *chip;
    virtual_chip_t plain; /* its functions before the joining */
    avr_t *avr;
    int64_t offset; /* from the chip's own count */
    burst_t sent[KEPT_BURSTS];
    unsigned latest;
    bool is_lit;
} end_t;

static end_t ends[2];
static uint8_t module_pin;

static end_t *end_of(const virtual_chip_t *chip) {
    return &ends[chip == ends[1].chip];
}

static end_t *other_than(const end_t *end) {
    return &ends[end == ends];
}

static int64_t time_of(const end_t *end) {
    return (int64_t)end->avr->cycle + end->offset;
}

static void on_led(avr_irq_t *irq, uint32_t value, void *context) {
    end_t *end = context;
    if ((value & 1) <= (irq->value & 1)) {
        return;
    }
    int64_t now = time_of(end);
    burst_t *burst = &end->sent[end->latest];
    int64_t period = now - burst->last_rise;
    if (period > LONGEST_PAUSE) {
        end->latest = (end->latest + 1) % KEPT_BURSTS;
        end->sent[end->latest] = (burst_t){now, now, 0};
    } else {
        burst->last_rise = now;
        burst->periods += period >= LEAST_PERIOD && period <= MOST_PERIOD;
    }
}

static void drive_module(end_t *end, bool is_lit) {
    char line[sizeof "pin 255 high"];
    (void)snprintf(line, sizeof line, "pin %u %s", module_pin, is_lit ? "low" : "high");
    end->plain.obey(end->chip, line);
    end->is_lit = is_lit;
}

/* Returns the chip's cycle at which to look again. */
static avr_cycle_count_t look(avr_t *avr, avr_cycle_count_t due, void *context) {
    (void)due;
    end_t *end = context;
    int64_t then = time_of(end) - DELAY;
    int64_t wait = LOOK;
    bool is_lit = false;
    for (unsigned i = 0; i < KEPT_BURSTS; i++) {
        const burst_t *burst = &other_than(end)->sent[i];
        int64_t dark_from = burst->last_rise + (LEAST_PERIOD + MOST_PERIOD) / 2;
        if (burst->periods >= LEAST_PERIODS && then < dark_from) {
            is_lit |= then >= burst->first_rise;
            wait = MIN(wait, (then >= burst->first_rise ? dark_from : burst->first_rise) - then);
        }
    }
    if (is_lit != end->is_lit) {
        drive_module(end, is_lit);
    }
    return avr->cycle + (avr_cycle_count_t)wait;
}

/* A reset cancels the chip's timers. */
static bool reset(virtual_chip_t *chip, GError **error) {
    end_t *end = end_of(chip);
    int64_t now = time_of(end);
    bool is_reset = end->plain.reset(chip, error);
    end->offset += now - time_of(end);
    avr_cycle_timer_register(end->avr, LOOK, look, end);
    return is_reset;
}

static gint64 run(virtual_chip_t *chip, GError **error) {
    end_t *end = end_of(chip);
    end_t *other = other_than(end);
    int64_t lead = time_of(end) - time_of(other);
    if (lead > 0 && (other->avr->state == cpu_Running || other->avr->state == cpu_Sleeping)) {
        return TURN_US;
    }
    /* One that has stopped holds nobody up. */
    other->offset += MAX(lead, 0);
    return end->plain.run(chip, error);
}

void virtual_light_join(virtual_chip_t *const unos[2], uint8_t emitter_pin, uint8_t receiver_pin) {
    module_pin = receiver_pin;
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        end_t *end = &ends[i];
        *end = (end_t){.chip = unos[i], .plain = *unos[i], .avr = virtual_uno_core(unos[i])};
        unos[i]->reset = reset;
        unos[i]->run = run;
        avr_irq_register_notify(virtual_uno_pin(unos[i], emitter_pin), on_led, end);
        drive_module(end, false);
    }
}
