/* Folds events into a view. */
#include "view.h"

#include "base/text.h"
#include "links/tcp.h"

#include <string.h>

void view_clear_part(void *part) {
    g_byte_array_unref(((view_part_t *)part)->state);
}

static void free_device(void *data) {
    view_device_t *device = data;
    g_free(device->board);
    g_free(device->crash);
    g_free(device->hardware);
    g_strfreev(device->variables);
    g_clear_pointer(&device->sprites, g_ptr_array_unref);
    g_array_unref(device->parts);
    g_array_unref(device->values);
    g_queue_clear_full(&device->log, g_free);
    g_free(device);
}

static void add_device(view_t *view, const event_t *event) {
    view_device_t *device = g_new(view_device_t, 1);
    *device = (view_device_t){
        .index = event->device,
        .id = (uint32_t)event->value,
        .name = event->name,
        .board = g_strndup(event->data, event->size),
        .uplink = NO_DEVICE,
        .parts = g_array_new(FALSE, FALSE, sizeof(view_part_t)),
        .values = g_array_new(FALSE, FALSE, sizeof(view_value_t)),
    };
    g_array_set_clear_func(device->parts, view_clear_part);
    g_ptr_array_add(view->devices, device);
}

static void set_value(view_device_t *device, const event_t *event) {
    view_value_t value = {event->name,    (int32_t)event->value,    true, event->kind == EVENT_MARK,
                          event->time_us, event->kind == EVENT_MARK};
    for (guint i = 0; i < device->values->len; i++) {
        view_value_t *known = &g_array_index(device->values, view_value_t, i);
        if (known->name == event->name && known->is_mark == value.is_mark) {
            value.has_changed |= known->known;
            *known = value;
            return;
        }
    }
    g_array_append_val(device->values, value);
}

static void set_power(view_device_t *device, power_t power) {
    device->power = power;
    if (power == POWER_BOOTING || power == POWER_RUNNING) {
        g_clear_pointer(&device->crash, g_free);
    }
    if (power != POWER_OFF) {
        return;
    }
    device->stalled_until_us = 0;
    for (guint i = 0; i < device->values->len; i++) {
        view_value_t *value = &g_array_index(device->values, view_value_t, i);
        value->known &= value->is_mark;
    }
}

static void add_line(view_device_t *device, const event_t *event) {
    g_autoptr(GString) text = g_string_new(NULL);
    text_append_line(text, event->data, event->size);
    view_line_t *line = g_malloc(sizeof *line + text->len + 1);
    line->time_us = event->time_us;
    memcpy(line->text, text->str, text->len + 1);
    g_queue_push_tail(&device->log, line);
    if (device->log.length > VIEW_LOG_LINES) {
        g_free(g_queue_pop_head(&device->log));
    }
}

static bool are_alike(const view_flight_t *a, const view_flight_t *b) {
    return a->from == b->from && a->to == b->to && g_strcmp0(a->loss, b->loss) == 0 &&
           a->size == b->size && (a->size == 0 || memcmp(a->bytes, b->bytes, a->size) == 0);
}

static void add_to_rows(view_row_t *rows, const view_flight_t *flight) {
    uint32_t at = 0;
    while (at < VIEW_ROWS - 1 && !are_alike(&rows[at].latest, flight)) {
        at++;
    }
    view_row_t row = {*flight, are_alike(&rows[at].latest, flight) ? rows[at].repeats + 1 : 1};
    row.latest.bytes = g_memdup2(flight->bytes, flight->size);
    g_free(rows[at].latest.bytes);
    memmove(rows + 1, rows, at * sizeof *rows);
    rows[0] = row;
}

static void add_flight(view_t *view, const event_t *event) {
    view_flight_t *flight = &view->flights[view->flight_count++ % VIEW_FLIGHTS];
    bool lost = event->kind == EVENT_LOST;
    /* Without bytes it was refused, and so never sent. */
    view->counts.lost += lost && event->size > 0;
    g_free(flight->bytes);
    *flight = (view_flight_t){
        .from = event->device,
        .to = event->peer,
        .origin = event->origin,
        .number = event->number,
        .start_us = event->time_us,
        .arrival_us = MAX(event->time_us, (uint64_t)event->value),
        .loss = lost ? event->name : NULL,
        .size = event->size,
        .code = event->code,
        .link = event->link,
        .bytes = g_memdup2(event->data, event->size),
    };
    add_to_rows(view->rows, flight);
}

