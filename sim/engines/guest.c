#include "guest.h"

#include "base/memory.h"
#include "base/status.h"
#include "bridge.h"
#include "process.h"

#include <string.h>
#include <unistd.h>

enum {
    ANSWER_MS = 8000,
    RESEND_MS = 50,
    MOST_HEAP_BYTES = 256 << 20,
};

G_GNUC_PRINTF(2, 3) static void end_badly(guest_t *guest, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!guest->has_ended) {
        guest->error = g_error_new_valist(HEXBENCH_ERROR, STATUS_BENCH, format, arguments);
    }
    va_end(arguments);
    guest->has_ended = true;
}

/* In short waits, since ENet sends a lost packet again only between two. */
static bool await_event(ENetHost *host, ENetEvent *event, uint32_t wait_ms) {
    int result = 0;
    do {
        uint32_t part_ms = MIN(wait_ms, RESEND_MS);
        result = enet_host_service(host, event, part_ms);
        wait_ms -= part_ms;
    } while (result == 0 && wait_ms > 0);
    return result > 0;
}

static bool take_note(guest_t *guest, uint32_t wait_ms, note_t *note) {
    ENetEvent event;
    while (!note_take(&guest->stream, note)) {
        if (guest->has_ended ||
            (!await_event(guest->host, &event, wait_ms) && !note_is_overdue(&guest->stream))) {
            return false;
        }
        if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            enet_stream_accept(&guest->stream, event.packet);
        } else {
            end_badly(guest, "the connection to the world was lost");
        }
    }
    if (note->header.kind == NOTE_REFUSED) {
        end_badly(guest, "the world refused: %s", note->payload);
    }
    guest->has_ended |= note->header.kind == NOTE_GOODBYE;
    return !guest->has_ended;
}

static bool expect_note(guest_t *guest, note_kind_t kind, note_t *note) {
    if (!take_note(guest, ANSWER_MS, note) || note->header.kind != kind) {
        end_badly(guest, "the world does not answer as hexbench does");
    }
    return !guest->has_ended;
}

bool guest_knock(guest_t *guest, const char *address, const char *code, const char *wanted) {
    *guest = (guest_t){.image_descriptor = -1};
    if (!address_parse(address, &guest->world, &guest->error)) {
        return false;
    }
    ENetEvent event = {0};
    guest->host = enet_stream_client(&guest->world);
    if (guest->host == NULL ||
        enet_host_connect(guest->host, &guest->world, 1, VISITOR_TOKEN) == NULL ||
        !await_event(guest->host, &event, ANSWER_MS) || event.type != ENET_EVENT_TYPE_CONNECT) {
        end_badly(guest,
                  "no world answers at %s. It needs --on DEVICE=remote, and --listen to be reached "
                  "from another machine",
                  address);
        return false;
    }
    enet_stream_open(&guest->stream, event.peer);
    note_expect_liveness(&guest->stream);
    g_autoptr(GString) request = g_string_new(code);
    g_string_append(g_string_append_c(request, '\0'), wanted != NULL ? wanted : "");
    note_send(&guest->stream, NOTE_JOIN, (const uint32_t[]){WIRE_VERSION}, 1, request->str,
              request->len);
    note_t offer;
    guest->name = expect_note(guest, NOTE_OFFER, &offer) ? g_strdup(offer.payload) : NULL;
    return guest->name != NULL;
}

bool guest_enter(guest_t *guest, const program_t *program) {
    GBytes *file = program_file(program);
    guest->image_descriptor = memory_file_new(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    uint64_t identity = program_identity(program);
    note_send(&guest->stream, NOTE_READY,
              (const uint32_t[]){(uint32_t)identity, (uint32_t)(identity >> 32)}, 2, NULL, 0);
    note_t welcome;
    return expect_note(guest, NOTE_WELCOME, &welcome);
}

static void spawn(guest_t *guest, const uint32_t *numbers) {
    child_kill(&guest->child);
    guest->token = numbers[0];
    const launch_t launch = {guest->image_descriptor, MIN(numbers[1], MOST_HEAP_BYTES),
                             guest->world, guest->token};
    guest->has_ended = !process_launch(&guest->child, &launch, &(process_desc_t){0}, &guest->error);
}

bool guest_next_event(guest_t *guest, uint32_t wait_ms, note_t *note) {
    if (guest->child.pid != 0 && !child_is_running(&guest->child)) {
        note_send(&guest->stream, NOTE_DIED, &guest->token, 1, guest->child.ending,
                  strlen(guest->child.ending));
    }
    while (take_note(guest, wait_ms, note)) {
        if (note->header.kind == NOTE_EVENT) {
            return true;
        }
        if (note->header.kind == NOTE_SPAWN) {
            spawn(guest, note->header.numbers);
        }
    }
    return false;
}

void guest_leave(guest_t *guest) {
    child_kill(&guest->child);
    if (guest->stream.peer != NULL) {
        enet_peer_disconnect_now(guest->stream.peer, 0);
    }
    enet_stream_close(&guest->stream);
    g_clear_pointer(&guest->host, enet_host_destroy);
    g_clear_error(&guest->error);
    g_free(guest->name);
    if (guest->image_descriptor >= 0) {
        close(guest->image_descriptor);
    }
}
