#include "words.h"

GPtrArray *words_new(const char *program, const char *const *words) {
    GPtrArray *command = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(command, g_strdup(program));
    words_add(command, words);
    return command;
}

void words_add(GPtrArray *command, const char *const *words) {
    words_add_each(command, "", words);
}

void words_add_each(GPtrArray *command, const char *option, const char *const *words) {
    for (; *words != NULL; words++) {
        g_ptr_array_add(command, g_strconcat(option, *words, NULL));
    }
}
