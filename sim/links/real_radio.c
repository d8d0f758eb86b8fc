#include "real_radio.h"

#include "base/duration.h"
#include "radio_profile.h"

#include <inttypes.h>

#define SWEEP_US 20000
#define REPORT_DELAY_US 100000 /* by which a send may be reported after its receive */
#define SURE_LATENCY_US 20000
#define CLOCK_ERROR_US 5000
#define LOST_AFTER_US 3000000
#define CONNECTED_US 5000000
#define CLOCK_WINDOW_US 2000000

/* A packet that one board sent and another has yet to report, or the other way round. */
typedef struct {
    int64_t time_us;
    uint32_t number;
    uint16_t size;
    uint8_t bytes[];
} half_t;

typedef struct {
    uint32_t from, to;
    GQueue sent, received; /* of half_t, oldest first */
    uint64_t paired, lost;
    int64_t least_us, most_us, total_us, latest_us;
} way_t;

/* The serial line only ever delays, so the least offset of late is the best guess at the true one.
 */
typedef struct {
    bool is_known;
    uint32_t latest_us;
    int64_t unwrapped_us;
    int64_t offset_us, earlier_offset_us, window_end_us;
} board_clock_t;

struct real_radio {
    link_t link;
    radio_t *radio;
    alarm_t sweep;
    GPtrArray *ways;
    GArray *clocks; /* by device */
};

static int64_t now_of(const real_radio_t *real) {
    return (int64_t)real->radio->world->now_us;
}

static int64_t to_world_time(const real_radio_t *real, const device_t *device, uint32_t clock_us) {
    board_clock_t *clock = &g_array_index(real->clocks, board_clock_t, device->index);
    clock->unwrapped_us += (uint32_t)(clock_us - clock->latest_us);
    clock->latest_us = clock_us;
    int64_t offset_us = now_of(real) - clock->unwrapped_us;
    if (!clock->is_known || now_of(real) > clock->window_end_us) {
        bool is_recent = clock->is_known && now_of(real) < clock->window_end_us + CLOCK_WINDOW_US;
        clock->earlier_offset_us = is_recent ? clock->offset_us : offset_us;
        clock->offset_us = offset_us;
        clock->window_end_us = now_of(real) + CLOCK_WINDOW_US;
        clock->is_known = true;
    }
    clock->offset_us = MIN(clock->offset_us, offset_us);
    return clock->unwrapped_us + MIN(clock->offset_us, clock->earlier_offset_us);
}

static way_t *find_way(const real_radio_t *real, uint32_t from, uint32_t to) {
    for (guint i = 0; i < real->ways->len; i++) {
        way_t *way = real->ways->pdata[i];
        if (way->from == from && way->to == to) {
            return way;
        }
    }
    way_t *way = g_new(way_t, 1);
    *way = (way_t){.from = from, .to = to, .least_us = INT64_MAX};
    g_ptr_array_add(real->ways, way);
    return way;
}

static void add_half(GQueue *queue, int64_t time_us, uint32_t number, const void *data,
                     uint16_t size) {
    half_t *half = g_malloc(sizeof *half + size);
    *half = (half_t){time_us, number, size};
    memcpy(half->bytes, data, size);
    g_queue_push_tail(queue, half);
}

G_GNUC_PRINTF(2, 3) static void note(const real_radio_t *real, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    TRACE(&real->radio->world->trace, EVENT_NOTE, .time_us = (uint64_t)now_of(real),
          .device = NO_DEVICE, .data = text, .size = (uint32_t)strlen(text));
}

/* Of equal packets the latest, since a game repeats itself and an earlier one may be lost. Firmware
 * may have taken only the start of it. */
static GList *find_send(const way_t *way, const half_t *received) {
    for (GList *link = way->sent.tail; link != NULL; link = link->prev) {
        const half_t *sent = link->data;
        if (sent->time_us <= received->time_us + CLOCK_ERROR_US && sent->size >= received->size &&
            memcmp(sent->bytes, received->bytes, received->size) == 0) {
            return link;
        }
    }
    return NULL;
}

static void pair(const real_radio_t *real, way_t *way, const half_t *sent, int64_t received_us) {
    const trace_t *trace = &real->radio->world->trace;
    int64_t latency_us = MAX(received_us - sent->time_us, 1);
    way->paired++;
    way->least_us = MIN(way->least_us, latency_us);
    way->most_us = MAX(way->most_us, latency_us);
    way->total_us += latency_us;
    way->latest_us = now_of(real);
    real->radio->counts.received++;
    TRACE(trace, EVENT_FLIGHT, .time_us = (uint64_t)now_of(real), .device = way->from,
          .peer = way->to, .origin = way->from, .number = sent->number,
          .value = now_of(real) + latency_us, .data = sent->bytes, .size = sent->size);
    TRACE(trace, EVENT_RECEIVE, .time_us = (uint64_t)now_of(real), .device = way->to,
          .peer = way->from, .origin = way->from, .number = sent->number, .value = latency_us,
          .data = sent->bytes, .size = sent->size);
}

static void settle_receives(const real_radio_t *real, way_t *way) {
    const world_t *world = real->radio->world;
    for (half_t *received = NULL; (received = g_queue_peek_head(&way->received)) != NULL;) {
        GList *link = find_send(way, received);
        half_t *sent = link != NULL ? link->data : NULL;
        bool is_sure = sent != NULL && received->time_us - sent->time_us < SURE_LATENCY_US;
        if (!is_sure && now_of(real) < received->time_us + REPORT_DELAY_US) {
            return;
        }
        if (sent != NULL) {
            pair(real, way, sent, received->time_us);
            g_queue_delete_link(&way->sent, link);
        } else {
            note(real, "%s received %u bytes from %s that match no send: a copy, or very late",
                 world_device(world, way->to)->name, received->size,
                 world_device(world, way->from)->name);
        }
        g_free(sent);
        g_free(g_queue_pop_head(&way->received));
    }
}

