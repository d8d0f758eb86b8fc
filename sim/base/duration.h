/* Lengths of time as people write them: "250us", "1.5 s", "2min 30s". */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define US_PER_MS UINT64_C(1000)
#define US_PER_S UINT64_C(1000000)
#define DURATION_MAX_US (UINT64_C(1000) * 24 * 3600 * US_PER_S)

bool duration_parse(const char *text, uint64_t *us, GError **error);

typedef struct {
    char text[32];
} duration_text_t;

/* Exact: parsing the text gives `us` again. */
duration_text_t duration_format(uint64_t us);
