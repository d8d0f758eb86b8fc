#include "platformio.h"

#include "base/files.h"
#include "base/status.h"
#include "sketch.h"

#include <glib/gstdio.h>
#include <string.h>

#define MOST_DEPTH 8
#define MOST_MIB 1U
#define MOST_SPENT_BYTES (32U << 20)
#define LEAST_COST_BYTES 64U

typedef struct {
    GHashTable *values;      /* by SECTION.KEY */
    GPtrArray *environments; /* their sections, the default ones first */
    bool is_too_large, lacks_default;
    size_t spent_bytes;
} project_t;

static void project_clear(project_t *project) {
    g_hash_table_unref(project->values);
    g_ptr_array_unref(project->environments);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(project_t, project_clear)

static void free_value(void *value) {
    g_string_free(value, TRUE);
}

/* Each use of a name or a value counts, since a short file can use a long one again and again.
 * False once it is too much; nothing is found from then on. */
static bool spend(project_t *project, size_t bytes) {
    project->spent_bytes += MAX(bytes, LEAST_COST_BYTES);
    return project->spent_bytes <= MOST_SPENT_BYTES;
}

static const char *value_named(project_t *project, const char *name) {
    const GString *value = g_hash_table_lookup(project->values, name);
    return spend(project, strlen(name) + (value != NULL ? value->len : 0)) && value != NULL
               ? value->str
               : NULL;
}

static const char *own_value(project_t *project, const char *section, const char *key) {
    g_autofree char *name = g_strconcat(section, ".", key, NULL);
    return value_named(project, name);
}

/* GKeyFile knows neither its comments nor its values of several lines. */
static void read_lines(project_t *project, char **lines) {
    const char *section = "";
    size_t section_size = 0;
    GString *value = NULL;
    for (; *lines != NULL; lines++) {
        char *line = *lines;
        line[strcspn(line, ";")] = '\0';
        bool goes_on = g_ascii_isspace(*line) && value != NULL;
        char *equals = strchr(g_strstrip(line), '=');
        if (*line == '#') {
            continue;
        }
        if (goes_on) {
            g_string_append_printf(value, " %s", line);
        } else if (*line == '[') {
            line[strcspn(line, "]")] = '\0';
            section = line + 1;
            section_size = strlen(section);
            value = NULL;
            if (g_str_has_prefix(section, "env:")) {
                g_ptr_array_add(project->environments, g_strdup(section));
            }
        } else if (equals != NULL && spend(project, section_size)) {
            *equals = '\0';
            value = g_string_new(g_strchug(equals + 1));
            g_autofree char *key = g_ascii_strdown(g_strchomp(line), -1);
            g_hash_table_insert(project->values, g_strconcat(section, ".", key, NULL), value);
        }
    }
}

static project_t read_project(const char *folder) {
    g_autofree char *path = g_build_filename(folder, PLATFORMIO_INI, NULL);
    GStatBuf status;
    project_t project = {
        .values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value),
        .environments = g_ptr_array_new_with_free_func(g_free),
        .is_too_large = g_stat(path, &status) == 0 && status.st_size > MOST_MIB << 20};
    g_autofree char *text = NULL;
    if (!project.is_too_large) {
        g_file_get_contents(path, &text, NULL, NULL);
    }
    g_auto(GStrv) lines =
        g_strsplit_set(text != NULL ? text + strspn(text, "\xef\xbb\xbf") : "", "\r\n", -1);
    read_lines(&project, lines);
    const char *defaults = own_value(&project, "platformio", "default_envs");
    if (defaults != NULL) {
        defaults += strspn(defaults, " ");
        char *first = g_strdup_printf("env:%.*s", (int)strcspn(defaults, ", "), defaults);
        project.lacks_default =
            *defaults != '\0' &&
            !g_ptr_array_find_with_equal_func(project.environments, first, g_str_equal, NULL);
        g_ptr_array_insert(project.environments, 0, first);
    }
    return project;
}

/* The section's own, that of one which it extends, or that of all environments. */
static const char *inherited_value(project_t *project, const char *section, const char *key) {
    for (int depth = 0; section != NULL && depth < MOST_DEPTH; depth++) {
        const char *own = own_value(project, section, key);
        if (own != NULL) {
            return own;
        }
        section = own_value(project, section, "extends");
    }
    const char *common = own_value(project, "env", key);
    return common != NULL ? common : "";
}

