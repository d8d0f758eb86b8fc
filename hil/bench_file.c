/* Not GKeyFile, which tells no line, and lets a repeated key or section pass in silence. */
#include "bench_file.h"

#include "base/duration.h"
#include "base/nearest.h"
#include "base/status.h"
#include "base/text.h"

#include <glib/gstdio.h>
#include <stddef.h>
#include <string.h>

#define MOST_BYTES (1024L * 1024)
#define LONGEST_BOOT_US (600 * US_PER_S)

typedef enum {
    VALUE_WORD,
    VALUE_COMMAND, /* taken as it stands, quotes and all */
    VALUE_BAUD,
    VALUE_TIME,
    VALUE_OFF,
} value_kind_t;

static const struct {
    const char *name;
    value_kind_t kind;
    size_t offset;
} KEYS[] = {
    {"port", VALUE_WORD, offsetof(board_spec_t, port)},
    {"serial", VALUE_WORD, offsetof(board_spec_t, serial)},
    {"hub", VALUE_WORD, offsetof(board_spec_t, hub)},
    {"board", VALUE_WORD, offsetof(board_spec_t, board)},
    {"real", VALUE_WORD, offsetof(board_spec_t, real)},
    {"flash", VALUE_COMMAND, offsetof(board_spec_t, flash)},
    {"power", VALUE_COMMAND, offsetof(board_spec_t, power)},
    {"baud", VALUE_BAUD, offsetof(board_spec_t, settings.baud)},
    {"boot_time", VALUE_TIME, offsetof(board_spec_t, boot_time_us)},
    {"dtr", VALUE_OFF, offsetof(board_spec_t, settings.dtr_off)},
    {"rts", VALUE_OFF, offsetof(board_spec_t, settings.rts_off)},
};

typedef struct {
    const char *path;
    GPtrArray *specs;
    board_spec_t *spec; /* NULL before the first section */
    unsigned line, section_line;
    uint32_t keys_seen;
    GError **error;
} reader_t;

G_GNUC_PRINTF(2, 3) static bool refuse(const reader_t *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_set_error(reader->error, HEXBENCH_ERROR, STATUS_BAD_INPUT, "%s:%u: %s", reader->path,
                reader->line, text);
    return false;
}

/* Without a comment after it, or quotes around it. */
static char *bare_word(char *text) {
    const char *closing = *text == '"' || *text == '\'' ? strchr(text + 1, *text) : NULL;
    for (char *at = closing != NULL ? text + (closing - text) : text; *at != '\0'; at++) {
        if ((*at == '#' || *at == ';') && (at == text || g_ascii_isspace(at[-1]))) {
            *at = '\0';
            break;
        }
    }
    size_t length = strlen(g_strchomp(text));
    if (closing != NULL && closing == text + length - 1) {
        text[length - 1] = '\0';
        return text + 1;
    }
    return text;
}

static bool read_value(const reader_t *reader, size_t key, const char *value) {
    void *field = (char *)reader->spec + KEYS[key].offset;
    guint64 number = 0;
    switch (KEYS[key].kind) {
    case VALUE_BAUD:
        if (!g_ascii_string_to_unsigned(value, 10, SERIAL_LEAST_BAUD, SERIAL_MOST_BAUD, &number,
                                        NULL)) {
            return refuse(reader, "baud is a whole number from %u to %u, not '%s'",
                          SERIAL_LEAST_BAUD, SERIAL_MOST_BAUD, value);
        }
        *(uint32_t *)field = (uint32_t)number;
        return true;
    case VALUE_TIME:
        return (duration_parse(value, field, NULL) && *(uint64_t *)field <= LONGEST_BOOT_US) ||
               refuse(reader, "boot_time is a time of up to 10min, such as 8s, not '%s'", value);
    case VALUE_OFF:
        *(bool *)field = g_ascii_strcasecmp(value, "off") == 0;
        return *(bool *)field || g_ascii_strcasecmp(value, "on") == 0 ||
               refuse(reader, "%s is on or off, not '%s'", KEYS[key].name, value);
    default:
        *(char **)field = g_strdup(value);
        return true;
    }
}

static bool read_format(const reader_t *reader, const char *name, const char *value) {
    if (g_ascii_strcasecmp(name, "format") != 0) {
        return refuse(reader, "'%s' needs a device above it, as in [bo]", name);
    }
    return g_ascii_string_to_unsigned(value, 10, 1, BENCH_FILE_FORMAT, NULL, NULL) ||
           refuse(reader, "the format is '%s', and this hexbench reads format %u", value,
                  BENCH_FILE_FORMAT);
}

static bool read_setting(reader_t *reader, char *line) {
    char *equals = strchr(line, '=');
    if (equals == NULL) {
        return refuse(reader, "a line is [DEVICE], KEY = VALUE or a # comment, not '%.60s'", line);
    }
    *equals = '\0';
    const char *name = g_strchomp(line);
    char *value = g_strchug(equals + 1);
    if (reader->spec == NULL) {
        return read_format(reader, name, bare_word(value));
    }
    nearest_t nearest = nearest_to(name);
    for (size_t key = 0; key < G_N_ELEMENTS(KEYS); key++) {
        nearest_offer(&nearest, KEYS[key].name);
        if (g_ascii_strcasecmp(name, KEYS[key].name) != 0) {
            continue;
        }
        if ((reader->keys_seen >> key & 1) != 0) {
            return refuse(reader, "[%s] has '%s' twice", reader->spec->device, KEYS[key].name);
        }
        reader->keys_seen |= 1U << key;
        value = KEYS[key].kind == VALUE_COMMAND ? value : bare_word(value);
        return *value != '\0' ? read_value(reader, key, value)
                              : refuse(reader, "'%s' has no value", KEYS[key].name);
    }
    return refuse(reader, "unknown key '%.60s'; did you mean '%s'?", name, nearest.best);
}

