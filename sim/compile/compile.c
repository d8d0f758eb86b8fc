#include "compile.h"

#include "base/files.h"
#include "base/status.h"
#include "base/text.h"
#include "cache.h"
#include "platform/tool.h"
#include "toolchain.h"

#include <glib/gstdio.h>
#include <stdbool.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    MOST_MESSAGE_BYTES = 16 * 1024
};

/* One run of the compiler. */
typedef struct {
    GPtrArray *command;
    char *messages;
    bool succeeded;
} job_t;

typedef struct {
    const firmware_source_t *source;
    GPtrArray *files; /* the firmware's, then the port's */
    guint own_files;
    const char *compiler;
    GPtrArray *compile_command, *port_command;
    char *folder; /* for the objects */
    GString *messages;
} build_t;

static void run_job(void *data, void *unused) {
    (void)unused;
    job_t *job = data;
    g_ptr_array_add(job->command, NULL);
    int status = 0;
    g_autoptr(GError) error = NULL;
    if (g_spawn_sync(NULL, (char **)job->command->pdata, NULL,
                     G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                     &job->messages, &status, &error)) {
        job->succeeded = g_spawn_check_wait_status(status, NULL);
    } else {
        job->messages = g_strdup(error->message);
    }
}

static bool finish_job(build_t *build, job_t *job) {
    g_string_append(build->messages, job->messages);
    g_free(job->messages);
    g_ptr_array_unref(job->command);
    return job->succeeded;
}

static void *copy_word(const void *word, void *unused) {
    (void)unused;
    return g_strdup(word);
}

static char *output_path(const build_t *build, guint number, const char *ending) {
    g_autofree char *stem = files_stem(build->files->pdata[number]);
    return g_strdup_printf("%s/%u-%s.%s", build->folder, number, stem, ending);
}

static bool compile_objects(build_t *build) {
    job_t *jobs = g_new0(job_t, build->files->len);
    GThreadPool *pool = g_thread_pool_new(run_job, NULL, (int)g_get_num_processors(), TRUE, NULL);
    for (guint i = 0; i < build->files->len; i++) {
        GPtrArray *command = g_ptr_array_copy(
            i < build->own_files ? build->compile_command : build->port_command, copy_word, NULL);
        const char *words[] = {"-MMD", "-MT", "image", "-c", "-x", "c", build->files->pdata[i],
                               "-o"};
        for (size_t word = 0; word < G_N_ELEMENTS(words); word++) {
            g_ptr_array_add(command, g_strdup(words[word]));
        }
        g_ptr_array_add(command, output_path(build, i, "o"));
        jobs[i].command = command;
        g_thread_pool_push(pool, &jobs[i], NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    bool succeeded = true;
    for (guint i = 0; i < build->files->len; i++) {
        succeeded &= finish_job(build, &jobs[i]);
    }
    g_free(jobs);
    return succeeded;
}

static GBytes *link_objects(build_t *build) {
    g_autofree char *path = output_path(build, 0, "so");
    g_auto(GStrv) objects = g_new0(char *, build->files->len + 1);
    for (guint i = 0; i < build->files->len; i++) {
        objects[i] = output_path(build, i, "o");
    }
    g_autoptr(GPtrArray) steps =
        toolchain_link_steps(build->source, build->compiler, (const char *const *)objects, path);
    bool linked = true;
    for (guint i = 0; i < steps->len && linked; i++) {
        job_t job = {.command = g_ptr_array_ref(steps->pdata[i])};
        run_job(&job, NULL);
        linked = finish_job(build, &job);
    }
    char *image = NULL;
    gsize size = 0;
    if (linked && g_file_get_contents(path, &image, &size, NULL)) {
        return g_bytes_new_take(image, size);
    }
    const cross_t *cross = build->source->cross;
    if (cross != NULL && strstr(build->messages->str, "region") != NULL) {
        g_string_append_printf(build->messages,
                               "It does not fit the %s's %u bytes of flash and %u of RAM.\n",
                               cross->title, cross->flash_bytes, cross->ram_bytes);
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
    for (guint i = 0; i < build->files->len; i++) {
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
    for (guint i = 0; inputs != NULL && stays && i < build->files->len; i++) {
        /* The cached image is good only while its notes are there. */
        g_ptr_array_add(inputs, output_path(build, i, "gcno"));
        started_us = g_get_real_time();
    }
    if (inputs != NULL) {
        image = append_identity(image, inputs, build->source->defines);
        g_ptr_array_extend_and_steal(inputs, toolchain_link_inputs());
        cache_store(recipe, image, inputs, started_us);
    }
    if (!stays) {
        files_remove_tree(folder);
    }
    if (messages->len > MOST_MESSAGE_BYTES) {
        g_string_append(g_string_truncate(messages, MOST_MESSAGE_BYTES), "\n(and more)\n");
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

static bool add_source_file(GPtrArray *files, const char *path, GError **error) {
    g_autofree char *content = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &content, &size, NULL)) {
        const char *cause = g_strerror(errno);
        g_autofree char *nearest = files_nearest(path, ".c");
        bool is_other = nearest != NULL && strcmp(nearest, path) != 0;
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT, "cannot read %s: %s%s%s%s", path,
                    cause, is_other ? "; did you mean '" : "", is_other ? nearest : "",
                    is_other ? "'?" : "");
    } else if (!files_has_suffix(path, ".c")) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "%s is not a .c file; firmware is C against <hal/hal.h>", path);
    } else if (strlen(content) != size) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "%s holds zero bytes, as UTF-16 does; save it as UTF-8", path);
    } else {
        g_ptr_array_add(files,
                        g_strconcat(path[0] == '-' || path[0] == '@' ? "./" : "", path, NULL));
        return true;
    }
    return false;
}

