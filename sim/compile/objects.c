#include "objects.h"

#include "base/files.h"
#include "cache.h"
#include "idle_loops.h"
#include "longs.h"
#include "prototypes.h"
#include "tokens.h"
#include "unit_command.h"
#include "words.h"

#include <glib/gstdio.h>
#include <string.h>

/* From one file to its object. */
typedef struct {
    const build_t *build;
    guint number;
    GString *messages;
    GPtrArray *inputs;
    bool succeeded;
} job_t;

bool build_run(GPtrArray *command, GString *messages) {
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

char *build_output_path(const build_t *build, guint number, const char *ending) {
    g_autofree char *stem = files_stem(plan_unit(build->plan, number)->path);
    return g_strdup_printf("%s/%u-%s.%s", build->folder, number, stem, ending);
}

GPtrArray *build_command(const build_t *build, guint number, const char *const *words) {
    GPtrArray *command =
        unit_command(build->source, build->plan, build->compiler, plan_unit(build->plan, number));
    words_add(command, words);
    return command;
}

GString *recipe_new(const build_t *build) {
    GStatBuf compiler = {0};
    g_stat(build->compiler, &compiler);
    GString *recipe = g_string_new(NULL);
    g_string_printf(recipe, HEXBENCH_VERSION " %ld %ld ", (long)compiler.st_mtime,
                    (long)compiler.st_size);
    return recipe;
}

void recipe_append(GString *recipe, const GPtrArray *words) {
    for (guint i = 0; i < words->len; i++) {
        g_string_append_printf(recipe, "%zu:%s", strlen(words->pdata[i]), (char *)words->pdata[i]);
    }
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
            g_ptr_array_add(inputs, g_strdup(path->str));
            g_string_truncate(path, 0);
        }
    }
}

static bool write_file(const char *path, const void *bytes, gsize size) {
    g_unlink(path); /* GLib 2.74 leaves the end of a longer file */
    return g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600,
                                    NULL);
}

static bool is_of_tabs(const job_t *job) {
    return job->number == 0 && job->build->plan->tabs->len > 0;
}

/* Each tab keeps its own name and lines, since the preprocessor is what joins them. */
static GPtrArray *first_command(const job_t *job, const char *step, const char *listing,
                                const char *output) {
    const build_t *build = job->build;
    const unit_t *unit = plan_unit(build->plan, job->number);
    g_autofree char *rule = build_output_path(build, job->number, "d");
    GPtrArray *command =
        build_command(build, job->number,
                      (const char *[]){step, listing, "-MT", "image", "-MF", rule, "-o", output,
                                       "-x", unit_is_cpp(unit) ? "c++" : "c", NULL});
    for (guint i = 0; is_of_tabs(job) && i < build->plan->tabs->len; i++) {
        g_ptr_array_add(command, g_strdup("-include"));
        g_ptr_array_add(command, i > 0 ? g_strdup(build->plan->tabs->pdata[i - 1])
                                       : unit_sketch_header(build->source));
    }
    g_ptr_array_add(command, g_strdup(unit->path));
    return command;
}

static void adopt(char **text, GString *changed) {
    g_free(*text);
    *text = g_string_free(changed, FALSE);
}

static bool rewrite(const job_t *job, const char *path) {
    const firmware_source_t *source = job->build->source;
    const unit_t *unit = plan_unit(job->build->plan, job->number);
    GStatBuf status;
    if (g_stat(path, &status) == 0 && status.st_size > TOKENS_MOST_MIB << 20) {
        g_string_append_printf(job->messages,
                               "%s: error: with what it includes, it has more than %u MiB\n",
                               unit->path, TOKENS_MOST_MIB);
        return false;
    }
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL)) {
        return false;
    }
    if (unit_is_users(unit)) {
        adopt(&text, idle_loops_mark(text, library_is_arduino(source->library)));
    }
    if (is_of_tabs(job)) {
        adopt(&text, prototypes_add(text));
    }
    if (library_is_arduino(source->library) && source->cross == NULL) {
        adopt(&text, longs_narrow(text, unit_is_cpp(unit)));
    }
    return write_file(path, text, strlen(text));
}

static bool compile_unit(job_t *job, const char *object) {
    const build_t *build = job->build;
    const unit_t *unit = plan_unit(build->plan, job->number);
    g_autofree char *whole = build_output_path(build, job->number, unit_is_cpp(unit) ? "ii" : "i");
    bool is_rewritten = is_of_tabs(job) || (library_is_arduino(build->source->library) &&
                                            (build->source->cross == NULL || unit_is_users(unit)));
    /* -MMD leaves out all that a library includes once it has called itself a system header. */
    bool lists_all = library_is_arduino(build->source->library);
    const char *listing = lists_all ? "-MD" : "-MMD";
    bool is_done =
        is_rewritten
            ? build_run(first_command(job, "-E", listing, whole), job->messages) &&
                  rewrite(job, whole) &&
                  build_run(build_command(build, job->number,
                                          (const char *[]){"-c", whole, "-o", object, NULL}),
                            job->messages)
            : build_run(first_command(job, "-c", listing, object), job->messages);
    g_autofree char *rule_path = build_output_path(build, job->number, "d");
    g_autofree char *rule = NULL;
    if (!is_done || !g_file_get_contents(rule_path, &rule, NULL, NULL) ||
        !g_str_has_prefix(rule, "image:")) {
        return false;
    }
    add_dependencies(job->inputs, rule);
    for (guint i = job->inputs->len; lists_all && i-- > 0;) {
        const char *path = job->inputs->pdata[i];
        if (is_system_header(path, strlen(path))) {
            g_ptr_array_remove_index(job->inputs, i);
        }
    }
    return true;
}

