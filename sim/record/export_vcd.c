/* A scope for each device, with its power, probes, parts and packets. The header must name every
 * signal, so the excerpt is read twice. */
#include "export.h"

#include "history.h"

#include <inttypes.h>
#include <string.h>

#define STATE_EVENTS                                                                               \
    (EVENT_BIT(EVENT_POWER) | EVENT_BIT(EVENT_PROBE) | EVENT_BIT(EVENT_INPUT) |                    \
     EVENT_BIT(EVENT_OUTPUT))

enum {
    TEXT_BITS = 0, /* a signal of GTKWave's kind `string` */
    LONGEST_TEXT = 200,
};

typedef struct {
    uint32_t number, bits;
    char *name;
} signal_t;

typedef struct {
    listener_t listener;
    narrator_t narrator;
    FILE *file;         /* NULL in the first reading */
    GPtrArray *devices; /* of tables from a key to its signal */
    uint32_t signal_count;
    uint64_t time_us;
    GString *text;
} writer_t;

static void free_signal(void *signal) {
    g_free(((signal_t *)signal)->name);
    g_free(signal);
}

static char *as_word(const char *name) {
    return g_strcanon(g_strdup(*name != '\0' ? name : "_"), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS,
                      '_');
}

static const signal_t *find_signal(writer_t *writer, uint32_t device, const char *prefix,
                                   const char *name, uint32_t bits) {
    while (writer->devices->len <= device) {
        g_ptr_array_add(writer->devices,
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_signal));
    }
    g_autofree char *key = g_strconcat(prefix, name, NULL);
    signal_t *signal = g_hash_table_lookup(writer->devices->pdata[device], key);
    if (signal == NULL) {
        signal = g_memdup2(&(signal_t){writer->signal_count++, bits, as_word(key)}, sizeof *signal);
        g_hash_table_insert(writer->devices->pdata[device], g_steal_pointer(&key), signal);
    }
    return signal;
}

static void put_number(const writer_t *writer, const signal_t *signal, uint32_t value) {
    char digits[33] = "";
    for (uint32_t i = 0; i < signal->bits; i++) {
        digits[i] = (char)('0' + (value >> (signal->bits - 1 - i) & 1));
    }
    if (writer->file != NULL) {
        (void)fprintf(writer->file, signal->bits == 1 ? "%sv%u\n" : "b%s v%u\n", digits,
                      signal->number);
    }
}

/* A value is one word, so all but plain letters are escaped. */
static void put_text(const writer_t *writer, const signal_t *signal, const char *text,
                     size_t size) {
    if (writer->file == NULL) {
        return;
    }
    (void)fputs(size > 0 ? "s" : "s\\040", writer->file);
    for (size_t i = 0; i < MIN(size, LONGEST_TEXT); i++) {
        (void)fprintf(writer->file,
                      g_ascii_isgraph(text[i]) && text[i] != '\\' && text[i] != '$' ? "%c"
                                                                                    : "\\%03o",
                      (unsigned char)text[i]);
    }
    (void)fprintf(writer->file, " v%u\n", signal->number);
}

static void put_part(writer_t *writer, const event_t *event) {
    lane_state_t state = {0};
    uint16_t value = 0;
    if (event->size <= sizeof value && event->code != PART_SPEECH && event->code != PART_PIXELS) {
        memcpy(&value, event->data, event->size);
        put_number(
            writer,
            find_signal(writer, event->device, "part_", event->name, event->size == 1 ? 1 : 16),
            value);
    } else if (lane_state_follow(&state, event)) {
        put_number(writer, find_signal(writer, event->device, "part_", event->name, 24),
                   (uint32_t)(state.light.r << 16 | state.light.g << 8 | state.light.b));
    } else {
        narrate_part_state((part_kind_t)event->code, event->data, event->size,
                           g_string_truncate(writer->text, 0));
        put_text(writer, find_signal(writer, event->device, "part_", event->name, TEXT_BITS),
                 writer->text->str, writer->text->len);
    }
}

