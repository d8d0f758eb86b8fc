/* Command lines, as arrays that own their words. */
#pragma once

#include <glib.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* `words` ends in NULL, here and below. */
GPtrArray *words_new(const char *program, const char *const *words);
void words_add(GPtrArray *command, const char *const *words);
/* Each joined to the option, as in -Ifolder. */
void words_add_each(GPtrArray *command, const char *option, const char *const *words);
