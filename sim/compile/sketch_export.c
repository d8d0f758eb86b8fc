/* A sketch has no include path and no defines, so all files go into one folder, with their
 * #include lines rewritten and the defines on top. */
#include "sketch_export.h"

#include "base/files.h"
#include "base/status.h"
#include "base/text.h"
#include "plan.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

#define MARK "/* Made by hexbench flash, which replaces this file. */\n"
#define IDENTITY_FILE "hexbench_identity.c"

static const struct {
    unsigned bit;
    const char *header;
    const char *calls; /* a pattern for what follows hal_, or NULL if only a part asks for it */
} DRIVERS[] = {
    {DRIVER_PIXELS, "HexbenchNeoPixel.h", "pixels_show"},
    {DRIVER_IMU, "HexbenchMpu6050.h", NULL},
    {DRIVER_SERVO, "HexbenchServo.h", "servo_write"},
    {DRIVER_IR, "HexbenchInfrared.h", "ir_\\w+"},
    {DRIVER_DISPLAY, "HexbenchSsd1306.h", "display_\\w+"},
    {DRIVER_WIFI, "HexbenchWiFi.h", "(tcp|wifi)_\\w+"},
    {DRIVER_RADIO, "HexbenchEspNow.h", "radio_\\w+"},
};

typedef struct {
    const firmware_source_t *source;
    GPtrArray *paths; /* real ones */
    GPtrArray *names; /* of their copies */
    const char *including;
    unsigned drivers; /* for the calls in the files so far */
} copier_t;

static unsigned drivers_called_in(const char *text) {
    unsigned drivers = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(DRIVERS); i++) {
        g_autofree char *call = g_strconcat("\\bhal_", DRIVERS[i].calls, "\\s*\\(", NULL);
        if (DRIVERS[i].calls != NULL && g_regex_match_simple(call, text, G_REGEX_RAW, 0)) {
            drivers |= DRIVERS[i].bit;
        }
    }
    return drivers;
}

static bool write_file(const char *path, const char *text, gssize size, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0777);
    g_autoptr(GError) cause = NULL;
    /* With no flags, GLib 2.74 would leave the end of a longer file that was there. */
    if (!g_file_set_contents_full(path, text, size, G_FILE_SET_CONTENTS_CONSISTENT, 0666, &cause)) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT, "cannot export: %s", cause->message);
    }
    return cause == NULL;
}

/* NULL if there is no such file. */
static const char *name_of_copy(copier_t *copier, const char *path) {
    g_autofree char *real = realpath(path, NULL);
    guint number = 0;
    if (real == NULL || !g_file_test(real, G_FILE_TEST_IS_REGULAR)) {
        return NULL;
    }
    if (!g_ptr_array_find_with_equal_func(copier->paths, real, g_str_equal, &number)) {
        number = copier->paths->len;
        g_autofree char *name = g_path_get_basename(real);
        g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".", '_');
        bool is_taken = g_ptr_array_find_with_equal_func(copier->names, name, g_str_equal, NULL);
        g_ptr_array_add(copier->names,
                        is_taken ? g_strdup_printf("%u_%s", number, name) : g_steal_pointer(&name));
        g_ptr_array_add(copier->paths, g_steal_pointer(&real));
    }
    return copier->names->pdata[number];
}

static const char *find_header(copier_t *copier, const char *folder, const char *header) {
    g_autofree char *whole = g_canonicalize_filename(folder, NULL);
    g_autofree char *path =
        g_path_is_absolute(header) ? g_strdup(header) : g_build_filename(whole, header, NULL);
    return name_of_copy(copier, path);
}

static gboolean rewrite_include(const GMatchInfo *match, GString *out, void *context) {
    copier_t *copier = context;
    g_autofree char *line = g_match_info_fetch(match, 0);
    g_autofree char *quote = g_match_info_fetch(match, 1);
    g_autofree char *header = g_match_info_fetch(match, 2);
    g_autofree char *beside = g_path_get_dirname(copier->including);
    const char *name = *quote == '"' ? find_header(copier, beside, header) : NULL;
    for (const char *const *folder = copier->source->include_folders;
         name == NULL && *folder != NULL; folder++) {
        name = find_header(copier, *folder, header);
    }
    if (name != NULL) {
        g_string_append_printf(out, "#include \"%s\"", name);
    } else {
        g_string_append(out, line);
    }
    return FALSE;
}

static bool copy_source(copier_t *copier, guint number, bool is_compiled, const char *folder,
                        GError **error) {
    g_autofree char *text = NULL;
    copier->including = copier->paths->pdata[number];
    if (!g_file_get_contents(copier->including, &text, NULL, error)) {
        return false;
    }
    copier->drivers |= drivers_called_in(text);
    g_autoptr(GString) copy = g_string_new(MARK);
    for (const char *const *define = copier->source->defines; is_compiled && *define != NULL;
         define++) {
        int length = (int)strcspn(*define, "=");
        g_string_append_printf(copy, "#define %.*s %s\n", length, *define, *define + length + 1);
    }
    g_autoptr(GRegex) includes =
        g_regex_new("^[ \\t]*#[ \\t]*include[ \\t]*([\"<])([^\">\\n]+)[\">]",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autofree char *rewritten = g_regex_replace_eval(includes, text_skip_bom(text), -1, 0, 0,
                                                      rewrite_include, copier, NULL);
    g_string_append_printf(copy, "#line 1\n%s", rewritten);
    g_autofree char *path = g_build_filename(folder, copier->names->pdata[number], NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "the export would replace %s, which it did not make", path);
        return false;
    }
    return write_file(path, copy->str, -1, error);
}

