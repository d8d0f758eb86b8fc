/* The inputs of a run as a test, which expects what the devices showed at its end. */
#include "export.h"

#include "base/duration.h"
#include "base/text.h"
#include "links/tile.h"

#include <string.h>

enum {
    MOST_EXPECTED = 200
};

static void append_field(GString *out, const char *name) {
    bool is_word = g_regex_match_simple(
        "^(?!(and|break|do|else|elseif|end|false|for|function|goto|if|in|local|nil|not|or|repeat|"
        "return|then|true|until|while)$)[A-Za-z_]\\w*$",
        name, G_REGEX_RAW, 0);
    g_string_append(out, is_word ? "." : "[");
    if (is_word) {
        g_string_append(out, name);
    } else {
        text_append_lua(out, name, strlen(name));
        g_string_append_c(out, ']');
    }
}

static GString *append_device(GString *out, const view_device_t *device) {
    append_field(g_string_append(out, "devices"), device->name);
    return out;
}

/* The shortest that is read as the same. */
static void append_number(GString *out, const char *before, double number) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.15g", number), NULL) != number) {
        g_ascii_dtostr(text, sizeof text, number);
    }
    g_string_append(g_string_append(out, before), text);
}

static void append_part_input(GString *out, const view_device_t *device, const input_t *input) {
    const view_part_t *part = &g_array_index(device->parts, view_part_t, input->number);
    append_field(append_device(out, device), part->name);
    if (input->kind == INPUT_BUTTON || input->kind == INPUT_CLICK) {
        g_string_append(out, input->kind == INPUT_CLICK ? ":click()"
                             : input->value != 0        ? ":press()"
                                                        : ":release()");
    } else if (input->kind == INPUT_LEVEL) {
        g_string_append_printf(out, part->kind == PART_PIEZO ? ":hit(%.0f)" : ":set(%.0f)",
                               input->value);
    } else if (input->kind == INPUT_KEY) {
        text_append_lua(g_string_append(out, ":type "),
                        &(const char){(char)(uint8_t)CLAMP(input->value, 0, UINT8_MAX)}, 1);
    } else {
        append_number(out, ":turn { pitch = ", input->attitude.pitch_deg);
        append_number(out, ", roll = ", input->attitude.roll_deg);
        g_string_append(out, ", over = \"30ms\" }");
    }
}

static void append_table_input(GString *out, const view_device_t *device, const input_t *input) {
    if (input->kind == INPUT_MOVE) {
        append_number(append_device(out, device), ":move { at = { ", input->place.x_m);
        append_number(out, ", ", input->place.y_m);
        append_number(out, " }, heading = ", input->place.heading_deg);
        g_string_append(out, " }");
    } else if (input->kind == INPUT_ADD) {
        cell_t cell = cell_nearest(input->place);
        g_string_append_printf(append_device(g_string_append(out, "tiles { like = "), device),
                               ", count = 1, cell = { %d, %d } }", cell.q, cell.r);
    } else {
        g_string_append(append_device(out, device), input->kind == INPUT_REMOVE ? ":remove()"
                                                    : input->value != 0         ? ":power_on()"
                                                                                : ":power_off()");
    }
}

