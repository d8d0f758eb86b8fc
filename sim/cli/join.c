/* hexbench join */
#include "command.h"
#include "targets.h"

#include "base/files.h"
#include "engines/guest.h"
#include "script/scenario.h"
#include "ui/ui.h"

#include <math.h>
#include <string.h>

enum {
    MOST_NAMES = 4096,
    MOST_PARTS = 512,
    MOST_EVENTS_A_FRAME = 5000,
    HEADLESS_WAIT_MS = 100,
};

static struct {
    char *code, *device;
    gboolean headless;
} given;

static const GOptionEntry OPTIONS[] = {
    VALUE_OPTION("code", given.code, "the join code that the world printed", "CODE"),
    VALUE_OPTION("device", given.device, "which one, if several are waiting", "NAME"),
    FLAG_OPTION("headless", given.headless, "no window; print the device's log"),
    {0},
};

typedef struct {
    guest_t guest;
    scenario_t *scenario; /* only for the firmware and the look: it is never run */
    view_t *view;
    uint32_t device;
    uint64_t latest_us;
    gint64 latest_wall_us;
} visit_t;

static bool fits_part(const view_device_t *device, const event_t *event) {
    return event->number < device->parts->len &&
           g_array_index(device->parts, view_part_t, event->number).kind == event->code;
}

/* Whether the view can take what the network sent. */
static bool is_acceptable(const view_device_t *device, const event_t *event) {
    switch (event->kind) {
    case EVENT_PART:
        return event->number == device->parts->len && event->number < MOST_PARTS &&
               event->code < PART_KIND_COUNT;
    case EVENT_INPUT:
    case EVENT_OUTPUT:
        return fits_part(device, event);
    case EVENT_POWER:
        return event->code <= POWER_CRASHED;
    case EVENT_PROBE:
    case EVENT_MARK:
        return device->values->len < MOST_NAMES;
    default:
        return event->kind == EVENT_LOG || event->kind == EVENT_CRASH ||
               event->kind == EVENT_TROUBLE;
    }
}

static void take_event(visit_t *visit, const note_t *note) {
    const uint32_t *numbers = note->header.numbers;
    size_t name_size = strlen(note->payload) + 1;
    event_t event = {
        .kind = (event_kind_t)MIN(numbers[0], EVENT_KIND_COUNT),
        .device = visit->device,
        .number = numbers[1],
        .code = numbers[2],
        .value = (int32_t)numbers[3],
        .time_us = (uint64_t)numbers[5] << 32 | numbers[4],
        .data = note_second_text(note),
        .size = (uint32_t)(note->header.size - MIN(note->header.size, name_size)),
    };
    if (!is_acceptable(view_device(visit->view, visit->device), &event)) {
        return;
    }
    if (event.kind == EVENT_PART || event.kind == EVENT_PROBE || event.kind == EVENT_MARK) {
        g_autofree char *name = g_utf8_make_valid(note->payload, -1);
        event.name = world_intern(scenario_world(visit->scenario), name);
    }
    visit->view->listener.hear(&visit->view->listener, &event);
    visit->latest_us = event.time_us;
    visit->latest_wall_us = g_get_monotonic_time();
    if (event.kind == EVENT_LOG || event.kind == EVENT_CRASH || event.kind == EVENT_TROUBLE) {
        narrator_t narrator = scenario_narrator(visit->scenario);
        g_autoptr(GString) line = g_string_new(NULL);
        narrate_event(&narrator, &event, line);
        say("%s\n", line->str);
        (void)fflush(stdout);
    }
}

static uint64_t follow(void *context, uint64_t until_us) {
    (void)until_us;
    visit_t *visit = context;
    note_t note;
    for (int i = 0; i < MOST_EVENTS_A_FRAME && guest_next_event(&visit->guest, 0, &note); i++) {
        take_event(visit, &note);
    }
    return visit->latest_us + (uint64_t)(g_get_monotonic_time() - visit->latest_wall_us);
}

static void send_input(void *context, const input_t *input) {
    const uint32_t numbers[] = {input->kind, input->number, (uint32_t)input->value,
                                (uint32_t)lround(input->attitude.pitch_deg),
                                (uint32_t)lround(input->attitude.roll_deg)};
    note_send(&((visit_t *)context)->guest.stream, NOTE_INPUT, numbers, G_N_ELEMENTS(numbers), NULL,
              0);
}

static const char *ending(void *context) {
    return ((const visit_t *)context)->guest.has_ended ? "The world has ended." : NULL;
}

static bool enter(visit_t *visit, const char *address, GError **error) {
    if (!guest_knock(&visit->guest, address, given.code, given.device)) {
        return false;
    }
    const device_t *device = NULL;
    const firmware_t *firmware = scenario_firmware_of(visit->scenario, visit->guest.name, &device);
    if (firmware == NULL) {
        return refuse_usage(error, "the world offers '%s', and this scenario has no such device",
                            visit->guest.name);
    }
    visit->device = device->index;
    visit->latest_wall_us = g_get_monotonic_time();
    return guest_enter(&visit->guest, firmware->program);
}

static void stay(visit_t *visit, GError **error) {
    complain("joined as %s", visit->guest.name);
    if (!given.headless && ui_has_display()) {
        const ui_host_t host = {.title = visit->guest.name,
                                .view = visit->view,
                                .context = visit,
                                .advance = follow,
                                .input = send_input,
                                .ending = ending,
                                .is_guest = true,
                                .guest = visit->device};
        ui_play(&host, UI_UNTIL_CLOSED, error);
        return;
    }
    while (!visit->guest.has_ended) {
        note_t note;
        if (guest_next_event(&visit->guest, HEADLESS_WAIT_MS, &note)) {
            take_event(visit, &note);
        }
    }
}

static status_t join(char **words, GError **error) {
    if (g_strv_length(words) != 2) {
        refuse_usage(
            error, "join takes an address and a scenario, as in 'hexbench join 192.168.1.7 duel'");
        return STATUS_BAD_INPUT;
    }
    g_autofree char *path = targets_find(words[1], error);
    if (path == NULL) {
        return STATUS_BAD_INPUT;
    }
    if (!files_has_suffix(path, ".lua")) {
        refuse_usage(error, "join takes a scenario, and %s is none", path);
        return STATUS_BAD_INPUT;
    }
    const scenario_options_t options = {.choices = &ALL_NATIVE,
                                        .choice_count = 1,
                                        .path = path,
                                        .seed = 1,
                                        .shelf = shelf_new(),
                                        .wants_devices = true};

    visit_t visit = {.scenario = scenario_new(&options), .view = view_new()};
    trace_attach(&scenario_world(visit.scenario)->trace, &visit.view->listener);
    if (!scenario_load(visit.scenario)) {
        complain("%s", scenario_outcome(visit.scenario)->message);
    } else {
        if (enter(&visit, words[0], error)) {
            stay(&visit, error);
        }
        if (*error == NULL) {
            *error = g_steal_pointer(&visit.guest.error);
        }
        guest_leave(&visit.guest);
    }
    status_t status = scenario_outcome(visit.scenario)->status;
    scenario_free(visit.scenario);
    view_free(visit.view);
    shelf_free(options.shelf);
    return status;
}

const command_t JOIN_COMMAND = {
    .name = "join",
    .arguments = "HOST[:PORT] NAME | FILE.lua [OPTIONS]",
    .summary = "run and play one device of a world that waits with --on DEVICE=remote",
    .options = OPTIONS,
    .examples = "  hexbench join 127.0.0.1 duel\n"
                "  hexbench join 192.168.1.7 duel --code 7KQ2M9XD\n",
    .run = join,
};