static void remove_earlier_copies(const char *folder) {
    g_autoptr(GPtrArray) files = files_in(folder, "");
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *text = NULL;
        if (g_file_get_contents(files->pdata[i], &text, NULL, NULL) &&
            g_str_has_prefix(text, MARK)) {
            g_unlink(files->pdata[i]);
        }
    }
}

static bool copy_sources(const firmware_source_t *source, const char *folder, unsigned *drivers,
                         GError **error) {
    g_auto(plan_t) plan = {0};
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    copier_t copier = {source, paths, names, NULL, 0};
    bool is_fine = plan_make(&plan, source, error);
    for (guint i = 0; is_fine && i < plan.units->len; i++) {
        name_of_copy(&copier, plan_unit(&plan, i)->path);
    }
    guint compiled = paths->len;
    remove_earlier_copies(folder);
    for (guint i = 0; is_fine && i < paths->len; i++) {
        is_fine = copy_source(&copier, i, i < compiled, folder, error);
    }
    *drivers |= copier.drivers;
    g_autofree char *path = g_build_filename(folder, IDENTITY_FILE, NULL);
    g_autofree char *identity =
        g_strdup_printf(MARK "const char HEXBENCH_FIRMWARE[] = \"%s\";\n", source->greeting);
    return is_fine && write_file(path, identity, -1, error);
}

static bool copy_library(const char *folder, GError **error) {
    g_autofree char *library = files_shipped("arduino/Hexbench");
    g_autoptr(GPtrArray) entries = files_in(library, "");
    if (entries->len == 0) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "the Arduino port is missing from %s",
                    library);
        return false;
    }
    for (guint i = 0; i < entries->len; i++) {
        const char *entry = entries->pdata[i];
        g_autofree char *text = NULL;
        gsize size = 0;
        g_autofree char *copy =
            g_build_filename(folder, "libraries", "Hexbench", entry + strlen(library), NULL);
        if (g_file_test(entry, G_FILE_TEST_IS_DIR)) {
            g_ptr_array_extend_and_steal(entries, files_in(entry, ""));
        } else if (!g_file_get_contents(entry, &text, &size, error) ||
                   !write_file(copy, text, (gssize)size, error)) {
            return false;
        }
    }
    return true;
}

static bool write_ino(const sketch_t *sketch, unsigned drivers, const char *path, GError **error) {
    g_autoptr(GString) text = g_string_new(
        "// The firmware is in src. This file chooses the drivers, and is yours to change.\n");
    g_string_append(
        text,
        "// An ESP has its flash on pins 6 to 11. To move the firmware's pin 6 to the board's 4:\n"
        "// #define HEXBENCH_PINS {6, 4}\n");
    drivers &= sketch->is_esp ? ~0U : ~(unsigned)(DRIVER_RADIO | DRIVER_WIFI);
    drivers &= sketch->has_other_display ? ~(unsigned)DRIVER_DISPLAY : ~0U;
    if ((drivers & DRIVER_WIFI) != 0) {
        g_string_append(text, "// Without these, it joins the network that the board has stored:\n"
                              "// #define HEXBENCH_WIFI_NAME \"name\"\n"
                              "// #define HEXBENCH_WIFI_PASSWORD \"password\"\n");
    }
    if (sketch->oled_height != 0) {
        g_string_append_printf(text, "#define HEXBENCH_OLED_HEIGHT %u\n",
                               sketch->oled_height > 32 ? 64 : 32);
    }
    if (sketch->receivers > 1) {
        g_string_append_printf(text, "#define HEXBENCH_IR_RECEIVERS %u\n", sketch->receivers);
    }
    g_string_append_printf(text, "#define HEXBENCH_BAUD %u\n#include <Hexbench.h>\n",
                           sketch->source->baud);
    for (size_t i = 0; i < G_N_ELEMENTS(DRIVERS); i++) {
        bool is_mesh = DRIVERS[i].bit == DRIVER_RADIO && sketch->has_mesh;
        if ((drivers & DRIVERS[i].bit) != 0) {
            g_string_append_printf(text, "#include <%s>\n",
                                   is_mesh ? "HexbenchMesh.h" : DRIVERS[i].header);
        }
    }
    return g_file_test(path, G_FILE_TEST_EXISTS) || write_file(path, text->str, -1, error);
}

char *sketch_export(const sketch_t *sketch, const char *folder, GError **error) {
    if (sketch->source->library != LIBRARY_NONE) {
        g_set_error(
            error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
            library_is_arduino(sketch->source->library)
                ? "an Arduino sketch needs no export: the Arduino IDE uploads it as it is"
                : "a Blinks sketch needs no export for a tile; on the bench it runs on an uno or "
                  "a microbit");
        return NULL;
    }
    g_autofree char *own = g_build_filename(folder, sketch->name, NULL);
    g_autofree char *sources = g_build_filename(own, "src", NULL);
    g_autofree char *ino = g_strdup_printf("%s/%s.ino", own, sketch->name);
    unsigned drivers = sketch->drivers;
    bool is_written = copy_sources(sketch->source, sources, &drivers, error) &&
                      write_ino(sketch, drivers, ino, error) && copy_library(folder, error);
    return is_written ? g_steal_pointer(&own) : NULL;
}
