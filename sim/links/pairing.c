#include "pairing.h"

#include "carrier.h"

#include <inttypes.h>

#define SWEEP_US 20000
#define REPORT_DELAY_US 100000       /* by which a send may be reported after its receive */
#define FRAME_REPORT_DELAY_US 300000 /* the same for infrared, whose reports are long */
#define SURE_LATENCY_US 20000
#define CLOCK_ERROR_US 5000
#define LOST_AFTER_US 3000000
#define CONNECTED_US 5000000
#define CLOCK_WINDOW_US 2000000

/* A packet that one board sent and another has yet to report, or the other way round. */
typedef struct {
    int64_t time_us, reported_us;
    uint32_t number, code;
    uint16_t size;
    uint8_t bytes[];
} half_t;

typedef struct {
    uint32_t from, to;     /* `from` is NO_DEVICE for receives that name no sender */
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

struct pairing {
    link_t link;
    world_t *world;
    link_id_t id;
    radio_counts_t *counts;
    alarm_t sweep;
    GPtrArray *ways;
    GArray *clocks; /* by device */
};

#define TRACE_PAIRED(kind, ...)                                                                    \
    TRACE(&pairing->world->trace, (kind), .time_us = pairing->world->now_us,                       \
          .link = (uint8_t)pairing->id, __VA_ARGS__)

static int64_t now_of(const pairing_t *pairing) {
    return (int64_t)pairing->world->now_us;
}

int64_t pairing_time(const pairing_t *pairing, const device_t *device, uint32_t clock_us) {
    board_clock_t *clock = &g_array_index(pairing->clocks, board_clock_t, device->index);
    clock->unwrapped_us += (uint32_t)(clock_us - clock->latest_us);
    clock->latest_us = clock_us;
    int64_t offset_us = now_of(pairing) - clock->unwrapped_us;
    if (!clock->is_known || now_of(pairing) > clock->window_end_us) {
        bool is_recent =
            clock->is_known && now_of(pairing) < clock->window_end_us + CLOCK_WINDOW_US;
        clock->earlier_offset_us = is_recent ? clock->offset_us : offset_us;
        clock->offset_us = offset_us;
        clock->window_end_us = now_of(pairing) + CLOCK_WINDOW_US;
        clock->is_known = true;
    }
    clock->offset_us = MIN(clock->offset_us, offset_us);
    return clock->unwrapped_us + MIN(clock->offset_us, clock->earlier_offset_us);
}

static way_t *find_way(const pairing_t *pairing, uint32_t from, uint32_t to) {
    for (guint i = 0; i < pairing->ways->len; i++) {
        way_t *way = pairing->ways->pdata[i];
        if (way->from == from && way->to == to) {
            return way;
        }
    }
    way_t *way = g_new(way_t, 1);
    *way = (way_t){.from = from, .to = to, .least_us = INT64_MAX};
    g_ptr_array_add(pairing->ways, way);
    return way;
}

static void add_half(GQueue *queue, const report_t *report, uint32_t number) {
    half_t *half = g_malloc(sizeof *half + report->size);
    *half = (half_t){report->time_us, (int64_t)report->device->world->now_us, number, report->code,
                     report->size};
    memcpy(half->bytes, report->bytes, report->size);
    g_queue_push_tail(queue, half);
}

void pairing_remark(const pairing_t *pairing, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    TRACE(&pairing->world->trace, EVENT_NOTE, .time_us = (uint64_t)now_of(pairing),
          .device = NO_DEVICE, .data = text, .size = (uint32_t)strlen(text));
}

/* Of equal packets the latest, since a game repeats itself and an earlier one may be lost. Firmware
 * may have taken only the start of it. */
static GList *find_send(const way_t *way, const half_t *received, int64_t slack_us) {
    for (GList *link = way->sent.tail; link != NULL; link = link->prev) {
        const half_t *sent = link->data;
        if (sent->time_us <= received->time_us + slack_us && sent->size >= received->size &&
            memcmp(sent->bytes, received->bytes, received->size) == 0) {
            return link;
        }
    }
    return NULL;
}

static void pair(const pairing_t *pairing, way_t *way, const half_t *sent, int64_t received_us) {
    int64_t latency_us = MAX(received_us - sent->time_us, 1);
    way->paired++;
    way->least_us = MIN(way->least_us, latency_us);
    way->most_us = MAX(way->most_us, latency_us);
    way->total_us += latency_us;
    way->latest_us = now_of(pairing);
    pairing->counts->received++;
    TRACE_PAIRED(EVENT_FLIGHT, .device = way->from, .peer = way->to, .origin = way->from,
                 .number = sent->number, .code = sent->code, .value = now_of(pairing) + latency_us,
                 .data = sent->bytes, .size = sent->size);
    TRACE_PAIRED(EVENT_RECEIVE, .device = way->to, .peer = way->from, .origin = way->from,
                 .number = sent->number, .code = sent->code, .value = latency_us,
                 .data = sent->bytes, .size = sent->size);
}

/* A receive from nobody in particular belongs to the way with the latest such send. */
static way_t *find_sender(const pairing_t *pairing, way_t *way, const half_t *received,
                          int64_t slack_us) {
    way_t *best = way;
    int64_t best_us = INT64_MIN;
    for (guint i = 0; way->from == NO_DEVICE && i < pairing->ways->len; i++) {
        way_t *other = pairing->ways->pdata[i];
        const GList *link = other->to == way->to ? find_send(other, received, slack_us) : NULL;
        if (link != NULL && ((const half_t *)link->data)->time_us > best_us) {
            best_us = ((const half_t *)link->data)->time_us;
            best = other;
        }
    }
    return best;
}

static void note_stray(const pairing_t *pairing, const way_t *way, const half_t *received) {
    const char *receiver = world_device(pairing->world, way->to)->name;
    if (way->from == NO_DEVICE) {
        pairing_remark(pairing,
                       "%s received a frame that matches no other board's send: garbled, its own, "
                       "or a stranger's",
                       receiver);
    } else {
        pairing_remark(pairing,
                       "%s received %u bytes from %s that match no send: a copy, or very late",
                       receiver, received->size, world_device(pairing->world, way->from)->name);
    }
}

/* False if its send may yet be reported. */
static bool settle_receive(const pairing_t *pairing, way_t *way, const half_t *received) {
    int64_t slack_us = CLOCK_ERROR_US;
    way_t *source = find_sender(pairing, way, received, slack_us);
    /* A late report makes a board's clock seem late, and an emulated one may run slow. */
    if (source->from == NO_DEVICE) {
        slack_us = LOST_AFTER_US;
        source = find_sender(pairing, way, received, slack_us);
    }
    GList *link = find_send(source, received, slack_us);
    half_t *sent = link != NULL ? link->data : NULL;
    int64_t delay_us = pairing->id == LINK_INFRARED ? FRAME_REPORT_DELAY_US : REPORT_DELAY_US;
    bool is_sure = sent != NULL && received->time_us - sent->time_us < SURE_LATENCY_US;
    if (!is_sure && now_of(pairing) < received->reported_us +
                                          (source->from == NO_DEVICE ? LOST_AFTER_US : delay_us)) {
        return false;
    }
    if (sent != NULL) {
        pair(pairing, source, sent, received->time_us);
        g_queue_delete_link(&source->sent, link);
    } else {
        note_stray(pairing, way, received);
    }
    g_free(sent);
    return true;
}

static void settle_receives(const pairing_t *pairing, way_t *way) {
    for (GList *link = way->received.head, *next = NULL; link != NULL; link = next) {
        next = link->next;
        if (settle_receive(pairing, way, link->data)) {
            g_free(link->data);
            g_queue_delete_link(&way->received, link);
        }
    }
}

static void settle_all_receives(const pairing_t *pairing) {
    for (guint i = 0; i < pairing->ways->len; i++) {
        settle_receives(pairing, pairing->ways->pdata[i]);
    }
}

static void settle_sends(const pairing_t *pairing, way_t *way) {
    for (half_t *sent = NULL; (sent = g_queue_peek_head(&way->sent)) != NULL &&
                              sent->time_us + LOST_AFTER_US < now_of(pairing);) {
        way->lost++;
        pairing->counts->lost++;
        TRACE_PAIRED(EVENT_LOST, .device = way->from, .peer = way->to, .origin = way->from,
                     .number = sent->number, .code = sent->code, .name = "not received",
                     .data = sent->bytes, .size = sent->size);
        g_free(g_queue_pop_head(&way->sent));
    }
}

static void sweep(alarm_t *alarm) {
    pairing_t *pairing = OWNER_OF(alarm, pairing_t, sweep);
    settle_all_receives(pairing);
    for (guint i = 0; i < pairing->ways->len; i++) {
        settle_sends(pairing, pairing->ways->pdata[i]);
    }
    agenda_set(&pairing->world->agenda, alarm, (uint64_t)now_of(pairing) + SWEEP_US, RANK_MODEL);
}

void pairing_note_send(pairing_t *pairing, const report_t *report,
                       bool (*reaches)(const device_t *device)) {
    const world_t *world = pairing->world;
    const device_t *device = report->device;
    uint32_t number = carrier_next_number(device);
    pairing->counts->sent++;
    TRACE_PAIRED(EVENT_SEND, .device = device->index,
                 .peer = report->other != NULL ? report->other->index : NO_DEVICE,
                 .origin = device->index, .number = number, .code = report->code,
                 .data = report->bytes, .size = report->size);
    for (guint i = 0; i < world->devices->len; i++) {
        const device_t *other = world_device(world, i);
        if (other != device && device_is_running(other) &&
            (other == report->other || (reaches != NULL && reaches(other)))) {
            add_half(&find_way(pairing, device->index, i)->sent, report, number);
        }
    }
    settle_all_receives(pairing);
}

void pairing_note_receive(pairing_t *pairing, const report_t *report) {
    way_t *way = find_way(pairing, report->other != NULL ? report->other->index : NO_DEVICE,
                          report->device->index);
    add_half(&way->received, report, 0);
    settle_receives(pairing, way);
}

bool pairing_connects(const pairing_t *pairing, const device_t *from, const device_t *to) {
    const way_t *way = find_way(pairing, from->index, to->index);
    return way->paired > 0 && now_of(pairing) - way->latest_us < CONNECTED_US &&
           device_is_running(from) && device_is_running(to);
}

static void sum_up_way(const pairing_t *pairing, const way_t *way) {
    g_autofree char *latency =
        way->paired > 0 ? g_strdup_printf("; latency %.1f to %.1f ms, mean %.1f",
                                          (double)way->least_us / 1000, (double)way->most_us / 1000,
                                          (double)way->total_us / 1000 / (double)way->paired)
                        : g_strdup("");
    pairing_remark(pairing,
                   "real %s from %s to %s: %" PRIu64 " received, %" PRIu64
                   " lost, %u too late to tell%s",
                   LINK_NAMES[pairing->id], world_device(pairing->world, way->from)->name,
                   world_device(pairing->world, way->to)->name, way->paired, way->lost,
                   way->sent.length, latency);
}

/* A board's clock starts anew when it boots. */
static void forget_clock(link_t *link, device_t *device) {
    GArray *clocks = OWNER_OF(link, pairing_t, link)->clocks;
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
    pairing_t *pairing = OWNER_OF(link, pairing_t, link);
    g_ptr_array_unref(pairing->ways);
    g_array_unref(pairing->clocks);
}

pairing_t *pairing_add(world_t *world, link_id_t id, radio_counts_t *counts) {
    pairing_t *pairing = world_alloc(world, sizeof *pairing);
    *pairing = (pairing_t){.link = {forget_clock, ignore_move, forget_clock, release, NULL},
                           .world = world,
                           .id = id,
                           .counts = counts,
                           .sweep.ring = sweep,
                           .ways = g_ptr_array_new_with_free_func(free_way),
                           .clocks = g_array_new(FALSE, TRUE, sizeof(board_clock_t))};
    g_array_set_size(pairing->clocks, world->devices->len);
    world_add_link(world, &pairing->link);
    sweep(&pairing->sweep);
    return pairing;
}

pairing_t *pairing_of(const world_t *world, link_id_t id) {
    for (link_t *link = world->links; link != NULL; link = link->next) {
        if (link->release == release && OWNER_OF(link, pairing_t, link)->id == id) {
            return OWNER_OF(link, pairing_t, link);
        }
    }
    return NULL;
}

void pairing_sum_up(const world_t *world) {
    for (link_id_t id = 0; id < LINK_ANY; id++) {
        const pairing_t *pairing = pairing_of(world, id);
        for (guint i = 0; pairing != NULL && i < pairing->ways->len; i++) {
            const way_t *way = pairing->ways->pdata[i];
            if (way->from != NO_DEVICE) {
                sum_up_way(pairing, way);
            }
        }
    }
}
