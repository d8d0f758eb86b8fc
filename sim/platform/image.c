#include "image.h"

#include "base/memory.h"
#include "base/status.h"
#include "source_lines.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static entry_t find_entry(const image_t *image, const char *name) {
    void *address = dlsym(image->handle, name);
    entry_t entry = NULL;
    memcpy(&entry, &address, sizeof entry);
    return entry;
}

/* An index that runs off the last global faults, instead of changing what lies behind. */
static void raise_fence(const image_t *image) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *start = image->ram + image->ram_size;
    start += -(uintptr_t)start % page;
    const char *end = dlsym(image->handle, "hexbench_fence_end");
    mprotect(start, (size_t)(end - start) / page * page, PROT_NONE);
}

bool image_load(image_t *image, GBytes *file, GError **error) {
    gsize size = 0;
    const void *bytes = g_bytes_get_data(file, &size);
    *image = (image_t){.descriptor = memory_file_new(bytes, size)};
    g_autofree char *path = memory_file_path(image->descriptor);
    bool written = image->descriptor >= 0;
    image->handle = written ? dlopen(path, RTLD_NOW | RTLD_LOCAL) : NULL;
    if (image->handle == NULL) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "cannot load the firmware: %s",
                    written ? dlerror() : g_strerror(errno));
        close(image->descriptor);
        return false;
    }
    struct link_map *map = NULL;
    dlinfo(image->handle, RTLD_DI_LINKMAP, &map);
    image->base = (const char *)map->l_addr; // NOLINT(performance-no-int-to-ptr)
    image->setup = find_entry(image, "setup");
    image->loop = find_entry(image, "loop");
    image->constructors = dlsym(image->handle, "hexbench_constructors");
    image->constructors_end = dlsym(image->handle, "hexbench_constructors_end");
    image->constants = dlsym(image->handle, "hexbench_constants");
    image->constants_end = dlsym(image->handle, "hexbench_constants_end");
    image->ram = dlsym(image->handle, "hexbench_ram");
    image->ram_size = (size_t)((char *)dlsym(image->handle, "hexbench_ram_end") - image->ram);
    raise_fence(image);
    return true;
}

void image_start(const image_t *image) {
    for (const entry_t *entry = image->constructors; entry != image->constructors_end; entry++) {
        (*entry)();
    }
    image->setup();
}

void image_unload(image_t *image) {
    dlclose(image->handle);
    close(image->descriptor);
}

void image_append_frames(const image_t *image, const backtrace_t *backtrace, GString *out) {
    source_lines_append(image->descriptor, (uintptr_t)image->base, backtrace, BACKTRACE_DEPTH, out);
}