/* The core and our libraries are the same for every sketch, and most of its build. */
static bool fetch_or_compile(job_t *job, const char *object) {
    g_autoptr(GString) recipe = recipe_new(job->build);
    g_autoptr(GPtrArray) command =
        build_command(job->build, job->number,
                      (const char *[]){plan_unit(job->build->plan, job->number)->path, NULL});
    recipe_append(recipe, command);
    g_autoptr(GBytes) kept = cache_fetch(recipe->str, job->inputs);
    if (kept != NULL) {
        return write_file(object, g_bytes_get_data(kept, NULL), g_bytes_get_size(kept));
    }
    g_ptr_array_set_size(job->inputs, 0);
    gint64 started_us = g_get_real_time();
    char *bytes = NULL;
    gsize size = 0;
    if (!compile_unit(job, object) || !g_file_get_contents(object, &bytes, &size, NULL)) {
        return false;
    }
    kept = g_bytes_new_take(bytes, size);
    cache_store(recipe->str, kept, job->inputs, started_us);
    return true;
}

static void run_job(void *data, void *unused) {
    (void)unused;
    job_t *job = data;
    const firmware_source_t *source = job->build->source;
    g_autofree char *object = build_output_path(job->build, job->number, "o");
    bool is_shared = library_is_arduino(source->library) &&
                     !unit_is_users(plan_unit(job->build->plan, job->number)) &&
                     source->instruments.coverage_folder == NULL;
    job->succeeded = (is_shared ? fetch_or_compile : compile_unit)(job, object);
}

static void take_results(build_t *build, job_t *job) {
    g_string_append(build->messages, job->messages->str);
    g_string_free(job->messages, TRUE);
    for (guint i = 0; i < job->inputs->len; i++) {
        if (!g_ptr_array_find_with_equal_func(build->inputs, job->inputs->pdata[i], g_str_equal,
                                              NULL)) {
            g_ptr_array_add(build->inputs, g_strdup(job->inputs->pdata[i]));
        }
    }
    g_ptr_array_unref(job->inputs);
}

static bool compile_units(build_t *build, guint first, guint count) {
    g_autofree job_t *jobs = g_new0(job_t, count);
    GThreadPool *pool = g_thread_pool_new(run_job, NULL, (int)g_get_num_processors(), TRUE, NULL);
    for (guint i = 0; i < count; i++) {
        jobs[i] = (job_t){build, first + i, g_string_new(NULL),
                          g_ptr_array_new_with_free_func(g_free), false};
        g_thread_pool_push(pool, &jobs[i], NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    bool succeeded = true;
    for (guint i = 0; i < count; i++) {
        succeeded &= jobs[i].succeeded;
        take_results(build, &jobs[i]);
    }
    return succeeded;
}

bool build_objects(build_t *build) {
    for (guint done = 0; done < build->plan->units->len;) {
        guint count = build->plan->units->len - done;
        if (!compile_units(build, done, count)) {
            return false;
        }
        done += count;
        plan_add_libraries(build->plan, build->inputs);
    }
    return true;
}

GPtrArray *build_missing_headers(const build_t *build) {
    GPtrArray *missing = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) unwanted = g_string_new(NULL);
    for (guint i = 0; i < build->plan->units->len; i++) {
        if (!unit_is_users(plan_unit(build->plan, i))) {
            continue;
        }
        g_autofree char *output = build_output_path(build, i, "txt");
        g_autofree char *rule_path = build_output_path(build, i, "d");
        g_autofree char *rule = NULL;
        g_autoptr(GPtrArray) named = g_ptr_array_new_with_free_func(g_free);
        build_run(first_command(&(job_t){.build = build, .number = i}, "-MG", "-M", output),
                  unwanted);
        if (g_file_get_contents(rule_path, &rule, NULL, NULL) && g_str_has_prefix(rule, "image:")) {
            add_dependencies(named, rule);
        }
        for (guint k = 0; k < named->len; k++) {
            if (!g_file_test(named->pdata[k], G_FILE_TEST_EXISTS) &&
                !g_ptr_array_find_with_equal_func(missing, named->pdata[k], g_str_equal, NULL)) {
                g_ptr_array_add(missing, g_strdup(named->pdata[k]));
            }
        }
    }
    return missing;
}
