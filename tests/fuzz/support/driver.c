/* Stands in for libFuzzer: feeds a target its seeds, and then the same mutations of them on every
 * run. Given a folder, it writes the seeds there instead. */
#include "fuzz.h"

#include <stdio.h>

enum {
    MOST_ROUNDS = 1000,
    MOST_BYTES = 1000000, /* in all rounds, which keeps a run under a second */
    LONGEST_PIECE = 40,
};

static guint below(GRand *random, gsize end) {
    return (guint)g_rand_int_range(random, 0, (gint32)end);
}

static void mutate(GString *input, GBytes *other, GRand *random) {
    gsize other_size = 0;
    const char *other_bytes = g_bytes_get_data(other, &other_size);
    guint at = below(random, input->len + 1);
    guint from = below(random, other_size);
    guint length = 1 + below(random, LONGEST_PIECE);
    switch (at < input->len ? below(random, 5) : 0) {
    case 0:
        g_string_insert_len(input, at, other_bytes + from, (gssize)MIN(length, other_size - from));
        break;
    case 1:
        g_string_erase(input, at, (gssize)MIN(length, input->len - at));
        break;
    case 2:
        g_string_truncate(input, at);
        break;
    case 3:
        input->str[at] = (char)(input->str[at] ^ 1 << below(random, 8));
        break;
    default:
        input->str[at] = (char)below(random, 256);
    }
}

static void feed(const GPtrArray *seeds) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    gsize fed = 0;
    for (guint round = 0; round < seeds->len || (round < MOST_ROUNDS && fed < MOST_BYTES);
         round++) {
        gsize size = 0;
        const char *seed = g_bytes_get_data(seeds->pdata[round % seeds->len], &size);
        g_autoptr(GString) input = g_string_new_len(seed, (gssize)size);
        for (guint left = round < seeds->len ? 0 : 1 + below(random, 4); left > 0; left--) {
            mutate(input, seeds->pdata[below(random, seeds->len)], random);
        }
        /* With no room after it, so that a sanitizer sees a read past its end. */
        g_autofree uint8_t *exact = g_memdup2(input->str, MAX(input->len, 1));
        LLVMFuzzerTestOneInput(exact, input->len);
        fed += input->len;
    }
}

static bool write_seeds(const GPtrArray *seeds, const char *folder) {
    for (guint i = 0; i < seeds->len; i++) {
        g_autofree char *path = g_strdup_printf("%s/seed-%u", folder, i);
        g_autoptr(GError) error = NULL;
        if (!g_file_set_contents(path, g_bytes_get_data(seeds->pdata[i], NULL),
                                 (gssize)g_bytes_get_size(seeds->pdata[i]), &error)) {
            (void)fprintf(stderr, "%s\n", error->message);
            return false;
        }
    }
    return true;
}

int main(int argc, char **argv) {
    g_autoptr(GPtrArray) seeds = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    LLVMFuzzerInitialize(&argc, &argv);
    fuzz_add_seeds(seeds);
    g_assert_cmpuint(seeds->len, >, 0);
    if (argc > 1) {
        return write_seeds(seeds, argv[1]) ? 0 : 1;
    }
    feed(seeds);
    return 0;
}