static void fold_fault(view_t *view, const event_t *event) {
    const fault_t *fault = event->data;
    if (fault->kind == FAULT_PARTITION) {
        g_ptr_array_add(view->partitions, g_memdup2(fault, event->size));
    } else if (fault->kind == FAULT_HEAL) {
        partitions_heal(view->partitions, fault);
    } else if (fault->kind == FAULT_STALL) {
        view_device_t *device = view->devices->pdata[event->device];
        device->stalled_until_us = MAX(device->stalled_until_us, event->time_us + fault->amount);
    }
}

static char **split_lines(const event_t *event) {
    g_autofree char *text = g_utf8_make_valid(event->size > 0 ? event->data : "", event->size);
    return g_strsplit(g_strchomp(text), "\n", -1);
}

static void set_state(view_device_t *device, const event_t *event) {
    view_part_t *part = &g_array_index(device->parts, view_part_t, event->number);
    if (!part_state_fits(part->kind, event->data, event->size)) {
        return;
    }
    g_byte_array_append(g_byte_array_set_size(part->state, 0), event->data, event->size);
    part->changed_us = part->kind == PART_EMITTER ? 0 : event->time_us;
    if (part->kind == PART_FACES) {
        memcpy(&device->faces, event->data, sizeof device->faces);
    } else if (part->kind == PART_BUTTON) {
        device->is_pressed = part->state->data[0] != 0;
    }
}

static void set_sprite(view_device_t *device, const event_t *event) {
    if (device->sprites == NULL) {
        device->sprites = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
        g_ptr_array_set_size(device->sprites, UINT8_MAX + 1);
    }
    g_bytes_unref(device->sprites->pdata[(uint8_t)event->number]);
    device->sprites->pdata[(uint8_t)event->number] = g_bytes_new(event->data, event->size);
}

static void fold_into_device(view_device_t *device, const event_t *event) {
    switch (event->kind) {
    case EVENT_LOOK:
        device->look = *(const look_t *)event->data;
        break;
    case EVENT_PART: {
        view_part_t part = {event->name,           event->number,      (part_kind_t)event->code,
                            (uint8_t)event->value, g_byte_array_new(), 0};
        g_array_append_val(device->parts, part);
        device->is_tile |= part.kind == PART_FACES;
        break;
    }
    case EVENT_INPUT:
    case EVENT_OUTPUT:
        set_state(device, event);
        break;
    case EVENT_SPRITE:
        set_sprite(device, event);
        break;
    case EVENT_VARIABLES:
        g_strfreev(device->variables);
        device->variables = split_lines(event);
        break;
    case EVENT_PLACE:
        device->place = *(const place_t *)event->data;
        break;
    case EVENT_POWER:
        set_power(device, (power_t)event->code);
        break;
    case EVENT_BOARD:
    case EVENT_TROUBLE:
    case EVENT_CRASH: {
        char **kept = event->kind == EVENT_BOARD ? &device->hardware : &device->crash;
        g_autofree char *text = g_strndup(event->data, event->size);
        g_free(*kept);
        *kept = text_printable(text);
        break;
    }
    case EVENT_PROBE:
    case EVENT_MARK:
        set_value(device, event);
        if (event->kind == EVENT_MARK && device->is_tile &&
            strcmp(event->name, REMOVED_MARK) == 0) {
            device->is_removed = event->value != 0;
        }
        break;
    case EVENT_LOG:
        add_line(device, event);
        break;

    case EVENT_TOPOLOGY:
        device->uplink = event->value ? event->peer : NO_DEVICE;
        break;
    default:
        break;
    }
}

