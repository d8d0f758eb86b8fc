#include "lobby.h"

#include "base/text.h"
#include "world/trace_order.h"

#include <string.h>
#include <sys/random.h>

#define INTRODUCTION_US (G_USEC_PER_SEC * INT64_C(10))
#define SHOWN_EVENTS                                                                               \
    (EVENT_BIT(EVENT_PART) | EVENT_BIT(EVENT_POWER) | EVENT_BIT(EVENT_CRASH) |                     \
     EVENT_BIT(EVENT_INPUT) | EVENT_BIT(EVENT_OUTPUT) | EVENT_BIT(EVENT_PROBE) |                   \
     EVENT_BIT(EVENT_LOG) | EVENT_BIT(EVENT_MARK) | EVENT_BIT(EVENT_TROUBLE))

enum {
    MOST_STRANGERS = 8,
    MOST_INPUTS = 256,
    AWAIT_MS = 100,
};

struct visitor {
    line_t line;
    berth_t *berth; /* that it was offered */
    bool is_welcome;
    gint64 came_us;
};

struct lobby {
    hub_t *hub;
    const char *scenario;
    void (*tell)(const char *line);
    char code[JOIN_CODE_LETTERS + 1];
    GPtrArray *berths, *visitors;
};

G_GNUC_PRINTF(2, 3) static void tell(const lobby_t *lobby, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    lobby->tell(line);
}

/* ---- What the visitor's window shows */

static void send_event(visitor_t *visitor, const event_t *event) {
    const uint32_t numbers[] = {event->kind,
                                event->number,
                                event->code,
                                (uint32_t)event->value,
                                (uint32_t)event->time_us,
                                (uint32_t)(event->time_us >> 32)};
    g_autoptr(GString) payload = g_string_new(event->name);
    g_string_append_c(payload, '\0');
    if (event->size > 0) {
        g_string_append_len(payload, event->data, MIN(event->size, NOTE_LARGEST_PAYLOAD));
    }
    note_send(&visitor->line.stream, NOTE_EVENT, numbers, G_N_ELEMENTS(numbers), payload->str,
              payload->len);
}

static void hear(listener_t *listener, const event_t *event) {
    berth_t *berth = OWNER_OF(listener, berth_t, listener);
    if (berth->device == NULL || event->device != berth->device->index) {
        return;
    }
    for (guint i = 0; i < berth->state->len; i++) {
        const event_t *old = berth->state->pdata[i];
        if (old->kind == event->kind && old->name == event->name) {
            g_ptr_array_remove_index(berth->state, i);
            break;
        }
    }
    g_ptr_array_add(berth->state, event_copy(event));
    if (berth->visitor != NULL) {
        send_event(berth->visitor, event);
    }
}

/* ---- Visitors */

static void dismiss(lobby_t *lobby, visitor_t *visitor, note_kind_t kind, const char *why) {
    note_send(&visitor->line.stream, kind, NULL, 0, why, strlen(why));
    if (visitor->is_welcome) {
        visitor->berth->visitor = NULL;
    }
    enet_stream_close(&visitor->line.stream);
    g_ptr_array_remove(lobby->visitors, visitor);
}

static line_t *admit(void *context) {
    lobby_t *lobby = context;
    if (lobby->visitors->len >= lobby->berths->len + MOST_STRANGERS) {
        return NULL;
    }
    visitor_t *visitor = g_new0(visitor_t, 1);
    visitor->came_us = g_get_monotonic_time();
    g_ptr_array_add(lobby->visitors, visitor);
    return &visitor->line;
}

static bool is_offered(const lobby_t *lobby, const berth_t *berth) {
    for (guint i = 0; i < lobby->visitors->len; i++) {
        if (((const visitor_t *)lobby->visitors->pdata[i])->berth == berth) {
            return true;
        }
    }
    return false;
}

/* These return why the visitor must go, or NULL. */

