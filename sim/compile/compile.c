#include "compile.h"

#include "base/files.h"
#include "base/status.h"
#include "base/text.h"
#include "cache.h"
#include "idle_loops.h"
#include "platform/tool.h"
#include "prototypes.h"
#include "sketch.h"
#include "toolchain.h"

#include <glib/gstdio.h>
#include <stdbool.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    MOST_MESSAGE_BYTES = 16 * 1024
};

typedef struct {
    const firmware_source_t *source;
    plan_t plan;
    const char *compiler;
    char *folder; /* for the objects */
    GString *messages;
} build_t;

/* From one file to its object. */
typedef struct {
    const build_t *build;
    guint number;
    GString *messages;
    bool succeeded;
} job_t;

/* Frees the command. */
static bool run(GPtrArray *command, GString *messages) {
    g_ptr_array_add(command, NULL);
    int status = 0;
    g_autofree char *printed = NULL;
    g_autoptr(GError) error = NULL;
    bool has_run = g_spawn_sync(NULL, (char **)command->pdata, NULL,
                                G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                                &printed, &status, &error);
    g_string_append(messages, has_run ? printed : error->message);
    g_ptr_array_unref(command);
    return has_run && g_spawn_check_wait_status(status, NULL);
}

static char *output_path(const build_t *build, guint number, const char *ending) {
    g_autofree char *stem = files_stem(plan_unit(&build->plan, number)->path);
    return g_strdup_printf("%s/%u-%s.%s", build->folder, number, stem, ending);
}

static GPtrArray *command_for(const build_t *build, guint number, const char *const *words) {
    GPtrArray *command =
        toolchain_compile_command(build->source, build->compiler, plan_unit(&build->plan, number));
    for (; *words != NULL; words++) {
        g_ptr_array_add(command, g_strdup(*words));
    }
    return command;
}

/* Each tab keeps its own name and lines, since the preprocessor is what joins them. */
static bool join_tabs(const build_t *build, const char *joined, const char *rule,
                      GString *messages) {
    const GPtrArray *tabs = build->plan.tabs;
    g_autofree char *header = files_shipped("hal/sketch/blinks/include/Arduino.h");
    GPtrArray *command =
        command_for(build, 0,
                    (const char *[]){"-E", "-MMD", "-MT", "image", "-MF", rule, "-o", joined, "-x",
                                     "c++", "-include", header, NULL});
    for (guint i = 0; i < tabs->len; i++) {
        if (i + 1 < tabs->len) {
            g_ptr_array_add(command, g_strdup("-include"));
        }
        g_ptr_array_add(command, g_strdup(tabs->pdata[i]));
    }
    g_autofree char *text = NULL;
    if (!run(command, messages) || !g_file_get_contents(joined, &text, NULL, NULL)) {
        return false;
    }
    g_autoptr(GString) halting = idle_loops_mark(text);
    g_autoptr(GString) declared = prototypes_add(halting->str);
    return g_file_set_contents_full(joined, declared->str, -1, G_FILE_SET_CONTENTS_NONE, 0600,
                                    NULL);
}

static void run_job(void *data, void *unused) {
    (void)unused;
    job_t *job = data;
    const build_t *build = job->build;
    const unit_t *unit = plan_unit(&build->plan, job->number);
    g_autofree char *object = output_path(build, job->number, "o");
    g_autofree char *rule = output_path(build, job->number, "d");
    g_autofree char *joined = output_path(build, job->number, "ii");
    const char *language = toolchain_is_cpp(unit) ? "c++" : "c";
    if (job->number == 0 && build->plan.tabs->len > 0) {
        job->succeeded =
            join_tabs(build, joined, rule, job->messages) &&
            run(command_for(build, 0, (const char *[]){"-c", joined, "-o", object, NULL}),
                job->messages);
    } else {
        job->succeeded =
            run(command_for(build, job->number,
                            (const char *[]){"-MMD", "-MT", "image", "-c", "-x", language,
                                             unit->path, "-o", object, NULL}),
                job->messages);
    }
}