static void settle_sends(const real_radio_t *real, way_t *way) {
    for (half_t *sent = NULL; (sent = g_queue_peek_head(&way->sent)) != NULL &&
                              sent->time_us + LOST_AFTER_US < now_of(real);) {
        way->lost++;
        real->radio->counts.lost++;
        TRACE(&real->radio->world->trace, EVENT_LOST, .time_us = (uint64_t)now_of(real),
              .device = way->from, .peer = way->to, .origin = way->from, .number = sent->number,
              .name = "not received", .data = sent->bytes, .size = sent->size);
        g_free(g_queue_pop_head(&way->sent));
    }
}

static void sweep(alarm_t *alarm) {
    real_radio_t *real = OWNER_OF(alarm, real_radio_t, sweep);
    for (guint i = 0; i < real->ways->len; i++) {
        settle_receives(real, real->ways->pdata[i]);
        settle_sends(real, real->ways->pdata[i]);
    }
    agenda_set(&real->radio->world->agenda, alarm, (uint64_t)now_of(real) + SWEEP_US, RANK_MODEL);
}

void real_radio_note_send(real_radio_t *real, const device_t *device, uint32_t clock_us,
                          uint32_t to_id, const void *data, uint16_t size) {
    const world_t *world = device->world;
    const device_t *addressee = to_id != 0 ? world_device_with_id(world, to_id) : NULL;
    uint32_t peer = addressee != NULL ? addressee->index : NO_DEVICE;
    int64_t time_us = to_world_time(real, device, clock_us);
    if (size == 0) {
        TRACE(&world->trace, EVENT_LOST, .time_us = world->now_us, .device = device->index,
              .peer = peer, .origin = device->index, .name = "its radio refused");
        return;
    }
    uint32_t number = ++device->radio->packets_sent;
    real->radio->counts.sent++;
    TRACE(&world->trace, EVENT_SEND, .time_us = world->now_us, .device = device->index,
          .peer = peer, .origin = device->index, .number = number, .data = data, .size = size);
    for (guint i = 0; i < world->devices->len; i++) {
        const device_t *other = world_device(world, i);
        if (other != device && device_is_running(other) && (to_id == 0 || other == addressee)) {
            way_t *way = find_way(real, device->index, i);
            add_half(&way->sent, time_us, number, data, size);
            settle_receives(real, way);
        }
    }
}

void real_radio_note_receive(real_radio_t *real, const device_t *device, uint32_t clock_us,
                             uint32_t from_id, const void *data, uint16_t size) {
    const device_t *sender = world_device_with_id(device->world, from_id);
    int64_t time_us = to_world_time(real, device, clock_us);
    if (sender == NULL) {
        note(real, "%s received %u bytes from the id %u, which is not on the bench", device->name,
             size, from_id);
        return;
    }
    way_t *way = find_way(real, sender->index, device->index);
    add_half(&way->received, time_us, 0, data, size);
    settle_receives(real, way);
}

bool real_radio_connects(const real_radio_t *real, const device_t *from, const device_t *to) {
    const way_t *way = find_way(real, from->index, to->index);
    return way->paired > 0 && now_of(real) - way->latest_us < CONNECTED_US &&
           device_is_running(from) && device_is_running(to);
}

void real_radio_sum_up(real_radio_t *real) {
    const world_t *world = real->radio->world;
    for (guint i = 0; i < real->ways->len; i++) {
        const way_t *way = real->ways->pdata[i];
        g_autofree char *latency =
            way->paired > 0
                ? g_strdup_printf("; latency %.1f to %.1f ms, mean %.1f",
                                  (double)way->least_us / 1000, (double)way->most_us / 1000,
                                  (double)way->total_us / 1000 / (double)way->paired)
                : g_strdup("");
        note(real,
             "real radio from %s to %s: %" PRIu64 " received, %" PRIu64
             " lost, %u too late to tell%s",
             world_device(world, way->from)->name, world_device(world, way->to)->name, way->paired,
             way->lost, way->sent.length, latency);
    }
}

/* A board's clock starts anew when it boots. */
static void forget_clock(link_t *link, device_t *device) {
    GArray *clocks = OWNER_OF(link, real_radio_t, link)->clocks;
    g_array_set_size(clocks, MAX(clocks->len, device->index + 1));
    g_array_index(clocks, board_clock_t, device->index).is_known = false;
}

static void ignore_move(link_t *link, device_t *device) {
    (void)link;
    (void)device;
}

static void free_way(void *data) {
    way_t *way = data;
    g_queue_clear_full(&way->sent, g_free);
    g_queue_clear_full(&way->received, g_free);
    g_free(way);
}

static void release(link_t *link) {
    real_radio_t *real = OWNER_OF(link, real_radio_t, link);
    g_ptr_array_unref(real->ways);
    g_array_unref(real->clocks);
}

real_radio_t *real_radio_add(world_t *world, radio_t *radio) {
    real_radio_t *real = world_alloc(world, sizeof *real);
    *real = (real_radio_t){.link = {forget_clock, ignore_move, forget_clock, release, NULL},
                           .radio = radio,
                           .sweep.ring = sweep,
                           .ways = g_ptr_array_new_with_free_func(free_way),
                           .clocks = g_array_new(FALSE, TRUE, sizeof(board_clock_t))};
    world_add_link(world, &real->link);
    sweep(&real->sweep);
    return real;
}
