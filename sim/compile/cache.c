#include "cache.h"

#include "base/files.h"

#include <glib/gstdio.h>
#include <inttypes.h>
#include <stdbool.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

/* The recipe, the inputs with their hashes, the image, and its hash. */
#define ENTRY_TYPE "(aya(ayt)ayt)"
#define ENTRY_SUFFIX ".image"
#define KEPT_UNUSED_SECONDS (30L * 24 * 3600)

static char *cache_folder(void) {
    const char *chosen = g_getenv("HEXBENCH_CACHE");
    return chosen != NULL && *chosen != '\0'
               ? g_strdup(chosen)
               : g_build_filename(g_get_user_cache_dir(), "hexbench", NULL);
}

static char *entry_path(const char *recipe) {
    g_autofree char *folder = cache_folder();
    return g_strdup_printf("%s/%016" PRIx64 ENTRY_SUFFIX, folder,
                           XXH3_64bits(recipe, strlen(recipe)));
}

static bool hash_file(const char *path, guint64 *hash) {
    g_autofree char *content = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &content, &size, NULL)) {
        return false;
    }
    *hash = XXH3_64bits(content, size);
    return true;
}

static guint64 hash_bytes(GBytes *bytes) {
    return XXH3_64bits(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

GBytes *cache_fetch(const char *recipe, GPtrArray *paths) {
    g_autofree char *path = entry_path(recipe);
    char *content = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &content, &size, NULL)) {
        return NULL;
    }
    g_autoptr(GVariant) entry = g_variant_ref_sink(
        g_variant_new_from_data(G_VARIANT_TYPE(ENTRY_TYPE), content, size, FALSE, g_free, content));
    const char *stored_recipe = NULL;
    g_autoptr(GVariantIter) inputs = NULL;
    g_autoptr(GVariant) stored_image = NULL;
    guint64 image_hash = 0;
    g_variant_get(entry, "(^&aya(ayt)@ayt)", &stored_recipe, &inputs, &stored_image, &image_hash);
    g_autoptr(GBytes) image = g_variant_get_data_as_bytes(stored_image);
    if (strcmp(stored_recipe, recipe) != 0 || hash_bytes(image) != image_hash) {
        return NULL;
    }
    const char *input = NULL;
    guint64 stored_hash = 0;
    while (g_variant_iter_next(inputs, "(^&ayt)", &input, &stored_hash)) {
        if (paths != NULL) {
            g_ptr_array_add(paths, g_strdup(input));
        }
        guint64 hash = 0;
        if (!hash_file(input, &hash) || hash != stored_hash) {
            return NULL;
        }
    }
    g_utime(path, NULL);
    return g_steal_pointer(&image);
}

static void remove_unused_entries(const char *folder) {
    g_autoptr(GPtrArray) entries = files_in(folder, ENTRY_SUFFIX);
    gint64 oldest_kept = g_get_real_time() / G_USEC_PER_SEC - KEPT_UNUSED_SECONDS;
    for (guint i = 0; i < entries->len; i++) {
        g_autofree char *name = files_stem(entries->pdata[i]);
        bool ours = strlen(name) == 16 && strspn(name, "0123456789abcdef") == 16;
        GStatBuf status;
        if (ours && g_stat(entries->pdata[i], &status) == 0 && status.st_mtime < oldest_kept) {
            g_unlink(entries->pdata[i]);
        }
    }
}

static bool changed_since(const char *path, gint64 time_us) {
    gint64 change_us = files_change_us(path);
    return change_us == 0 || change_us > time_us;
}

void cache_store(const char *recipe, GBytes *image, const GPtrArray *inputs, gint64 started_us) {
    g_auto(GVariantBuilder) hashes = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ayt)"));
    for (guint i = 0; i < inputs->len; i++) {
        guint64 hash = 0;
        if (!hash_file(inputs->pdata[i], &hash) || changed_since(inputs->pdata[i], started_us)) {
            return;
        }
        g_variant_builder_add(&hashes, "(^ayt)", inputs->pdata[i], hash);
    }
    g_autoptr(GVariant) entry = g_variant_ref_sink(g_variant_new(
        "(^aya(ayt)@ayt)", recipe, &hashes,
        g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, image, TRUE), hash_bytes(image)));
    g_autofree char *folder = cache_folder();
    g_autofree char *path = entry_path(recipe);
    g_mkdir_with_parents(folder, 0700);
    remove_unused_entries(folder);
    g_file_set_contents_full(path, g_variant_get_data(entry), (gssize)g_variant_get_size(entry),
                             G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}
