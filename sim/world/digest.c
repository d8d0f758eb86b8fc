#include "digest.h"

#include "agenda.h"
#include "draw.h"

#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t digest_of_event(const event_t *event) {
    uint64_t hash = draw(event->time_us, (uint64_t)event->device << 8 | event->kind);
    switch (event->kind) {
    case EVENT_PROBE:
        hash = XXH3_64bits_withSeed(event->name, strlen(event->name),
                                    draw(hash, (uint64_t)event->value));
        break;
    case EVENT_SEND:
        hash = draw(hash, event->peer);
        break;
    case EVENT_RECEIVE:
        hash = draw(hash, event->origin);
        break;
    case EVENT_CRASH:
        /* Its text names files, which differ from machine to machine. */
        return hash;
    default:
        hash =
            draw(draw(hash, (uint64_t)event->number << 32 | event->code), (uint64_t)event->value);
    }
    return XXH3_64bits_withSeed(event->data, event->size, hash);
}

static void add_event(listener_t *listener, const event_t *event) {
    OWNER_OF(listener, digest_t, listener)->value += digest_of_event(event);
}

void digest_attach(digest_t *digest, trace_t *trace) {
    *digest = (digest_t){
        .listener.hear = add_event,
        .listener.mask = DIGEST_EVENTS,
    };
    trace_attach(trace, &digest->listener);
}
