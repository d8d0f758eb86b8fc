/* The listener may run on a firmware's small stack, so it only copies. Compressing, and asking the
 * scenario what a packet means, wait for the next tick. */
#include "journal_inside.h"

#define CHUNK_BYTES (64U * 1024)
#define RECORD_ROOM (2 + 12 * NUMBER_ROOM)
#define WRITE_EVERY_US 500000
#define COMPRESSION_LEVEL (-1)

enum {
    QUICK_NAMES = 256,
    QUICK_PACKETS = 4096,
    MOST_MEANINGS = 200000, /* later packets are shown as bytes */
};

typedef struct {
    uint32_t origin;
    GBytes *key;
} unread_packet_t;

struct writer {
    listener_t listener;
    journal_t *journal;
    world_t *world;
    decoder_t decoder;
    chunk_t *chunk; /* the last */
    uint32_t capacity, packed_chunks;
    uint64_t world_us;
    size_t kept_bytes, packed_bytes;
    gint64 written_us;
    ZSTD_CCtx *packer;
    GHashTable *names, *looks; /* from addresses to numbers plus 1 */
    GArray *unread;
    struct {
        const char *name;
        uint32_t number;
    } quick_names[QUICK_NAMES];
    uint64_t quick_packets[QUICK_PACKETS]; /* hashes of some whose meaning has been asked for */
};

G_GNUC_NO_INLINE static void begin_chunk(writer_t *writer, uint32_t least_bytes) {
    journal_t *journal = writer->journal;
    writer->capacity = MAX(least_bytes, CHUNK_BYTES);
    writer->world_us = 0;
    chunk_t chunk = {.raw = g_malloc(writer->capacity),
                     .start_us = writer->world->now_us,
                     .events_before = journal->event_count};
    g_array_append_val(journal->chunks, chunk);
    writer->chunk = chunk_at(journal, journal->chunks->len - 1);
}

static inline uint8_t *put_field(uint8_t *at, uint8_t *has, uint8_t bit, bool is_there,
                                 uint64_t number) {
    if (is_there) {
        *has |= bit;
        return put_number(at, number);
    }
    return at;
}

/* `name` is its number plus 1, or 0. */
static inline void put_record(writer_t *writer, const event_t *record, uint32_t name) {
    if (UNLIKELY(writer->chunk->size + RECORD_ROOM + record->size > writer->capacity)) {
        begin_chunk(writer, RECORD_ROOM + record->size);
    }
    uint8_t *head = writer->chunk->raw + writer->chunk->size;
    uint64_t now_us = writer->world->now_us;
    int64_t value = record->value - (record->kind == EVENT_FLIGHT ? (int64_t)record->time_us : 0);
    uint8_t has = 0;
    uint8_t *at = put_number(head + 2, now_us - writer->world_us);
    at = put_number(at, folded((int64_t)(record->time_us - now_us)));
    at = put_number(at, record->device + 1U);
    at = put_field(at, &has, HAS_PEER, record->peer != 0, record->peer + 1U);
    at = put_field(at, &has, HAS_ORIGIN, record->origin != record->device, record->origin + 1U);
    at = put_field(at, &has, HAS_NUMBER, record->number != 0, record->number);
    at = put_field(at, &has, HAS_CODE, record->code != 0, record->code);
    at = put_field(at, &has, HAS_VALUE, value != 0, folded(value));
    at = put_field(at, &has, HAS_LINK, record->link != 0, record->link);
    at = put_field(at, &has, HAS_NAME, name != 0, name - 1);
    at = put_field(at, &has, HAS_DATA, record->size != 0, record->size);
    if (record->size == 1) {
        *at = *(const uint8_t *)record->data;
    } else if (record->size > 0) {
        memcpy(at, record->data, record->size);
    }
    head[0] = (uint8_t)record->kind;
    head[1] = has;
    writer->world_us = now_us;
    writer->chunk->size = (uint32_t)(at + record->size - writer->chunk->raw);
    writer->journal->event_count++;
}

G_GNUC_NO_INLINE static void put_own(writer_t *writer, int kind, event_t record) {
    record.kind = (event_kind_t)kind;
    record.time_us = writer->world->now_us;
    put_record(writer, &record, 0);
    if (kind != RECORD_FACTS) {
        journal_note(writer->journal, &record);
    }
}

