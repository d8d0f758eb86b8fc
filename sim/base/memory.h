/* Memory straight from the operating system. */
#pragma once

#include <stddef.h>

/* Zeroed pages that cost nothing until they are touched; NULL if there are none. */
void *memory_map(size_t size);
void memory_unmap(void *pages, size_t size);
/* Zeroed, and from 2 MiB on in large pages, which make scattered access cheaper. Free it with
 * g_aligned_free(). */
void *memory_new_block(size_t size);

/* The descriptor of a file in memory with that content, or -1. */
int memory_file_new(const void *bytes, size_t size);
/* A path that other processes of this user, such as a debugger, can open too. */
char *memory_file_path(int descriptor);

#define CACHE_LINE_BYTES 64U

/* Asks for a line of the processor's cache; never for NULL, which costs a walk of the page tables.
 */
static inline void memory_fetch(const void *address) {
    __builtin_prefetch(address);
    /* GCC drops the call of a function that does nothing else. */
    __asm__ volatile("");
}
