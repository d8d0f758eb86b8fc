#include "compile.h"

#include "base/files.h"
#include "base/status.h"
#include "base/text.h"
#include "cache.h"
#include "hints.h"
#include "libraries.h"
#include "link_steps.h"
#include "objects.h"
#include "platform/tool.h"

#include <glib/gstdio.h>
#include <stdbool.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    MOST_MESSAGE_BYTES = 16 * 1024
};

static GBytes *link_objects(build_t *build) {
    g_autofree char *path = build_output_path(build, 0, "so");
    g_auto(GStrv) objects = g_new0(char *, build->plan->units->len + 1);
    /* The firmware's own come last, since on an AVR the lines of discarded functions lie over the
     * first addresses. */
    guint own = 0;
    while (own < build->plan->units->len && plan_unit(build->plan, own)->role == UNIT_OWN) {
        own++;
    }
    for (guint i = 0; i < build->plan->units->len; i++) {
        objects[i] = build_output_path(build, (i + own) % build->plan->units->len, "o");
    }
    g_autoptr(GPtrArray) steps =
        link_steps(build->source, build->compiler, (const char *const *)objects, path);
    bool linked = true;
    for (guint i = 0; i < steps->len && linked; i++) {
        linked = build_run(g_ptr_array_ref(steps->pdata[i]), build->messages);
    }
    char *image = NULL;
    gsize size = 0;
    if (linked && g_file_get_contents(path, &image, &size, NULL)) {
        return g_bytes_new_take(image, size);
    }
    hints_for_link(build);
    return NULL;
}

/* The same wherever the sources lie and however their lines end, which the image itself is not. */
static GBytes *append_identity(GBytes *image, const GPtrArray *inputs, const char *const *defines) {
    uint64_t identity = 0;
    for (guint i = 0; i < inputs->len; i++) {
        g_autofree char *content = NULL;
        g_file_get_contents(inputs->pdata[i], &content, NULL, NULL);
        g_autoptr(GString) text = g_string_new(content);
        g_string_replace(text, "\r\n", "\n", 0);
        const char *code = text_skip_bom(text->str);
        identity += XXH3_64bits(code, strlen(code));
    }
    for (; *defines != NULL; defines++) {
        identity += XXH3_64bits(*defines, strlen(*defines));
    }
    return g_byte_array_free_to_bytes(g_byte_array_append(
        g_bytes_unref_to_array(image), (const guint8 *)&identity, sizeof identity));
}

static char *make_coverage_folder(const build_t *build, const char *recipe, GError **error) {
    g_autofree char *top =
        g_canonicalize_filename(build->source->instruments.coverage_folder, NULL);
    g_autofree char *folder = g_strdup_printf("%s/%08x", top, g_str_hash(recipe));
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "cannot make %s: %s", folder,
                    g_strerror(errno));
        return NULL;
    }
    return g_steal_pointer(&folder);
}

static GBytes *build_image(build_t *build, const char *recipe, GError **error) {
    gint64 started_us = g_get_real_time();
    /* gcov needs its notes beside the counts, so those builds stay. */
    bool stays = build->source->instruments.coverage_folder != NULL;
    g_autofree char *folder = stays ? make_coverage_folder(build, recipe, error)
                                    : g_dir_make_tmp("hexbench-XXXXXX", error);
    if (folder == NULL) {
        return NULL;
    }
    g_autoptr(GString) messages = g_string_new(NULL);
    build->folder = folder;
    build->messages = messages;
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func(g_free);
    build->inputs = inputs;
    GBytes *image = build_objects(build) ? link_objects(build) : NULL;
    for (guint i = 0; image != NULL && stays && i < build->plan->units->len; i++) {
        /* The cached image is good only while its notes are there. */
        g_ptr_array_add(inputs, build_output_path(build, i, "gcno"));
        started_us = g_get_real_time();
    }
    if (image != NULL) {
        image = append_identity(image, inputs, build->source->defines);
        for (guint i = 0; build->source->inputs != NULL && i < inputs->len; i++) {
            g_ptr_array_add(build->source->inputs, g_strdup(inputs->pdata[i]));
        }
        g_ptr_array_extend_and_steal(inputs, link_inputs());
        cache_store(recipe, image, inputs, started_us);
    }
    if (image == NULL && library_is_arduino(build->source->library)) {
        hints_for_arduino(build);
    }
    if (!stays) {
        files_remove_tree(folder);
    }
    if (messages->len > MOST_MESSAGE_BYTES) {
        g_string_append(g_string_truncate(messages, MOST_MESSAGE_BYTES), "\n(and more)\n");
    }
    if (image == NULL && library_is_blinks(build->source->library)) {
        hints_for_blinks(build);
    }
    g_autofree char *shown = text_printable(messages->str);
    if (image == NULL) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT, "the firmware does not build:\n%s",
                    g_strchomp(shown));
    } else {
        (void)fputs(shown, stderr);
    }
    return image;
}