// NOLINTBEGIN(performance-no-int-to-ptr): GLib's way to keep numbers in a table
G_GNUC_NO_INLINE static uint32_t find_name(writer_t *writer, const char *name) {
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(writer->names, name));
    if (number == 0) {
        put_own(writer, RECORD_NAME, (event_t){.data = name, .size = (uint32_t)strlen(name)});
        number = writer->journal->names->len;
        g_hash_table_insert(writer->names, (char *)name, GUINT_TO_POINTER(number));
    }
    return number;
}

static uint32_t find_look(writer_t *writer, const look_t *look) {
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(writer->looks, look));
    if (number == 0) {
        g_autoptr(GByteArray) packed = look_pack(look);
        put_own(writer, RECORD_LOOK, (event_t){.data = packed->data, .size = packed->len});
        number = writer->journal->looks->len;
        g_hash_table_insert(writer->looks, (look_t *)look, GUINT_TO_POINTER(number));
    }
    return number;
}
// NOLINTEND(performance-no-int-to-ptr)

static inline uint32_t number_of_name(writer_t *writer, const char *name) {
    size_t slot = (uintptr_t)name * UINT64_C(0x9E3779B97F4A7C15) >> 56;
    if (UNLIKELY(writer->quick_names[slot].name != name)) {
        writer->quick_names[slot].name = name;
        writer->quick_names[slot].number = find_name(writer, name);
    }
    return writer->quick_names[slot].number;
}

G_GNUC_NO_INLINE static void ask_for_meaning(writer_t *writer, uint32_t look,
                                             const event_t *event) {
    GHashTable *meanings = writer->journal->meanings;
    GBytes *key = journal_meaning_key(look, event->data, event->size);
    if (g_hash_table_size(meanings) < MOST_MEANINGS && !g_hash_table_contains(meanings, key)) {
        g_hash_table_insert(meanings, g_bytes_ref(key), NULL);
        g_array_append_val(writer->unread, ((unread_packet_t){event->origin, key}));
    } else {
        g_bytes_unref(key);
    }
}

static inline void notice_packet(writer_t *writer, const event_t *event) {
    uint32_t look = g_array_index(writer->journal->devices, known_device_t, event->origin).look;
    uint64_t hash = (uint64_t)look << 32;
    for (uint32_t i = 0; look != 0 && i < event->size; i++) {
        hash = (hash ^ (((const uint8_t *)event->data)[i] + 256U)) * UINT64_C(0x9E3779B97F4A7C15);
    }
    uint64_t *seen = &writer->quick_packets[(hash >> 40) % QUICK_PACKETS];
    if (UNLIKELY(look != 0 && *seen != hash)) {
        *seen = hash;
        ask_for_meaning(writer, look, event);
    }
}

G_GNUC_NO_INLINE static void put_rare(writer_t *writer, event_t event) {
    if (event.kind == EVENT_LOOK) {
        event.number = find_look(writer, event.data);
        event.size = 0;
    }
    uint32_t name = event.name != NULL ? number_of_name(writer, event.name) : 0;
    if (event.kind == EVENT_LOOK && writer->journal->looks->pdata[event.number - 1] == NULL) {
        return;
    }
    put_record(writer, &event, name);
    event.name = name != 0 ? writer->journal->names->pdata[name - 1] : "";
    journal_note(writer->journal, &event);
}

#define RARE_EVENTS                                                                                \
    (EVENT_BIT(EVENT_DEVICE) | EVENT_BIT(EVENT_PART) | EVENT_BIT(EVENT_LOOK) |                     \
     EVENT_BIT(EVENT_HAND))

static void hear(listener_t *listener, const event_t *event) {
    writer_t *writer = OWNER_OF(listener, writer_t, listener);
    if (UNLIKELY((EVENT_BIT(event->kind) & RARE_EVENTS) != 0)) {
        put_rare(writer, *event);
        return;
    }
    /* The link's own delays show in the flights, and its drops as losses. */
    if (event->kind == EVENT_FAULT && !((const fault_t *)event->data)->injected) {
        return;
    }
    if (event->kind == EVENT_SEND) {
        notice_packet(writer, event);
    }
    put_record(writer, event, event->name != NULL ? number_of_name(writer, event->name) : 0);
}

