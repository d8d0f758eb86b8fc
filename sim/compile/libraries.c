#include "libraries.h"

#include "base/files.h"
#include "sketch.h"

#include <string.h>

#define MOST_SCANNED 5000U

typedef struct {
    plan_t *plan;
    GPtrArray *folders; /* in which the compiler will look */
    GPtrArray *offered; /* the header folder of each library of the user's */
    GPtrArray *files;   /* to be scanned, in turn */
} search_t;

static bool is_folder(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

static void add_place(GPtrArray *places, const char *folder, const char *below) {
    g_autofree char *path = g_build_filename(folder, below, NULL);
    g_ptr_array_add(places, g_canonicalize_filename(path, NULL));
}

/* Where the user's are looked for, in order. */
static GPtrArray *libraries_places(const firmware_source_t *source) {
    GPtrArray *places = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *given = source->library_folders; given != NULL && *given != NULL;
         given++) {
        add_place(places, *given, NULL);
    }
    const char *listed = g_getenv("HEXBENCH_LIBRARIES");
    g_auto(GStrv) each = g_strsplit(listed != NULL ? listed : "", G_SEARCHPATH_SEPARATOR_S, -1);
    for (char **path = each; *path != NULL; path++) {
        if (**path != '\0') {
            add_place(places, *path, NULL);
        }
    }
    g_autofree char *folder = sketch_folder(source->sources[0]);
    add_place(places, folder, "libraries");
    add_place(places, folder, "lib");
    g_autofree char *fetched = g_build_filename(folder, ".pio", "libdeps", NULL);
    g_autoptr(GPtrArray) environments = files_in(fetched, "");
    for (guint i = 0; i < environments->len; i++) {
        add_place(places, environments->pdata[i], NULL);
    }
    add_place(places, folder, "../libraries");
    add_place(places, folder, "../../libraries");
    const char *sketchbook = g_getenv("ARDUINO_DIRECTORIES_USER");
    add_place(places, sketchbook != NULL ? sketchbook : g_get_home_dir(),
              sketchbook != NULL ? "libraries" : "Arduino/libraries");
    return places;
}

static char *headers_of(const char *library) {
    char *src = g_build_filename(library, "src", NULL);
    if (is_folder(src)) {
        return src;
    }
    g_free(src);
    return g_strdup(library);
}

static void add_library(search_t *search, const char *folder, bool is_ours) {
    arduino_library_t *library = g_new(arduino_library_t, 1);
    *library = (arduino_library_t){g_strdup(folder), g_ptr_array_new_with_free_func(g_free),
                                   is_ours, false};
    g_autofree char *utility = g_build_filename(folder, "utility", NULL);
    bool is_deep = is_ours || g_str_has_suffix(folder, "/src");
    sketch_add_code(folder, is_deep, library->sources);
    if (!is_deep) {
        sketch_add_code(utility, false, library->sources);
    }
    g_ptr_array_add(search->plan->libraries, library);
    g_ptr_array_add(search->folders, g_strdup(folder));
    for (guint i = 0; !is_ours && i < library->sources->len; i++) {
        g_ptr_array_add(search->files, g_strdup(library->sources->pdata[i]));
    }
}

/* A place is a library itself, or holds some. */
static void offer_libraries(search_t *search, const char *place) {
    g_autoptr(GPtrArray) entries = files_in(place, "");
    g_ptr_array_add(search->offered, headers_of(place));
    for (guint i = 0; i < entries->len; i++) {
        if (is_folder(entries->pdata[i])) {
            g_ptr_array_add(search->offered, headers_of(entries->pdata[i]));
        }
    }
}

static bool take_header(search_t *search, const char *folder, const char *name) {
    g_autofree char *joined = g_build_filename(folder, name, NULL);
    if (!g_file_test(joined, G_FILE_TEST_IS_REGULAR)) {
        return false;
    }
    g_autofree char *path = g_canonicalize_filename(joined, NULL);
    if (strstr(path, "/hal/sketch/arduino/") == NULL &&
        !g_ptr_array_find_with_equal_func(search->files, path, g_str_equal, NULL)) {
        g_ptr_array_add(search->files, g_steal_pointer(&path));
    }
    return true;
}

/* The first that has the header, of those with `word` in their path. */
static bool take_library(search_t *search, const char *header, const char *word) {
    for (guint i = 0; i < search->offered->len; i++) {
        const char *folder = search->offered->pdata[i];
        if (strstr(folder, word) != NULL && take_header(search, folder, header)) {
            add_library(search, folder, false);
            return true;
        }
    }
    return false;
}

static void find_header(search_t *search, const char *beside, const char *name) {
    bool is_found = take_header(search, beside, name);
    for (guint i = 0; !is_found && i < search->folders->len; i++) {
        is_found = take_header(search, search->folders->pdata[i], name);
    }
    /* As in the IDE, a library that is named after the header comes first. */
    g_autofree char *stem = files_stem(name);
    if (!is_found && !take_library(search, name, stem)) {
        take_library(search, name, "");
    }
}

static void scan(search_t *search, const GRegex *include, const char *path) {
    g_autofree char *text = NULL;
    g_autofree char *beside = g_path_get_dirname(path);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL)) {
        return;
    }
    for (g_regex_match(include, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        find_header(search, beside, name);
    }
}

static void *copy_text(const void *text, void *unused) {
    (void)unused;
    return g_strdup(text);
}

void libraries_find(plan_t *plan, const firmware_source_t *source) {
    g_autoptr(GPtrArray) folders = g_ptr_array_copy(plan->include_folders, copy_text, NULL);
    g_autoptr(GPtrArray) offered = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) files = g_ptr_array_copy(plan->tabs, copy_text, NULL);
    search_t search = {plan, folders, offered, files};
    for (const char *const *folder = source->include_folders; *folder != NULL; folder++) {
        g_ptr_array_add(folders, g_strdup(*folder));
    }
    g_ptr_array_add(folders, files_shipped("hal/sketch/arduino/include"));
    g_autofree char *shelf = files_shipped("hal/sketch/arduino/libraries");
    g_autoptr(GPtrArray) ours = files_in(shelf, "");
    for (guint i = 0; i < ours->len; i++) {
        add_library(&search, ours->pdata[i], true);
    }
    g_autoptr(GPtrArray) places = libraries_places(source);
    for (guint i = 0; i < places->len; i++) {
        offer_libraries(&search, places->pdata[i]);
    }
    for (guint i = 0; i < plan->units->len; i++) {
        g_ptr_array_add(files, g_strdup(plan_unit(plan, i)->path));
    }
    g_autoptr(GRegex) include =
        g_regex_new("#[ \\t]*include[ \\t]*[<\"]([^>\"\\n]+)[>\"]", G_REGEX_RAW, 0, NULL);
    for (guint i = 0; i < MIN(files->len, MOST_SCANNED); i++) {
        scan(&search, include, files->pdata[i]);
    }
}

bool arduino_library_has_any(const arduino_library_t *library, const GPtrArray *paths) {
    g_autofree char *folder = g_canonicalize_filename(library->folder, NULL);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *path = g_canonicalize_filename(paths->pdata[i], NULL);
        if (g_str_has_prefix(path, folder) && path[strlen(folder)] == '/') {
            return true;
        }
    }
    return false;
}

void arduino_library_free(void *library) {
    g_free(((arduino_library_t *)library)->folder);
    g_ptr_array_unref(((arduino_library_t *)library)->sources);
    g_free(library);
}