static void note_link(view_t *view, const event_t *event) {
    bool is_new = (view->links >> event->link & 1) == 0;
    view->links |= 1U << event->link;
    if (is_new && (event->link == LINK_RADIO || (view->links >> LINK_RADIO & 1) == 0)) {
        view->link = (link_id_t)event->link;
    }
}

static void fold_packet(view_t *view, const event_t *event) {
    view->counts.sent += event->kind == EVENT_SEND;
    view->counts.received += event->kind == EVENT_RECEIVE;
    note_link(view, event);
    if (event->device == NO_DEVICE) {
        return;
    }
    view_device_t *device = view->devices->pdata[event->device];
    /* Tiles trade values all the time, so only longer packets are worth a row. */
    bool is_datagram = event->kind == EVENT_SEND && event->link == LINK_FACES && event->size > 2 &&
                       event->peer != NO_DEVICE;
    if (event->kind == EVENT_FLIGHT || event->kind == EVENT_LOST || is_datagram) {
        add_flight(view, event);
    }
    if (event->kind == EVENT_SEND && event->link == LINK_INFRARED &&
        event->code < device->parts->len) {
        g_array_index(device->parts, view_part_t, event->code).changed_us = event->time_us;
    } else if (event->kind == EVENT_SEND && event->link == LINK_TCP &&
               event->code == SEGMENT_CONNECT) {
        device->uplink = event->peer;
    } else if (event->kind == EVENT_FLIGHT && event->link == LINK_UART) {
        ((view_device_t *)view->devices->pdata[MAX(event->device, event->peer)])->uplink =
            MIN(event->device, event->peer);
    }
}

static void set_wall(view_t *view, const event_t *event) {
    g_array_set_size(view->walls, MAX(view->walls->len, event->number + 1));
    g_array_index(view->walls, wall_t, event->number) =
        event->size > 0 ? *(const wall_t *)event->data : (wall_t){0};
}

static void fold(listener_t *listener, const event_t *event) {
    view_t *view = OWNER_OF(listener, view_t, listener);
    view->tile_count += event->kind == EVENT_PART && event->code == PART_FACES;
    switch (event->kind) {
    case EVENT_DEVICE:
        add_device(view, event);
        break;
    case EVENT_RADIO:
        view->radio = *(const radio_settings_t *)event->data;
        break;
    case EVENT_LOSS:
        view->losses[event->link] = *(const double *)event->data;
        note_link(view, event);
        break;
    case EVENT_SEND:
    case EVENT_FLIGHT:
    case EVENT_RECEIVE:
    case EVENT_LOST:
        fold_packet(view, event);
        break;
    case EVENT_FAULT:
        fold_fault(view, event);
        break;
    case EVENT_WALL:
        set_wall(view, event);
        break;
    case EVENT_SCORES:
        g_strfreev(view->scores);
        view->scores = split_lines(event);
        break;
    case EVENT_WINDOWS:
        g_clear_pointer(&view->windows, g_array_unref);
        view->windows = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                                            event->data, event->size / sizeof(uint32_t));
        view->hides_arena = event->value == 0;
        break;
    default:
        if (event->device != NO_DEVICE) {
            fold_into_device(view->devices->pdata[event->device], event);
        }
    }
}

view_t *view_new(void) {
    view_t *view = g_new0(view_t, 1);
    view->listener = (listener_t){.mask = EVENT_ALL, .hear = fold};
    view->devices = g_ptr_array_new_with_free_func(free_device);
    view->walls = g_array_new(FALSE, TRUE, sizeof(wall_t));
    view->partitions = g_ptr_array_new_with_free_func(g_free);
    return view;
}

void view_free(view_t *view) {
    for (uint32_t i = 0; i < VIEW_FLIGHTS; i++) {
        g_free(view->flights[i].bytes);
    }
    for (uint32_t i = 0; i < VIEW_ROWS; i++) {
        g_free(view->rows[i].latest.bytes);
    }
    g_ptr_array_unref(view->devices);
    g_ptr_array_unref(view->partitions);
    g_array_unref(view->walls);
    g_strfreev(view->scores);
    g_clear_pointer(&view->windows, g_array_unref);
    g_free(view);
}