/* False if no scenario can do the same. */
static bool append_input(GString *out, const view_t *view, const input_t *input) {
    const view_device_t *device =
        input->device < view->devices->len ? view_device(view, input->device) : NULL;
    switch (device != NULL || input->kind == INPUT_LOSS || input->kind == INPUT_LATENCY
                ? input->kind
                : INPUT_KIND_COUNT) {
    case INPUT_CONTROL:
    case INPUT_RELEASE:
        if (input->number < device->look.control_count) {
            const control_t *control = &device->look.controls[input->number];
            append_device(
                g_string_append(out, input->kind == INPUT_CONTROL ? "press_key(" : "release_key("),
                device);
            text_append_lua(g_string_append(out, ", "), control->key, strlen(control->key));
            text_append_line(g_string_append(out, ") -- "), control->label, strlen(control->label));
        }
        return input->number < device->look.control_count;
    case INPUT_BUTTON:
    case INPUT_CLICK:
    case INPUT_LEVEL:
    case INPUT_KEY:
    case INPUT_TURN:
        if (input->number < device->parts->len) {
            append_part_input(out, device, input);
        }
        return input->number < device->parts->len;
    case INPUT_MOVE:
    case INPUT_ADD:
    case INPUT_REMOVE:
    case INPUT_POWER:
        append_table_input(out, device, input);
        return true;
    case INPUT_CUT:
        if (input->number < view->devices->len) {
            append_device(g_string_append(out, input->value != 0 ? "fault.partition { from = "
                                                                 : "fault.heal { from = "),
                          view_device(view, MIN(input->device, input->number)));
            g_string_append(append_device(g_string_append(out, ", to = "),
                                          view_device(view, MAX(input->device, input->number))),
                            " }");
        }
        return input->number < view->devices->len;
    case INPUT_LOSS:
        g_string_append_printf(out, "link.%s", LINK_NAMES[MIN(input->number, LINK_ANY - 1)]);
        append_number(out, ":set { loss = ", input->value);
        g_string_append(out, " }");
        return true;
    case INPUT_LATENCY: {
        uint64_t least_us = (uint64_t)MAX(input->value, 0);
        g_string_append_printf(
            out, "link.radio:set { latency = { \"%s\", \"%s\" } }", duration_format(least_us).text,
            duration_format(least_us + view->radio.latency_most_us - view->radio.latency_least_us)
                .text);
        return true;
    }
    default:
        return false;
    }
}

void export_expectations(const view_t *view, GString *out) {
    for (guint i = 0, count = 0; i < view->devices->len && count < MOST_EXPECTED; i++) {
        const view_device_t *device = view_device(view, i);
        for (guint number = 0; number < device->values->len; number++) {
            const view_value_t *value = &g_array_index(device->values, view_value_t, number);
            if (value->known && !value->is_mark) {
                append_field(
                    g_string_append(append_device(g_string_append(out, "  expect("), device),
                                    ".probe"),
                    value->name);
                g_string_append_printf(out, ", %d)\n", value->value);
                count++;
            }
        }
        for (int face = 0; device->is_tile && face < TILE_FACES; face++, count++) {
            uint8_t rgb[3];
            tile_color_to_rgb(device->faces.colors[face], rgb);
            append_field(append_device(g_string_append(out, "  expect("), device),
                         view_part_of_kind(device, PART_FACES)->name);
            g_string_append_printf(out, ":color(%d), \"#%02x%02x%02x\")\n", face, rgb[0], rgb[1],
                                   rgb[2]);
        }
        text_append_lua(
            g_string_append(append_device(g_string_append(out, "  expect("), device), ".power, "),
            POWER_NAMES[device->power], strlen(POWER_NAMES[device->power]));
        g_string_append(out, ")\n");
        count++;
    }
}

uint64_t export_inputs(const GArray *inputs, const view_t *end, uint64_t end_us, GString *out) {
    uint64_t time_us = 0;
    guint left_out = 0;
    for (guint i = 0;
         i < inputs->len && g_array_index(inputs, stamped_input_t, i).time_us <= end_us; i++) {
        const stamped_input_t *stamped = &g_array_index(inputs, stamped_input_t, i);
        gsize before = out->len;
        if (stamped->time_us > time_us) {
            g_string_append_printf(out, "  wait \"%s\"\n",
                                   duration_format(stamped->time_us - time_us).text);
        }
        if (append_input(g_string_append(out, "  "), end, &stamped->input)) {
            g_string_append_c(out, '\n');
            time_us = stamped->time_us;
        } else {
            g_string_truncate(out, before);
            left_out++;
        }
    }
    if (left_out > 0) {
        g_string_append_printf(
            out, "  -- Left out: %u inputs from boards, ports, sockets or the timeline.\n",
            left_out);
    }
    return time_us;
}
