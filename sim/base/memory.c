#include "memory.h"

#include <glib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define LARGE_PAGE_BYTES ((size_t)2 << 20)

void *memory_map(size_t size) {
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return pages != MAP_FAILED ? pages : NULL;
}

void memory_unmap(void *pages, size_t size) {
    munmap(pages, size);
}

void *memory_new_block(size_t size) {
    if (size < LARGE_PAGE_BYTES) {
        return g_aligned_alloc0(1, size, CACHE_LINE_BYTES);
    }
    void *block = g_aligned_alloc(1, size, LARGE_PAGE_BYTES);
    madvise(block, size, MADV_HUGEPAGE);
    return memset(block, 0, size);
}

int memory_file_new(const void *bytes, size_t size) {
    int descriptor = memfd_create("firmware", MFD_CLOEXEC);
    if (descriptor >= 0 && write(descriptor, bytes, size) != (ssize_t)size) {
        close(descriptor);
        return -1;
    }
    return descriptor;
}

char *memory_file_path(int descriptor) {
    return g_strdup_printf("/proc/%d/fd/%d", (int)getpid(), descriptor);
}
