/* A journal's tables, and reading it. */
#include "journal_inside.h"

#include "base/text.h"

enum {
    LONGEST_TEXT = 4096, /* of a name or a meaning, which any number of events may repeat */
    LARGE_CHUNK_BYTES = 1 << 20,
};

static void clear_chunk(void *data) {
    chunk_t *chunk = data;
    g_clear_pointer(&chunk->packed, g_bytes_unref);
    g_clear_pointer(&chunk->raw, g_free);
}

static void clear_device(void *device) {
    g_ptr_array_unref(((known_device_t *)device)->parts);
}

journal_t *journal_new(void) {
    journal_t *journal = g_new(journal_t, 1);
    *journal = (journal_t){
        .chunks = g_array_new(FALSE, FALSE, sizeof(chunk_t)),
        .facts = g_key_file_new(),
        .inputs = g_array_new(FALSE, FALSE, sizeof(stamped_input_t)),
        .devices = g_array_new(FALSE, FALSE, sizeof(known_device_t)),
        .names = g_ptr_array_new_with_free_func(g_free),
        .looks = g_ptr_array_new(),
        .memory = g_ptr_array_new_with_free_func(g_free),
        .meanings = g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
                                          (GDestroyNotify)g_bytes_unref, g_free),
        .unpacker = ZSTD_createDCtx(),
        .aligned = g_byte_array_new(),
    };
    g_array_set_clear_func(journal->chunks, clear_chunk);
    g_array_set_clear_func(journal->devices, clear_device);
    return journal;
}

void journal_free(journal_t *journal) {
    journal_leave_world(journal);
    journal_close_file(journal, NULL);
    g_array_unref(journal->chunks);
    g_key_file_unref(journal->facts);
    g_array_unref(journal->inputs);
    g_array_unref(journal->devices);
    g_ptr_array_unref(journal->names);
    g_ptr_array_unref(journal->looks);
    g_ptr_array_unref(journal->memory);
    g_hash_table_unref(journal->meanings);
    ZSTD_freeDCtx(journal->unpacker);
    g_byte_array_unref(journal->aligned);
    g_free(journal);
}

GKeyFile *journal_facts(const journal_t *journal) {
    return journal->facts;
}

uint64_t journal_end_us(const journal_t *journal) {
    return journal->end_us;
}

const GArray *journal_inputs(const journal_t *journal) {
    return journal->inputs;
}

uint32_t journal_device_count(const journal_t *journal) {
    return journal->devices->len;
}

uint32_t journal_first_chunk(const journal_t *journal) {
    return journal->first_chunk;
}

uint32_t journal_chunk_count(const journal_t *journal) {
    return journal->chunks->len;
}

uint32_t journal_chunk_at(const journal_t *journal, uint64_t time_us) {
    uint32_t low = journal->first_chunk;
    for (uint32_t high = journal->chunks->len; low + 1 < high;) {
        uint32_t middle = low + (high - low) / 2;
        *(chunk_at(journal, middle)->start_us <= time_us ? &low : &high) = middle;
    }
    return low;
}

uint64_t journal_events_before(const journal_t *journal, uint32_t chunk) {
    return chunk < journal->chunks->len ? chunk_at(journal, chunk)->events_before
                                        : journal->event_count;
}

/* ---- Tables */

GBytes *journal_meaning_key(uint32_t look, const void *bytes, uint32_t size) {
    GByteArray *key =
        g_byte_array_append(g_byte_array_sized_new(size + 4), (const guint8 *)&look, sizeof look);
    return g_byte_array_free_to_bytes(g_byte_array_append(key, bytes, size));
}

static const char *name_of(void *journal, uint32_t device) {
    return g_array_index(((const journal_t *)journal)->devices, known_device_t, device).name;
}

static bool append_meaning(void *context, uint32_t origin, const uint8_t *bytes, uint32_t size,
                           GString *out) {
    const journal_t *journal = context;
    g_autoptr(GBytes) key = journal_meaning_key(
        g_array_index(journal->devices, known_device_t, origin).look, bytes, size);
    const char *meaning = g_hash_table_lookup(journal->meanings, key);
    g_string_append(out, meaning != NULL ? meaning : "");
    return meaning != NULL;
}