static char *hear_join(const lobby_t *lobby, visitor_t *visitor, const note_t *note) {
    if (note->header.numbers[0] != WIRE_VERSION) {
        return g_strdup_printf(
            "the world speaks protocol version %u, and the joining side version %u", WIRE_VERSION,
            note->header.numbers[0]);
    }
    if (!is_loopback(&visitor->line.stream.peer->address) &&
        g_ascii_strcasecmp(note->payload, lobby->code) != 0) {
        return g_strdup(
            "the join code is missing or wrong; give the one that the world printed, with --code");
    }
    const char *wanted = note_second_text(note);
    for (guint i = 0; i < lobby->berths->len; i++) {
        berth_t *berth = lobby->berths->pdata[i];
        if (!is_offered(lobby, berth) && (*wanted == '\0' || strcmp(wanted, berth->name) == 0)) {
            visitor->berth = berth;
            note_send(&visitor->line.stream, NOTE_OFFER, NULL, 0, berth->name, strlen(berth->name));
            return NULL;
        }
    }
    return g_strdup_printf("no device%s%s is waiting to be joined. If its last player has only "
                           "just been cut off, try again in 6 s",
                           *wanted != '\0' ? " named " : "", wanted);
}

static char *hear_ready(const lobby_t *lobby, visitor_t *visitor, const note_t *note) {
    berth_t *berth = visitor->berth;
    if (((uint64_t)note->header.numbers[1] << 32 | note->header.numbers[0]) != berth->firmware) {
        return g_strdup_printf("the firmware of %s differs between the world and the joining side",
                               berth->name);
    }
    visitor->is_welcome = true;
    berth->visitor = visitor;
    g_clear_pointer(&berth->invitation, g_free);
    berth->rejoined = berth->was_taken;
    berth->was_taken = true;
    note_send(&visitor->line.stream, NOTE_WELCOME, NULL, 0, NULL, 0);
    for (guint i = 0; i < berth->state->len; i++) {
        send_event(visitor, berth->state->pdata[i]);
    }
    tell(lobby, "%s has joined", berth->name);
    return NULL;
}

static char *hear_note(const lobby_t *lobby, visitor_t *visitor, const note_t *note) {
    berth_t *berth = visitor->berth;
    uint8_t kind = note->header.kind;
    if (kind == NOTE_JOIN && berth == NULL) {
        return hear_join(lobby, visitor, note);
    }
    if (kind == NOTE_READY && berth != NULL && !visitor->is_welcome) {
        return hear_ready(lobby, visitor, note);
    }
    if (kind == NOTE_DIED && visitor->is_welcome) {
        if (note->header.numbers[0] == berth->token) {
            g_snprintf(berth->ending, sizeof berth->ending, "on the joining side, %s",
                       note->payload);
        }
        return NULL;
    }
    if (kind == NOTE_INPUT && visitor->is_welcome && berth->inputs->len < MOST_INPUTS) {
        g_array_append_val(berth->inputs, note->header);
        return NULL;
    }
    return g_strdup("it sent too much, or something that the protocol does not allow");
}

void lobby_attend(lobby_t *lobby) {
    for (guint i = lobby->visitors->len; i-- > 0;) {
        visitor_t *visitor = lobby->visitors->pdata[i];
        g_autofree char *refusal = NULL;
        note_t note;
        while (refusal == NULL && note_take(&visitor->line.stream, &note)) {
            refusal = hear_note(lobby, visitor, &note);
        }
        /* Only those who knew the code are worth a line: strangers could fill the terminal. */
        if (refusal != NULL && visitor->berth != NULL) {
            tell(lobby, "refused a join: %s", refusal);
        }
        bool is_late =
            !visitor->is_welcome && g_get_monotonic_time() - visitor->came_us > INTRODUCTION_US;
        bool is_lost = visitor->line.is_broken || note_is_overdue(&visitor->line.stream);
        if (refusal != NULL || is_late || is_lost) {
            dismiss(lobby, visitor, NOTE_REFUSED, refusal != NULL ? refusal : "it took too long");
        }
    }
}

/* ---- Berths */

static void free_berth(void *data) {
    berth_t *berth = data;
    g_free(berth->name);
    g_free(berth->invitation);
    g_ptr_array_unref(berth->state);
    g_array_unref(berth->inputs);
    g_free(berth);
}

