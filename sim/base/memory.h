/* Memory straight from the operating system. */
#pragma once

#include <stddef.h>

/* Zeroed pages that cost nothing until they are touched; NULL if there are none. */
void *memory_map(size_t size);
void memory_unmap(void *pages, size_t size);
/* Asks for large pages where they fit, which makes scattered access cheaper. */
void memory_expect_heavy_use(void *memory, size_t size);