narrator_t journal_narrator(journal_t *journal) {
    return (narrator_t){name_of, {append_meaning, journal}};
}

const char *journal_name_of_handle(const journal_t *journal, const input_t *input) {
    if (input->device >= journal->devices->len) {
        return NULL;
    }
    const known_device_t *device = &g_array_index(journal->devices, known_device_t, input->device);
    const look_t *look = device->look > 0 ? journal->looks->pdata[device->look - 1] : NULL;
    if (input_is_for_control(input) && look != NULL && input->number < look->control_count) {
        return look->controls[input->number].key;
    }
    return input_is_for_part(input) && input->number < device->parts->len
               ? device->parts->pdata[input->number]
               : NULL;
}

static char *safe_text(const void *bytes, size_t size) {
    GString *text = g_string_new(NULL);
    text_append_line(text, size > 0 ? bytes : "", MIN(size, LONGEST_TEXT));
    return g_string_free(text, FALSE);
}

static bool note_input(journal_t *journal, const event_t *record) {
    /* These are many, and a live run is only ever run again from its file. */
    if (journal->writer != NULL && record->code == INPUT_WAKE) {
        return true;
    }

    stamped_input_t stamped = {.time_us = record->time_us};
    bool is_later =
        journal->inputs->len == 0 ||
        g_array_index(journal->inputs, stamped_input_t, journal->inputs->len - 1).time_us <=
            record->time_us;
    if (!is_later || !input_of_event(record, &stamped.input)) {
        return false;
    }
    stamped.input.bytes = g_memdup2(stamped.input.bytes, stamped.input.size);
    if (stamped.input.bytes != NULL) {
        g_ptr_array_add(journal->memory, (void *)stamped.input.bytes);
    }
    g_array_append_val(journal->inputs, stamped);
    return true;
}

bool journal_note(journal_t *journal, const event_t *record) {
    const uint8_t *data = record->data;
    switch ((int)record->kind) {
    case RECORD_NAME:
        g_ptr_array_add(journal->names, safe_text(data, record->size));
        return true;
    case RECORD_LOOK:
        g_ptr_array_add(journal->looks, look_unpack(data, record->size, journal->memory));
        return journal->looks->pdata[journal->looks->len - 1] != NULL;
    case RECORD_MEANING:
        if (record->value <= 0 || record->value >= record->size) {
            return false;
        }
        g_hash_table_insert(journal->meanings,
                            journal_meaning_key(record->number, data, (uint32_t)record->value),
                            safe_text(data + record->value, record->size - (size_t)record->value));
        return true;
    case RECORD_FACTS:
        return record->size > 0 && g_key_file_load_from_data(journal->facts, record->data,
                                                             record->size, G_KEY_FILE_NONE, NULL);
    case EVENT_DEVICE:
        g_array_append_val(journal->devices,
                           ((known_device_t){record->name, 0, g_ptr_array_new()}));
        return true;
    case EVENT_PART:
        g_ptr_array_add(g_array_index(journal->devices, known_device_t, record->device).parts,
                        (char *)record->name);
        return true;
    case EVENT_LOOK:
        g_array_index(journal->devices, known_device_t, record->device).look = record->number;
        return record->number - 1 < journal->looks->len;
    case EVENT_HAND:
        return note_input(journal, record);
    default:
        return true;
    }
}

/* ---- Reading */

static void drop_unpacked(const journal_t *journal, uint32_t *slot) {
    if (*slot != 0 && *slot <= journal->chunks->len) {
        g_clear_pointer(&chunk_at(journal, *slot - 1)->raw, g_free);
    }
    *slot = 0;
}

const uint8_t *journal_unpack(journal_t *journal, uint32_t number) {
    chunk_t *chunk = chunk_at(journal, number);
    if (chunk->raw != NULL || chunk->packed == NULL) {
        return chunk->raw;
    }
    /* So that at most one large chunk is held. */
    for (uint32_t i = 0; chunk->size > LARGE_CHUNK_BYTES && i < UNPACKED_CHUNKS; i++) {
        drop_unpacked(journal, &journal->unpacked[i]);
    }
    uint32_t *oldest = &journal->unpacked[journal->next_unpacked++ % UNPACKED_CHUNKS];
    drop_unpacked(journal, oldest);
    *oldest = number + 1;
    chunk->raw = g_malloc(chunk->size);
    if (ZSTD_decompressDCtx(journal->unpacker, chunk->raw, chunk->size,
                            g_bytes_get_data(chunk->packed, NULL),
                            g_bytes_get_size(chunk->packed)) != chunk->size) {
        g_clear_pointer(&chunk->raw, g_free);
    }
    return chunk->raw;
}

