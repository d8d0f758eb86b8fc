#include "board_options.h"

#include "base/files.h"

#include "hil/bench_file.h"

#include <string.h>

bool board_word_is_port(const char *word) {
    return strchr(word, '/') != NULL;
}

bool board_words_check(char *const *words, GError **error) {
    for (; *words != NULL; words++) {
        if (!board_word_is_port(*words)) {
            return refuse_usage(error, "'%s' is not the path of a port, such as /dev/ttyUSB0",
                                *words);
        }
    }
    return true;
}

static board_spec_t *read_word(const board_options_t *given, const char *word, GError **error) {
    uint32_t baud = SERIAL_USUAL_BAUD;
    if (!read_baud_option(given->baud, &baud, error)) {
        return NULL;
    }
    size_t length = strcspn(word, "=/");
    bool is_named = word[length] == '=';
    g_autofree char *device = is_named && length > 0 ? g_strndup(word, length) : NULL;
    board_spec_t *spec = board_spec_new(device, is_named ? word + length + 1 : word);
    spec->settings.baud = baud;
    return spec;
}

static bool is_same_board(const board_spec_t *a, const board_spec_t *b) {
    return (a->port != NULL && b->port != NULL &&
            (strcmp(a->port, b->port) == 0 || files_are_same(a->port, b->port))) ||
           (a->serial != NULL && g_strcmp0(a->serial, b->serial) == 0) ||
           (a->hub != NULL && g_strcmp0(a->hub, b->hub) == 0);
}

static bool check_distinct(const GPtrArray *specs, GError **error) {
    for (guint i = 0; i < specs->len; i++) {
        const board_spec_t *spec = specs->pdata[i];
        for (guint j = 0; j < i; j++) {
            const board_spec_t *other = specs->pdata[j];
            if (spec->device != NULL && other->device != NULL && is_same_board(spec, other)) {
                return refuse_usage(error, "%s and %s have the same board; it plays one device",
                                    other->device, spec->device);
            }
        }
    }
    return true;
}

GPtrArray *board_options_read(const board_options_t *given, char *const *words, GError **error) {
    g_autoptr(GPtrArray) specs =
        given->bench != NULL ? bench_file_read(given->bench, error)
                             : g_ptr_array_new_with_free_func((GDestroyNotify)board_spec_free);
    if (specs != NULL && given->bench != NULL && specs->len == 0) {
        refuse_usage(error, "%s names no board; 'hexbench boards --save' adds them", given->bench);
        return NULL;
    }
    bool has_port = given->has_other_ports;
    for (; specs != NULL && words != NULL && *words != NULL; words++) {
        if (!board_word_is_port(*words)) {
            continue;
        }
        board_spec_t *spec = read_word(given, *words, error);
        if (spec == NULL) {
            return NULL;
        }
        for (guint i = specs->len; i-- > 0 && spec->device != NULL;) {
            if (g_strcmp0(((board_spec_t *)specs->pdata[i])->device, spec->device) == 0) {
                g_ptr_array_remove_index(specs, i);
            }
        }
        g_ptr_array_add(specs, spec);
        has_port = true;
    }
    if (specs != NULL && given->baud != NULL && !has_port) {
        refuse_usage(error, "--baud is for a port on the command line; a bench file has its own");
        return NULL;
    }
    return specs != NULL && check_distinct(specs, error) ? g_steal_pointer(&specs) : NULL;
}

static bool add_real(const GPtrArray *specs, const char *word, GError **error) {
    bool is_link =
        g_ascii_strcasecmp(word, "radio") == 0 || g_ascii_strcasecmp(word, "infrared") == 0;
    g_autofree char *device = g_strndup(word, strcspn(word, "."));
    const char *part = word[strlen(device)] == '.' ? word + strlen(device) + 1 : "all";
    bool is_found = false;
    for (guint i = 0; i < specs->len; i++) {
        board_spec_t *spec = specs->pdata[i];
        if (is_link || spec->device == NULL || strcmp(spec->device, device) == 0) {
            g_autofree char *earlier = spec->real;
            spec->real =
                g_strjoin(",", earlier != NULL ? earlier : "", is_link ? word : part, NULL);
            is_found = true;
        }
    }
    return is_found ||
           refuse_usage(
               error,
               "--real takes radio, infrared, DEVICE or DEVICE.PART, for a device that --on or "
               "--bench puts on a board; '%s' is none of them",
               word);
}

bool board_options_read_real(const board_options_t *given, const GPtrArray *specs,
                             scenario_options_t *options, GError **error) {
    g_autofree char *joined = given->real != NULL ? g_strjoinv(",", given->real) : g_strdup("");
    g_auto(GStrv) words = g_strsplit(joined, ",", -1);
    for (char **word = words; *word != NULL; word++) {
        if (!add_real(specs, g_strstrip(*word), error)) {
            return false;
        }
    }
    for (guint i = 0; i < specs->len; i++) {
        const char *real = ((const board_spec_t *)specs->pdata[i])->real;
        options->has_real |= real != NULL;
        options->has_real_radio |=
            real != NULL && g_regex_match_simple("(^|[,\\s])radio($|[,\\s])", real,
                                                 G_REGEX_CASELESS | G_REGEX_RAW, 0);
    }
    return true;
}