lobby_t *lobby_new(hub_t *hub, const char *scenario, void (*tell_user)(const char *line)) {
    static const char LETTERS[] = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
    lobby_t *lobby = g_new(lobby_t, 1);
    *lobby = (lobby_t){hub,
                       scenario,
                       tell_user,
                       "",
                       g_ptr_array_new_with_free_func(free_berth),
                       g_ptr_array_new_with_free_func(g_free)};
    uint8_t bytes[JOIN_CODE_LETTERS];
    while (getrandom(bytes, sizeof bytes, 0) < 0) {
    }
    for (size_t i = 0; i < sizeof bytes; i++) {
        lobby->code[i] = LETTERS[bytes[i] % (sizeof LETTERS - 1)];
    }
    hub_admit_visitors(hub, admit, lobby);
    return lobby;
}

void lobby_free(lobby_t *lobby) {
    hub_admit_visitors(lobby->hub, NULL, NULL);
    while (lobby->visitors->len > 0) {
        dismiss(lobby, lobby->visitors->pdata[0], NOTE_GOODBYE, "");
    }
    g_ptr_array_unref(lobby->visitors);
    g_ptr_array_unref(lobby->berths);
    g_free(lobby);
}

const GPtrArray *lobby_berths(const lobby_t *lobby) {
    return lobby->berths;
}

berth_t *lobby_open_berth(lobby_t *lobby, device_t *device, uint64_t firmware) {
    berth_t *berth = NULL;
    for (guint i = 0; i < lobby->berths->len && berth == NULL; i++) {
        berth_t *known = lobby->berths->pdata[i];
        berth =
            strcmp(known->name, device->name) == 0 && known->firmware == firmware ? known : NULL;
    }
    if (berth == NULL) {
        berth = g_new(berth_t, 1);
        *berth = (berth_t){.name = g_strdup(device->name),
                           .firmware = firmware,
                           .state = g_ptr_array_new_with_free_func(g_free),
                           .inputs = g_array_new(FALSE, FALSE, sizeof(wire_header_t))};
        g_ptr_array_add(lobby->berths, berth);
    }
    berth->device = device;
    berth->listener = (listener_t){.mask = SHOWN_EVENTS, .hear = hear};
    trace_attach(&device->world->trace, &berth->listener);
    return berth;
}

void berth_close(berth_t *berth) {
    berth->device = NULL;
    g_ptr_array_set_size(berth->state, 0);
    g_array_set_size(berth->inputs, 0);
}

const char *lobby_invite(lobby_t *lobby, berth_t *berth) {
    if (berth->invitation == NULL) {
        const ENetAddress *address = hub_address(lobby->hub);
        char host[64] = "THIS-MACHINE";
        if (address->host != ENET_HOST_ANY) {
            enet_address_get_host_ip(address, host, sizeof host);
        }
        g_autoptr(GString) scenario = g_string_new(NULL);
        text_append_shell_word(scenario, lobby->scenario);
        berth->invitation =
            g_strdup_printf("%s waits for: hexbench join %s:%u %s%s%s", berth->name, host,
                            address->port, scenario->str, is_loopback(address) ? "" : " --code ",
                            is_loopback(address) ? "" : lobby->code);
        lobby->tell(berth->invitation);
    }
    return berth->invitation;
}

bool lobby_hears(lobby_t *lobby, const berth_t *berth) {
    if (berth->visitor == NULL) {
        return false;
    }
    ENetPeer *peer = berth->visitor->line.stream.peer;
    enet_uint32 heard = peer->lastReceiveTime;
    enet_peer_ping(peer);
    while (berth->visitor != NULL && peer->lastReceiveTime == heard) {
        hub_service(lobby->hub, AWAIT_MS);
        lobby_attend(lobby);
    }
    return berth->visitor != NULL;
}

bool berth_spawn(berth_t *berth, uint32_t token) {
    berth->token = token;
    berth->ending[0] = '\0';
    if (berth->visitor != NULL) {
        const uint32_t numbers[] = {token, berth->device->board->heap_bytes};
        note_send(&berth->visitor->line.stream, NOTE_SPAWN, numbers, G_N_ELEMENTS(numbers), NULL,
                  0);
    }
    return berth->visitor != NULL;
}
