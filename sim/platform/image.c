#include "image.h"

#include "base/status.h"

#include <dlfcn.h>
#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    FRAMES_SHOWN = 6
};

/* By process number rather than "self", so that a debugger finds the file too. */
static char *path_of(const image_t *image) {
    return g_strdup_printf("/proc/%d/fd/%d", (int)getpid(), image->descriptor);
}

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
    *image = (image_t){.descriptor = memfd_create("firmware", MFD_CLOEXEC)};
    g_autofree char *path = path_of(image);
    bool written = image->descriptor >= 0 && write(image->descriptor, bytes, size) == (ssize_t)size;
    image->handle = written ? dlopen(path, RTLD_NOW | RTLD_LOCAL) : NULL;
    if (image->handle == NULL) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "cannot load the firmware: %s",
                    written ? dlerror() : g_strerror(errno));
        close(image->descriptor);
        return false;
    }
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

void image_unload(image_t *image) {
    dlclose(image->handle);
    close(image->descriptor);
}

static const char *function_at(Dwfl_Module *module, uintptr_t address) {
    Dwarf_Addr bias = 0;
    Dwarf_Die *scopes = NULL;
    int count =
        dwarf_getscopes(dwfl_module_addrdie(module, address, &bias), address - bias, &scopes);
    const char *name = NULL;
    for (int i = 0; i < count && name == NULL; i++) {
        int tag = dwarf_tag(&scopes[i]);
        name = tag == DW_TAG_inlined_subroutine || tag == DW_TAG_subprogram
                   ? dwarf_diename(&scopes[i])
                   : NULL;
    }
    free(scopes);
    return name != NULL ? name : "?";
}

static const char *from_here(const char *path, const char *here) {
    size_t length = strlen(here);
    return strncmp(path, here, length) == 0 && path[length] == '/' ? path + length + 1 : path;
}

void image_append_frames(const image_t *image, const backtrace_t *backtrace, GString *out) {
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = dwfl_standard_find_debuginfo};
    struct link_map *map = NULL;
    dlinfo(image->handle, RTLD_DI_LINKMAP, &map);
    g_autofree char *path = path_of(image);
    g_autofree char *here = g_get_current_dir();
    Dwfl *session = dwfl_begin(&callbacks);
    Dwfl_Module *module = dwfl_report_elf(session, "firmware", path, -1, map->l_addr, true);
    dwfl_report_end(session, NULL, NULL);
    unsigned shown = 0;
    uintptr_t last_shown = 0;
    for (unsigned i = 0; i < backtrace->count && shown < FRAMES_SHOWN; i++) {
        uintptr_t address = backtrace->addresses[i];
        int line = 0;
        const char *file =
            dwfl_lineinfo(dwfl_module_getsrc(module, address), NULL, &line, NULL, NULL, NULL);
        if (file != NULL && address != last_shown) {
            g_string_append_printf(out, "\n  %s %s:%d in %s()", shown++ == 0 ? "at" : "from",
                                   from_here(file, here), line, function_at(module, address));
            last_shown = address;
        }
    }
    dwfl_end(session);
}
