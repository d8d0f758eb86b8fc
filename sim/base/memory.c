#include "memory.h"

#include <glib.h>
#include <stdint.h>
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

void memory_expect_heavy_use(void *memory, size_t size) {
    size_t skipped = -(uintptr_t)memory % LARGE_PAGE_BYTES;
    if (size >= skipped + LARGE_PAGE_BYTES) {
        madvise((char *)memory + skipped, (size - skipped) / LARGE_PAGE_BYTES * LARGE_PAGE_BYTES,
                MADV_HUGEPAGE);
    }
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
