/* A frame for each send, receive and loss. assets/wireshark/hexbench.lua reads what is in it. */
#include "export.h"

#include <string.h>

#define SECTION_BLOCK 0x0A0D0D0AU
#define BYTE_ORDER_MARK 0x1A2B3C4DU

enum {
    INTERFACE_BLOCK = 1,
    PACKET_BLOCK = 6,
    LINK_TYPE_USER0 = 147,
    LAYOUT = 1,
};

typedef struct {
    listener_t listener;
    narrator_t narrator;
    FILE *file;
    GByteArray *block;
    GString *text;
} writer_t;

/* In the machine's byte order, which the section's mark tells. */
static void put_word(GByteArray *block, uint32_t word) {
    g_byte_array_append(block, (const guint8 *)&word, sizeof word);
}

static void write_block(const writer_t *writer, uint32_t type) {
    g_byte_array_append(writer->block, (const guint8[3]){0}, -writer->block->len % 4);
    uint32_t head[] = {type, writer->block->len + 12};
    put_word(writer->block, head[1]);
    (void)fwrite(head, sizeof head, 1, writer->file);
    (void)fwrite(writer->block->data, writer->block->len, 1, writer->file);
    g_byte_array_set_size(writer->block, 0);
}

static void put_text(GByteArray *frame, const char *text) {
    g_byte_array_append(frame, (const guint8 *)text, (guint)strlen(text) + 1);
}

static const char *name_of(const writer_t *writer, uint32_t device) {
    return device != NO_DEVICE ? writer->narrator.name_of(writer->narrator.decoder.context, device)
                               : "";
}

static void write_packet(listener_t *listener, const event_t *event) {
    const writer_t *writer = OWNER_OF(listener, writer_t, listener);
    g_autoptr(GByteArray) frame =
        g_byte_array_append(g_byte_array_new(), &(const guint8){LAYOUT}, 1);
    put_word(frame, GUINT32_TO_BE(event->number));
    put_text(frame, event->kind == EVENT_SEND      ? "sent"
                    : event->kind == EVENT_RECEIVE ? "received"
                                                   : "lost");
    put_text(frame, LINK_NAMES[event->link]);
    put_text(frame, name_of(writer, event->origin));
    put_text(frame, name_of(writer, packet_receiver(event)));
    put_text(frame, event->kind == EVENT_LOST ? event->name : "");
    narrate_packet(&writer->narrator.decoder, event, g_string_truncate(writer->text, 0));
    put_text(frame, writer->text->str);
    g_byte_array_append(frame, event->data, event->size);
    const uint32_t head[] = {0, (uint32_t)(event->time_us >> 32), (uint32_t)event->time_us,
                             frame->len, frame->len};
    g_byte_array_append(writer->block, (const guint8 *)head, sizeof head);
    g_byte_array_append(writer->block, frame->data, frame->len);
    write_block(writer, PACKET_BLOCK);
}

bool export_pcapng(const excerpt_t *excerpt, FILE *file, GError **error) {
    (void)error;
    g_autoptr(GByteArray) block = g_byte_array_new();
    g_autoptr(GString) text = g_string_new(NULL);
    writer_t writer = {{.mask = PACKET_EVENTS, .hear = write_packet},
                       journal_narrator(excerpt->journal),
                       file,
                       block,
                       text};
    /* The version 1.0, and a length that is not told. */
    put_word(block, BYTE_ORDER_MARK);
    g_byte_array_append(block, (const guint8 *)(const uint16_t[]){1, 0}, 4);
    put_word(block, UINT32_MAX);
    put_word(block, UINT32_MAX);
    write_block(&writer, SECTION_BLOCK);
    /* Times are in microseconds unless it says otherwise, and frames are whole. */
    g_byte_array_append(block, (const guint8 *)(const uint16_t[]){LINK_TYPE_USER0, 0}, 4);
    put_word(block, 0);
    write_block(&writer, INTERFACE_BLOCK);
    excerpt_read(excerpt, &writer.listener, 0);
    return true;
}