static void put_packet(writer_t *writer, const event_t *event) {
    const char *name = event->kind == EVENT_SEND      ? "sent"
                       : event->kind == EVENT_RECEIVE ? "received"
                                                      : "lost";
    uint32_t device =
        event->kind == EVENT_LOST && event->peer != NO_DEVICE ? event->peer : event->device;
    g_string_printf(writer->text, "#%u %s%s", event->number,
                    event->kind == EVENT_LOST ? event->name : "",
                    event->kind == EVENT_LOST ? ": " : "");
    narrate_packet(&writer->narrator.decoder, event, writer->text);
    put_text(writer, find_signal(writer, device, "", name, TEXT_BITS), writer->text->str,
             writer->text->len);
}

static void put_event(listener_t *listener, const event_t *event) {
    writer_t *writer = OWNER_OF(listener, writer_t, listener);
    if (writer->file != NULL && event->time_us > writer->time_us) {
        writer->time_us = event->time_us;
        (void)fprintf(writer->file, "#%" PRIu64 "\n", writer->time_us);
    }
    if (event->kind == EVENT_POWER) {
        put_number(writer, find_signal(writer, event->device, "", "running", 1),
                   event->code == POWER_RUNNING);
    } else if (event->kind == EVENT_PROBE) {
        put_number(writer, find_signal(writer, event->device, "probe_", event->name, 32),
                   (uint32_t)event->value);
    } else if (event->kind == EVENT_LOG) {
        put_text(writer, find_signal(writer, event->device, "", "log", TEXT_BITS), event->data,
                 event->size);
    } else if ((EVENT_BIT(event->kind) & PACKET_EVENTS) != 0) {
        put_packet(writer, event);
    } else {
        put_part(writer, event);
    }
}

static int compare_signals(const void *a, const void *b) {
    const signal_t *left = a;
    const signal_t *right = b;
    int order = strcmp(left->name, right->name);
    return order != 0 ? order : (left->number > right->number) - (left->number < right->number);
}

static void put_header(const writer_t *writer) {
    (void)fputs("$version hexbench " HEXBENCH_VERSION " $end\n$timescale 1us $end\n", writer->file);
    for (guint i = 0; i < writer->devices->len; i++) {
        g_autofree char *name =
            as_word(writer->narrator.name_of(writer->narrator.decoder.context, i));
        g_autoptr(GList) signals =
            g_list_sort(g_hash_table_get_values(writer->devices->pdata[i]), compare_signals);
        (void)fprintf(writer->file, "$scope module %s $end\n", name);
        for (const GList *link = signals; link != NULL; link = link->next) {
            const signal_t *signal = link->data;
            const char *type = signal->bits == TEXT_BITS ? "string"
                               : signal->bits == 32      ? "integer"
                                                         : "wire";
            (void)fprintf(writer->file, "$var %s %u v%u %s $end\n", type, MAX(signal->bits, 1),
                          signal->number, signal->name);
        }
        (void)fputs("$upscope $end\n", writer->file);
    }
    (void)fprintf(writer->file, "$enddefinitions $end\n#%" PRIu64 "\n", writer->time_us);
}

bool export_vcd(const excerpt_t *excerpt, FILE *file, GError **error) {
    (void)error;
    g_autoptr(GPtrArray) devices =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    g_autoptr(GString) text = g_string_new(NULL);
    writer_t writer = {.listener = {.mask = STATE_EVENTS | PACKET_EVENTS | EVENT_BIT(EVENT_LOG),
                                    .hear = put_event},
                       .narrator = journal_narrator(excerpt->journal),
                       .devices = devices,
                       .time_us = excerpt->from_us,
                       .text = text};
    excerpt_read(excerpt, &writer.listener, STATE_EVENTS);
    writer.file = file;
    put_header(&writer);
    excerpt_read(excerpt, &writer.listener, STATE_EVENTS);
    uint64_t end_us = MIN(excerpt->to_us, journal_end_us(excerpt->journal));
    if (end_us > writer.time_us) {
        (void)fprintf(file, "#%" PRIu64 "\n", end_us);
    }
    return true;
}