static bool add_source(GPtrArray *files, const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return add_source_file(files, path, error);
    }
    g_autoptr(GPtrArray) found = files_in(path, ".c");
    if (found->len == 0) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT, "the folder %s has no .c file", path);
    }
    guint added = 0;
    while (added < found->len && add_source_file(files, found->pdata[added], error)) {
        added++;
    }
    return added > 0 && added == found->len;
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
    append_words(recipe, build->compile_command);
    if (build->port_command != NULL) {
        append_words(recipe, build->port_command);
    }
    g_autoptr(GPtrArray) steps =
        toolchain_link_steps(build->source, build->compiler, (const char *[]){NULL}, "");
    for (guint i = 0; i < steps->len; i++) {
        append_words(recipe, steps->pdata[i]);
    }
    append_words(recipe, build->files);
    bool has_includes = source->include_folders[0] != NULL;
    bool depends_on_here = has_includes || build->source->instruments.coverage_folder != NULL;
    for (guint i = 0; i < build->files->len; i++) {
        depends_on_here |= !g_path_is_absolute(build->files->pdata[i]);
        if (has_includes) {
            g_autofree char *folder = g_path_get_dirname(build->files->pdata[i]);
            append_headers_in(recipe, folder);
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

GPtrArray *compile_list_files(const firmware_source_t *source, GError **error) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *path = source->sources; *path != NULL; path++) {
        if (!add_source(files, *path, error)) {
            return NULL;
        }
    }
    for (const char *const *folder = source->include_folders; *folder != NULL; folder++) {
        if (!g_file_test(*folder, G_FILE_TEST_IS_DIR)) {
            g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT, "include: there is no folder %s",
                        *folder);
            return NULL;
        }
    }
    return g_steal_pointer(&files);
}

static char *find_cross_compiler(const cross_t *cross, GError **error) {
    g_autofree char *name = g_strconcat(cross->tools, "gcc", NULL);
    return tool_find(name, cross->packages, error);
}

GBytes *compile_firmware(const firmware_source_t *source, GError **error) {
    const cross_t *cross = source->cross;
    g_autoptr(GPtrArray) files = compile_list_files(source, error);
    if (files == NULL) {
        return NULL;
    }
    g_autofree char *compiler =
        cross != NULL ? find_cross_compiler(cross, error) : find_compiler(error);
    if (compiler == NULL) {
        return NULL;
    }
    g_autoptr(GPtrArray) compile_command = toolchain_compile_command(source, compiler);
    g_autoptr(GPtrArray) port_command =
        cross != NULL ? toolchain_port_command(source, compiler) : NULL;
    build_t build = {.source = source,
                     .files = files,
                     .own_files = files->len,
                     .compiler = compiler,
                     .compile_command = compile_command,
                     .port_command = port_command};
    for (size_t i = 0; cross != NULL && cross->port[i] != NULL; i++) {
        g_autofree char *relative = g_strconcat("hal/", cross->port[i], NULL);
        g_ptr_array_add(files, files_shipped(relative));
    }
    g_autofree char *recipe = recipe_for(&build, source);
    GBytes *image = cache_fetch(recipe);
    return image != NULL ? image : build_image(&build, recipe, error);
}