/* With each ${SECTION.KEY} filled in. */
static char *value_of(project_t *project, const char *section, const char *key) {
    GString *text = g_string_new(inherited_value(project, section, key));
    const char *start = NULL;
    while ((start = strstr(text->str, "${")) != NULL && spend(project, text->len)) {
        g_autofree char *name = g_strndup(start + 2, strcspn(start + 2, "}"));
        const char *value = value_named(project, name);
        gssize at = start - text->str;
        g_string_erase(text, at, (gssize)MIN(strlen(name) + 3, strlen(start)));
        g_string_insert(text, at, value != NULL ? value : "");
    }
    return g_string_free(text, FALSE);
}

static library_t core_of(project_t *project, const char *environment) {
    g_autofree char *platform = value_of(project, environment, "platform");
    return strstr(platform, "espressif32") != NULL     ? LIBRARY_ESP32
           : strstr(platform, "espressif8266") != NULL ? LIBRARY_ESP8266
           : strstr(platform, "atmelavr") != NULL      ? LIBRARY_UNO
                                                       : LIBRARY_NONE;
}

/* For that core, or for any if it is LIBRARY_NONE; or NULL. */
static const char *find_environment(project_t *project, library_t core) {
    for (guint i = 0; i < project->environments->len; i++) {
        library_t own = core_of(project, project->environments->pdata[i]);
        if (own != LIBRARY_NONE && (own == core || core == LIBRARY_NONE)) {
            return project->environments->pdata[i];
        }
    }
    return NULL;
}

library_t platformio_core(const char *folder) {
    g_auto(project_t) project = read_project(folder);
    const char *environment = find_environment(&project, LIBRARY_NONE);
    return environment != NULL ? core_of(&project, environment) : LIBRARY_NONE;
}

static void add_flags(plan_t *plan, const char *folder, const char *flags) {
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(flags, NULL, &words, NULL)) {
        return;
    }
    for (char **word = words; *word != NULL; word++) {
        bool is_define = g_str_has_prefix(*word, "-D");
        const char *value = !is_define && !g_str_has_prefix(*word, "-I") ? NULL
                            : (*word)[2] != '\0'                         ? *word + 2
                                                                         : word[1];
        if (value != NULL && is_define) {
            g_ptr_array_add(plan->defines, g_strdup(value));
        } else if (value != NULL) {
            g_autofree char *whole = g_canonicalize_filename(folder, NULL);
            g_ptr_array_add(plan->include_folders, g_canonicalize_filename(value, whole));
        }
    }
}

static char *folder_of(project_t *project, const char *folder, const char *key, const char *usual) {
    const char *given = own_value(project, "platformio", key);
    return g_build_filename(folder, given != NULL ? given : usual, NULL);
}

static bool check_project(const project_t *project, const char *folder, GError **error) {
    if (project->is_too_large) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "%s/" PLATFORMIO_INI " has more than %u MiB", folder, MOST_MIB);
        return false;
    }
    if (project->lacks_default && project->spent_bytes <= MOST_SPENT_BYTES) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "%s/" PLATFORMIO_INI " has no [%s], which its default_envs names", folder,
                    (char *)project->environments->pdata[0]);
        return false;
    }
    if (project->spent_bytes > MOST_SPENT_BYTES) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "%s/" PLATFORMIO_INI
                    " grows beyond %u MiB as it is filled in; does a ${...} name itself?",
                    folder, MOST_SPENT_BYTES >> 20);
        return false;
    }
    return true;
}

bool platformio_add_files(const char *folder, library_t core, plan_t *plan, GPtrArray *files,
                          GError **error) {
    g_auto(project_t) project = read_project(folder);
    const char *environment = find_environment(&project, core);
    environment = environment != NULL             ? environment
                  : project.environments->len > 0 ? project.environments->pdata[0]
                                                  : "env";
    g_autofree char *filter = value_of(&project, environment, "build_src_filter");
    g_autofree char *old_filter = value_of(&project, environment, "src_filter");
    if (*filter != '\0' || *old_filter != '\0') {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT,
                    "%s/" PLATFORMIO_INI " has a build_src_filter, which is not supported", folder);
        return false;
    }
    g_autofree char *flags = value_of(&project, environment, "build_flags");
    add_flags(plan, folder, project.spent_bytes <= MOST_SPENT_BYTES ? flags : "");
    char *src = folder_of(&project, folder, "src_dir", "src");
    g_ptr_array_add(plan->include_folders, folder_of(&project, folder, "include_dir", "include"));
    g_ptr_array_add(plan->include_folders, src);
    if (!check_project(&project, folder, error)) {
        return false;
    }
    g_ptr_array_extend_and_steal(plan->tabs, files_in(src, ".ino"));
    sketch_add_code(src, true, files);
    if (plan->tabs->len + files->len == 0) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT, "%s has no .cpp or .ino file", src);
        return false;
    }
    return true;
}