/* Devices are stored plus 1, so that NO_DEVICE is short. */
static inline uint32_t take_device(scanner_t *scanner) {
    return (uint32_t)take_number(scanner) - 1;
}

bool journal_scan(const journal_t *journal, scanner_t *scanner, uint64_t *world_us,
                  event_t *record) {
    const uint8_t *head = take_bytes(scanner, 2);
    if (head == NULL) {
        return false;
    }
    uint8_t has = head[1];
    *world_us += take_number(scanner);
    *record = (event_t){.kind = (event_kind_t)head[0], .name = "", .data = ""};
    record->time_us = *world_us + (uint64_t)unfolded(take_number(scanner));
    record->device = take_device(scanner);
    record->peer = (has & HAS_PEER) != 0 ? take_device(scanner) : 0;
    record->origin = (has & HAS_ORIGIN) != 0 ? take_device(scanner) : record->device;
    record->number = (has & HAS_NUMBER) != 0 ? (uint32_t)take_number(scanner) : 0;
    record->code = (has & HAS_CODE) != 0 ? (uint32_t)take_number(scanner) : 0;
    record->value = (has & HAS_VALUE) != 0 ? unfolded(take_number(scanner)) : 0;
    if (record->kind == EVENT_FLIGHT) {
        record->value = (int64_t)((uint64_t)record->value + record->time_us);
    }
    record->link = (has & HAS_LINK) != 0 ? (uint8_t)take_number(scanner) : 0;
    if ((has & HAS_NAME) != 0) {
        uint64_t name = take_number(scanner);
        scanner->has_failed |= name >= journal->names->len;
        record->name = name < journal->names->len ? journal->names->pdata[name] : "";
    }
    if ((has & HAS_DATA) != 0) {
        record->size = (uint32_t)take_number(scanner);
        record->data = take_bytes(scanner, record->size);
    }
    return !scanner->has_failed;
}

/* Their data is read as a struct. */
#define ALIGNED_EVENTS                                                                             \
    (EVENT_BIT(EVENT_PLACE) | EVENT_BIT(EVENT_FAULT) | EVENT_BIT(EVENT_RADIO) |                    \
     EVENT_BIT(EVENT_LOSS) | EVENT_BIT(EVENT_WALL))

bool journal_next(journal_t *journal, bookmark_t *bookmark, event_t *event) {
    if (bookmark->chunk < journal->first_chunk) {
        *bookmark = (bookmark_t){.chunk = journal->first_chunk};
    }
    while (bookmark->chunk < journal->chunks->len) {
        uint32_t size = chunk_at(journal, bookmark->chunk)->size;
        if (bookmark->offset >= size) {
            if (bookmark->chunk + 1 == journal->chunks->len) {
                return false;
            }
            *bookmark = (bookmark_t){.chunk = bookmark->chunk + 1};
            continue;
        }
        const uint8_t *raw = journal_unpack(journal, bookmark->chunk);
        scanner_t scanner = {raw != NULL ? raw + bookmark->offset : NULL,
                             raw != NULL ? raw + size : NULL, false};
        if (raw == NULL || !journal_scan(journal, &scanner, &bookmark->world_us, event)) {
            return false;
        }
        bookmark->offset = (uint32_t)(scanner.at - raw);
        if (event->kind >= EVENT_KIND_COUNT) {
            continue;
        }
        if (event->kind == EVENT_LOOK) {
            event->data = journal->looks->pdata[event->number - 1];
        } else if ((EVENT_BIT(event->kind) & ALIGNED_EVENTS) != 0) {
            event->data = g_byte_array_append(g_byte_array_set_size(journal->aligned, 0),
                                              event->data, event->size)
                              ->data;
        }
        return true;
    }
    return false;
}
