#include "digest.h"

#include "agenda.h"
#include "draw.h"

#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

static void add_event(listener_t *listener, const event_t *event) {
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
        OWNER_OF(listener, digest_t, listener)->value += hash;
        return;
    default:
        hash =
            draw(draw(hash, (uint64_t)event->number << 32 | event->code), (uint64_t)event->value);
    }
    OWNER_OF(listener, digest_t, listener)->value +=
        XXH3_64bits_withSeed(event->data, event->size, hash);
}

void digest_attach(digest_t *digest, trace_t *trace) {
    *digest = (digest_t){
        .listener.hear = add_event,
        .listener.mask = EVENT_BIT(EVENT_PLACE) | EVENT_BIT(EVENT_POWER) | EVENT_BIT(EVENT_CRASH) |
                         EVENT_BIT(EVENT_INPUT) | EVENT_BIT(EVENT_OUTPUT) | EVENT_BIT(EVENT_PROBE) |
                         EVENT_BIT(EVENT_LOG) | EVENT_BIT(EVENT_STORE) | EVENT_BIT(EVENT_SEND) |
                         EVENT_BIT(EVENT_RECEIVE),
    };
    trace_attach(trace, &digest->listener);
}