static bool compile_objects(build_t *build) {
    guint count = build->plan.units->len;
    job_t *jobs = g_new0(job_t, count);
    GThreadPool *pool = g_thread_pool_new(run_job, NULL, (int)g_get_num_processors(), TRUE, NULL);
    for (guint i = 0; i < count; i++) {
        jobs[i] = (job_t){build, i, g_string_new(NULL), false};
        g_thread_pool_push(pool, &jobs[i], NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    bool succeeded = true;
    for (guint i = 0; i < count; i++) {
        succeeded &= jobs[i].succeeded;
        g_string_append(build->messages, jobs[i].messages->str);
        g_string_free(jobs[i].messages, TRUE);
    }
    g_free(jobs);
    return succeeded;
}

static GBytes *link_objects(build_t *build) {
    g_autofree char *path = output_path(build, 0, "so");
    g_auto(GStrv) objects = g_new0(char *, build->plan.units->len + 1);
    /* The firmware's own come last, since on an AVR the lines of discarded functions lie over the
     * first addresses. */
    guint own = 0;
    while (own < build->plan.units->len && plan_unit(&build->plan, own)->role == UNIT_OWN) {
        own++;
    }
    for (guint i = 0; i < build->plan.units->len; i++) {
        objects[i] = output_path(build, (i + own) % build->plan.units->len, "o");
    }
    g_autoptr(GPtrArray) steps =
        toolchain_link_steps(build->source, build->compiler, (const char *const *)objects, path);
    bool linked = true;
    for (guint i = 0; i < steps->len && linked; i++) {
        linked = run(g_ptr_array_ref(steps->pdata[i]), build->messages);
    }
    char *image = NULL;
    gsize size = 0;
    if (linked && g_file_get_contents(path, &image, &size, NULL)) {
        return g_bytes_new_take(image, size);
    }
    const cross_t *cross = build->source->cross;
    if (cross != NULL && strstr(build->messages->str, "region") != NULL) {
        g_string_append_printf(build->messages,
                               "It does not fit the %s's %u bytes of flash and %u of RAM%s.\n",
                               cross->title, cross->flash_bytes, cross->ram_bytes,
                               cross->is_hex ? " that are free for globals, the agent's too" : "");
    } else if (g_regex_match_simple("undefined reference to \\W(setup|loop)\\b",
                                    build->messages->str, G_REGEX_RAW, 0)) {
        g_string_assign(build->messages, "It must define both 'void setup()' and 'void loop()'.\n");
    } else if (strstr(build->messages->str, "undefined reference") != NULL) {
        g_string_append(build->messages,
                        "Firmware may call the HAL, its own files, and those parts of the C "
                        "library that read no clock, file or environment.\n");
    }
    return NULL;
}

/* Reads the Makefile rule that the compiler wrote. */
static void add_dependencies(GPtrArray *inputs, const char *rule) {
    g_autoptr(GString) path = g_string_new(NULL);
    for (const char *at = rule + strlen("image:"); *at != '\0'; at++) {
        bool escaped = (at[0] == '\\' && at[1] != '\0' && strchr(" \t#", at[1]) != NULL) ||
                       (at[0] == '$' && at[1] == '$');
        if (escaped) {
            g_string_append_c(path, *++at);
        } else if (!g_ascii_isspace(*at) && !(at[0] == '\\' && at[1] == '\n')) {
            g_string_append_c(path, *at);
        } else if (path->len > 0) {
            if (!g_ptr_array_find_with_equal_func(inputs, path->str, g_str_equal, NULL)) {
                g_ptr_array_add(inputs, g_strdup(path->str));
            }
            g_string_truncate(path, 0);
        }
    }
}

static GPtrArray *read_dependencies(const build_t *build) {
    GPtrArray *inputs = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < build->plan.units->len; i++) {
        g_autofree char *path = output_path(build, i, "d");
        g_autofree char *rule = NULL;
        if (!g_file_get_contents(path, &rule, NULL, NULL) || !g_str_has_prefix(rule, "image:")) {
            g_ptr_array_unref(inputs);
            return NULL;
        }
        add_dependencies(inputs, rule);
    }
    return inputs;
}

/* The same wherever the sources lie and however their lines end, which the image itself is not. */
static GBytes *append_identity(GBytes *image, const GPtrArray *inputs, const char *const *defines) {
    uint64_t identity = 0;
    for (guint i = 0; i < inputs->len; i++) {
        g_autofree char *content = NULL;
        g_file_get_contents(inputs->pdata[i], &content, NULL, NULL);
        g_autoptr(GString) text = g_string_new(content);
        g_string_replace(text, "\r\n", "\n", 0);
        size_t mark = g_str_has_prefix(text->str, "\xef\xbb\xbf") ? 3 : 0;
        identity += XXH3_64bits(text->str + mark, text->len - mark);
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
    GBytes *image = compile_objects(build) ? link_objects(build) : NULL;
    g_autoptr(GPtrArray) inputs = image != NULL ? read_dependencies(build) : NULL;
    for (guint i = 0; inputs != NULL && stays && i < build->plan.units->len; i++) {
        /* The cached image is good only while its notes are there. */
        g_ptr_array_add(inputs, output_path(build, i, "gcno"));
        started_us = g_get_real_time();
    }
    if (inputs != NULL) {
        image = append_identity(image, inputs, build->source->defines);
        for (guint i = 0; build->source->inputs != NULL && i < inputs->len; i++) {
            g_ptr_array_add(build->source->inputs, g_strdup(inputs->pdata[i]));
        }
        g_ptr_array_extend_and_steal(inputs, toolchain_link_inputs());
        cache_store(recipe, image, inputs, started_us);
    }
    if (!stays) {
        files_remove_tree(folder);
    }
    if (messages->len > MOST_MESSAGE_BYTES) {
        g_string_append(g_string_truncate(messages, MOST_MESSAGE_BYTES), "\n(and more)\n");
    }
    if (image == NULL && build->source->library != LIBRARY_NONE) {
        sketch_append_hints(messages, build->source->library == LIBRARY_BLINKLIB_FORK);
    }
    g_autoptr(GString) shown = g_string_new(NULL);
    text_append_lines(shown, messages->str);
    if (image == NULL) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT, "the firmware does not build:\n%s",
                    g_strchomp(shown->str));
    } else {
        (void)fputs(shown->str, stderr);
    }
    return image;
}