journal_t *journal_begin(world_t *world, decoder_t decoder, size_t kept_bytes) {
    journal_t *journal = journal_new();
    writer_t *writer = journal->writer = g_new0(writer_t, 1);
    writer->listener = (listener_t){
        .mask = EVENT_ALL & ~(EVENT_BIT(EVENT_YIELD) | EVENT_BIT(EVENT_OUTSIDE)), .hear = hear};
    writer->journal = journal;
    writer->world = world;
    writer->decoder = decoder;
    writer->kept_bytes = kept_bytes;
    writer->written_us = g_get_monotonic_time();
    writer->packer = ZSTD_createCCtx();
    writer->names = g_hash_table_new(NULL, NULL);
    writer->looks = g_hash_table_new(NULL, NULL);
    writer->unread = g_array_new(FALSE, FALSE, sizeof(unread_packet_t));
    ZSTD_CCtx_setParameter(writer->packer, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setParameter(writer->packer, ZSTD_c_checksumFlag, 1);
    begin_chunk(writer, 0);
    trace_attach(&world->trace, &writer->listener);
    return journal;
}

/* ---- Between steps */

static void read_meanings(writer_t *writer) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < writer->unread->len; i++) {
        unread_packet_t *packet = &g_array_index(writer->unread, unread_packet_t, i);
        uint32_t look = 0;
        const uint8_t *bytes = (const uint8_t *)g_bytes_get_data(packet->key, NULL) + sizeof look;
        uint32_t size = (uint32_t)(g_bytes_get_size(packet->key) - sizeof look);
        memcpy(&look, bytes - sizeof look, sizeof look);
        g_string_append_len(g_string_truncate(text, 0), (const char *)bytes, size);
        if (size > 0 &&
            writer->decoder.append(writer->decoder.context, packet->origin, bytes, size, text) &&
            text->len > size) {
            put_own(
                writer, RECORD_MEANING,
                (event_t){
                    .number = look, .value = size, .data = text->str, .size = (uint32_t)text->len});
        }
        g_bytes_unref(packet->key);
    }
    g_array_set_size(writer->unread, 0);
}

static void pack_full_chunks(writer_t *writer) {
    journal_t *journal = writer->journal;
    /* Those of this tick may not have been read yet. */
    for (;
         writer->packed_bytes > writer->kept_bytes && journal->first_chunk < writer->packed_chunks;
         journal->first_chunk++) {
        chunk_t *oldest = chunk_at(journal, journal->first_chunk);
        writer->packed_bytes -= g_bytes_get_size(oldest->packed);
        g_clear_pointer(&oldest->packed, g_bytes_unref);
        g_clear_pointer(&oldest->raw, g_free);
    }
    for (; writer->packed_chunks + 1 < journal->chunks->len; writer->packed_chunks++) {
        chunk_t *chunk = chunk_at(journal, writer->packed_chunks);
        size_t size = ZSTD_compressBound(chunk->size);
        void *packed = g_malloc(size);
        size = ZSTD_compress2(writer->packer, packed, size, chunk->raw, chunk->size);
        g_assert(!ZSTD_isError(size));
        chunk->packed = g_bytes_new_take(g_realloc(packed, size), size);
        g_clear_pointer(&chunk->raw, g_free);
        writer->packed_bytes += size;
        journal_write_chunk(journal, chunk);
    }
}

static void end_chunk(writer_t *writer) {
    put_own(writer, RECORD_CLOCK, (event_t){0});
    begin_chunk(writer, 0);
    writer->written_us = g_get_monotonic_time();
}

void journal_tick(journal_t *journal) {
    writer_t *writer = journal->writer;
    read_meanings(writer);
    journal->end_us = writer->world->now_us;
    if (journal->path != NULL && g_get_monotonic_time() > writer->written_us + WRITE_EVERY_US &&
        (writer->chunk->size > 0 || writer->chunk->start_us < journal->end_us)) {
        end_chunk(writer);
    }
    pack_full_chunks(writer);
}

void journal_flush(journal_t *journal) {
    gsize size = 0;
    g_autofree char *facts = g_key_file_to_data(journal->facts, &size, NULL);
    journal_tick(journal);
    put_own(journal->writer, RECORD_FACTS, (event_t){.data = facts, .size = (uint32_t)size});
    end_chunk(journal->writer);
    pack_full_chunks(journal->writer);
}

void journal_leave_world(journal_t *journal) {
    writer_t *writer = g_steal_pointer(&journal->writer);
    if (writer == NULL) {
        return;
    }
    trace_detach(&writer->world->trace, &writer->listener);
    for (guint i = 0; i < writer->unread->len; i++) {
        g_bytes_unref(g_array_index(writer->unread, unread_packet_t, i).key);
    }
    g_array_unref(writer->unread);
    g_hash_table_unref(writer->names);
    g_hash_table_unref(writer->looks);
    ZSTD_freeCCtx(writer->packer);
    g_free(writer);
}