/* A new header in a folder that is searched earlier hides the old one, and changes no file. */
static void append_headers_in(GString *recipe, const char *folder) {
    g_autoptr(GPtrArray) headers = files_in(folder, ".h");
    recipe_append(recipe, headers);
}

static char *recipe_for(const build_t *build, const firmware_source_t *source) {
    g_autofree char *here = g_get_current_dir();
    GString *recipe = recipe_new(build);
    recipe_append(recipe, build->plan->tabs);
    g_autoptr(GPtrArray) steps =
        link_steps(build->source, build->compiler, (const char *[]){NULL}, "");
    for (guint i = 0; i < steps->len; i++) {
        recipe_append(recipe, steps->pdata[i]);
    }
    bool has_includes = source->include_folders[0] != NULL || source->library != LIBRARY_NONE;
    bool depends_on_here = has_includes || source->instruments.coverage_folder != NULL;
    for (guint i = 0; i < build->plan->units->len; i++) {
        const unit_t *unit = plan_unit(build->plan, i);
        g_autoptr(GPtrArray) command = build_command(build, i, (const char *[]){unit->path, NULL});
        recipe_append(recipe, command);
        depends_on_here |= !g_path_is_absolute(unit->path);
        if (has_includes && unit->role == UNIT_OWN) {
            g_autofree char *folder = g_path_get_dirname(unit->path);
            g_autofree char *config = g_build_filename(folder, "config", NULL);
            append_headers_in(recipe, folder);
            append_headers_in(recipe, config);
        }
    }
    for (const char *const *folder = source->include_folders; *folder != NULL; folder++) {
        append_headers_in(recipe, *folder);
    }
    for (guint i = 0; i < build->plan->libraries->len; i++) {
        const arduino_library_t *library = build->plan->libraries->pdata[i];
        append_headers_in(recipe, library->folder);
        recipe_append(recipe, library->sources);
    }
    g_string_append(recipe, depends_on_here ? here : "");
    return g_string_free(recipe, FALSE);
}

static char *find_compiler(GError **error) {
    const char *chosen = g_getenv("HEXBENCH_CC");
    const char *name = chosen != NULL && *chosen != '\0' ? chosen : "cc";
    char *compiler = g_find_program_in_path(name);
    if (compiler == NULL) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH,
                    "cannot find the C compiler '%s'; install Debian's gcc package", name);
    }
    return compiler;
}

char *compile_sanitizer_library(GError **error) {
    g_autofree char *compiler = find_compiler(error);
    const char *command[] = {compiler, "-print-file-name=libasan.so", NULL};
    char *path = NULL;
    bool ran = compiler != NULL && g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_DEFAULT, NULL,
                                                NULL, &path, NULL, NULL, error);
    return ran ? g_strchomp(path) : NULL;
}

static char *find_cross_compiler(const cross_t *cross, GError **error) {
    g_autofree char *name = g_strconcat(cross->tools, "gcc", NULL);
    return tool_find(name, cross->packages, error);
}

GBytes *compile_firmware(const firmware_source_t *source, GError **error) {
    g_auto(plan_t) plan = {0};
    if (!plan_make(&plan, source, error)) {
        return NULL;
    }
    g_autofree char *compiler =
        source->cross != NULL ? find_cross_compiler(source->cross, error) : find_compiler(error);
    if (compiler == NULL) {
        return NULL;
    }
    build_t build = {.source = source, .plan = &plan, .compiler = compiler};
    g_autofree char *recipe = recipe_for(&build, source);
    GBytes *image = cache_fetch(recipe, source->inputs);
    return image != NULL ? image : build_image(&build, recipe, error);
}