static bool end_section(reader_t *reader) {
    board_spec_t *spec = reader->spec;
    if (spec == NULL) {
        return true;
    }
    if ((spec->port != NULL) + (spec->serial != NULL) + (spec->hub != NULL) != 1) {
        reader->line = reader->section_line;
        return refuse(reader, "[%s] needs exactly one of port, serial and hub", spec->device);
    }
    g_autofree char *folder = g_path_get_dirname(reader->path);
    if (spec->port != NULL && !g_path_is_absolute(spec->port)) {
        g_autofree char *relative = spec->port;
        spec->port = g_str_has_prefix(relative, "~/")
                         ? g_build_filename(g_get_home_dir(), relative + 1, NULL)
                         : g_build_filename(folder, relative, NULL);
    }
    return true;
}

static bool begin_section(reader_t *reader, char *line) {
    size_t length = strlen(bare_word(line));
    bool is_closed = line[length - 1] == ']';
    line[length - 1] = '\0';
    if (!is_closed || *g_strstrip(line + 1) == '\0') {
        return refuse(reader, "a section is a device's name in brackets, as in [bo]");
    }
    for (guint i = 0; i < reader->specs->len; i++) {
        if (g_ascii_strcasecmp(((board_spec_t *)reader->specs->pdata[i])->device, line + 1) == 0) {
            return refuse(reader, "[%s] stands here for the second time", line + 1);
        }
    }
    if (reader->specs->len == BENCH_MOST_BOARDS) {
        return refuse(reader, "a bench has at most %u boards", BENCH_MOST_BOARDS);
    }
    reader->spec = board_spec_new(line + 1, NULL);
    reader->spec->file = g_strdup(reader->path);
    reader->section_line = reader->line;
    reader->keys_seen = 0;
    g_ptr_array_add(reader->specs, reader->spec);
    return true;
}

static bool read_line(reader_t *reader, char *line) {
    g_strstrip(line);
    if (*line == '\0' || *line == '#' || *line == ';') {
        return true;
    }
    if (*line == '[') {
        return end_section(reader) && begin_section(reader, line);
    }
    bool has_pasted_marks = strstr(line, "\u00a0") != NULL || strstr(line, "\u201c") != NULL ||
                            strstr(line, "\u2018") != NULL;
    return has_pasted_marks
               ? refuse(reader,
                        "there is a no-break space or a curly quote here, as pasted text has")
               : read_setting(reader, line);
}

static char *read_text(const char *path, GError **error) {
    GStatBuf status = {0};
    g_autofree char *text = NULL;
    gsize size = 0;
    const char *cause = NULL;
    if (g_stat(path, &status) == 0 && (!S_ISREG(status.st_mode) || status.st_size > MOST_BYTES)) {
        cause = "it is not a text file of up to 1 MiB";
    } else if (!g_file_get_contents(path, &text, &size, NULL)) {
        cause = g_strerror(errno);
    } else if (strlen(text) != size) {
        cause = "it holds zero bytes, as UTF-16 does; save it as UTF-8";
    } else {
        return g_steal_pointer(&text);
    }
    g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT, "cannot read the bench file %s: %s", path,
                cause);
    return NULL;
}

GPtrArray *bench_file_read(const char *path, GError **error) {
    g_autofree char *text = read_text(path, error);
    if (text == NULL) {
        return NULL;
    }
    g_auto(GStrv) lines = g_regex_split_simple("\r\n|\r|\n", text_skip_bom(text), G_REGEX_RAW, 0);
    g_autoptr(GPtrArray) specs = g_ptr_array_new_with_free_func((GDestroyNotify)board_spec_free);
    reader_t reader = {.path = path, .specs = specs, .error = error};
    for (char **line = lines; *line != NULL; line++) {
        reader.line++;
        if (!read_line(&reader, *line)) {
            return NULL;
        }
    }
    return end_section(&reader) ? g_steal_pointer(&specs) : NULL;
}

static void append_section(GString *out, const board_spec_t *spec) {
    g_string_append_printf(out, "\n[%s]\n", spec->device);
    for (size_t key = 0; key < G_N_ELEMENTS(KEYS) && KEYS[key].kind == VALUE_WORD; key++) {
        const char *value = *(char *const *)(const void *)((const char *)spec + KEYS[key].offset);
        if (value != NULL) {
            const char *quote = strpbrk(value, "#;'") != NULL ? "\"" : "";
            g_string_append_printf(out, "%s = %s", KEYS[key].name, quote);
            text_append_line(out, value, strlen(value));
            g_string_append_printf(out, "%s\n", quote);
        }
    }
    if (g_strcmp0(spec->board, "microbit") == 0) {
        g_string_append(out, "# flash = cp \"$HEXBENCH_IMAGE\" /media/$USER/MICROBIT/\n");
    }
    if (spec->settings.baud != SERIAL_USUAL_BAUD) {
        g_string_append_printf(out, "baud = %u\n", spec->settings.baud);
    }
}

bool bench_file_append(const char *path, const GPtrArray *specs, GError **error) {
    g_autoptr(GString) out = g_string_new(NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_string_printf(out, "# Each [section] names the device that a board plays.\nformat = %u\n",
                        BENCH_FILE_FORMAT);
    }
    for (guint i = 0; i < specs->len; i++) {
        append_section(out, specs->pdata[i]);
    }
    FILE *file = fopen(path, "a");
    bool is_written = file != NULL && fputs(out->str, file) != EOF;
    if (file == NULL || fclose(file) != 0 || !is_written) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT, "cannot write %s: %s", path,
                    g_strerror(errno));
        return false;
    }
    return true;
}