static void append_words(GString *recipe, const GPtrArray *words) {
    for (guint i = 0; i < words->len; i++) {
        g_string_append_printf(recipe, "%zu:%s", strlen(words->pdata[i]), (char *)words->pdata[i]);
    }
}

/* A new header in a folder that is searched earlier hides the old one, and changes no file. */
static void append_headers_in(GString *recipe, const char *folder) {
    g_autoptr(GPtrArray) headers = files_in(folder, ".h");
    append_words(recipe, headers);
}

static char *recipe_for(const build_t *build, const firmware_source_t *source) {
    GStatBuf compiler = {0};
    g_stat(build->compiler, &compiler);
    g_autofree char *here = g_get_current_dir();
    GString *recipe = g_string_new(NULL);
    g_string_printf(recipe, HEXBENCH_VERSION " %ld %ld ", (long)compiler.st_mtime,
                    (long)compiler.st_size);
    append_words(recipe, build->plan.tabs);
    g_autoptr(GPtrArray) steps =
        toolchain_link_steps(build->source, build->compiler, (const char *[]){NULL}, "");
    for (guint i = 0; i < steps->len; i++) {
        append_words(recipe, steps->pdata[i]);
    }
    bool has_includes = source->include_folders[0] != NULL || source->library != LIBRARY_NONE;
    bool depends_on_here = has_includes || source->instruments.coverage_folder != NULL;
    for (guint i = 0; i < build->plan.units->len; i++) {
        const unit_t *unit = plan_unit(&build->plan, i);
        g_autoptr(GPtrArray) command = command_for(build, i, (const char *[]){unit->path, NULL});
        append_words(recipe, command);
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
    build_t build = {.source = source, .plan = plan, .compiler = compiler};
    g_autofree char *recipe = recipe_for(&build, source);
    GBytes *image = cache_fetch(recipe, source->inputs);
    return image != NULL ? image : build_image(&build, recipe, error);
}
