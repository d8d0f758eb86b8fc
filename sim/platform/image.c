#include "image.h"

#include "base/memory.h"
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

typedef struct {
    GString *out;
    const char *here; /* paths under this folder are shown without it */
    unsigned shown;
} frame_list_t;

static void append_frame(frame_list_t *list, const char *file, int line, const char *function) {
    size_t length = strlen(list->here);
    if (file == NULL || list->shown == FRAMES_SHOWN) {
        return;
    }
    file += strncmp(file, list->here, length) == 0 && file[length] == '/' ? length + 1 : 0;
    g_string_append_printf(list->out, "\n  %s %s:%d in %s()", list->shown++ == 0 ? "at" : "from",
                           file, line, function);
}

static Dwarf_Word number_of(Dwarf_Die *entry, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(entry, name, &attribute), &number);
    return number;
}

/* One address stands for several frames where functions were inlined. */
static void append_frames_at(frame_list_t *list, Dwfl_Module *module, uintptr_t address) {
    int line = 0;
    const char *file =
        dwfl_lineinfo(dwfl_module_getsrc(module, address), NULL, &line, NULL, NULL, NULL);
    Dwarf_Addr bias = 0;
    Dwarf_Die *unit = dwfl_module_addrdie(module, address, &bias);
    Dwarf_Die *innermost = NULL;
    Dwarf_Die *scopes = NULL;
    Dwarf_Files *files = NULL;
    int count = 0;
    if (file != NULL && dwarf_getscopes(unit, address - bias, &innermost) > 0 &&
        dwarf_getsrcfiles(unit, &files, NULL) == 0) {
        count = dwarf_getscopes_die(innermost, &scopes);
    }
    for (int i = 0; i < count; i++) {
        int tag = dwarf_tag(&scopes[i]);
        if (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine) {
            append_frame(list, file, line, dwarf_diename(&scopes[i]));
            line = (int)number_of(&scopes[i], DW_AT_call_line);
            file = line > 0
                       ? dwarf_filesrc(files, number_of(&scopes[i], DW_AT_call_file), NULL, NULL)
                       : NULL;
        }
    }
    append_frame(list, file, line, "?");
    free(innermost);
    free(scopes);
}

void image_append_frames(const image_t *image, const backtrace_t *backtrace, GString *out) {
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = dwfl_build_id_find_debuginfo};
    struct link_map *map = NULL;
    dlinfo(image->handle, RTLD_DI_LINKMAP, &map);
    g_autofree char *path = memory_file_path(image->descriptor);
    g_autofree char *here = g_get_current_dir();
    Dwfl *session = dwfl_begin(&callbacks);
    Dwfl_Module *module = dwfl_report_elf(session, "firmware", path, -1, map->l_addr, true);
    dwfl_report_end(session, NULL, NULL);
    frame_list_t list = {out, here, 0};
    for (unsigned i = 0; i < backtrace->count; i++) {
        uintptr_t address = backtrace->addresses[i];
        bool is_recursion = i > 0 && address == backtrace->addresses[i - 1];
        if (!is_recursion && module != NULL && dwfl_addrmodule(session, address) == module) {
            append_frames_at(&list, module, address);
        }
    }
    dwfl_end(session);
}
