#include "source_lines.h"

#include "base/memory.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <stdlib.h>
#include <string.h>

enum {
    FRAMES_SHOWN = 6
};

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

/* On an AVR a discarded function leaves zeros in the index of addresses, which end it too soon. */
static Dwarf_Die *find_unit(Dwfl_Module *module, uintptr_t address, Dwarf_Addr *bias) {
    Dwarf_Die *unit = dwfl_module_addrdie(module, address, bias);
    for (Dwarf_Die *next = NULL;
         unit == NULL && (next = dwfl_module_nextcu(module, next, bias)) != NULL;) {
        unit = dwarf_haspc(next, address - *bias) > 0 ? next : NULL;
    }
    return unit;
}

/* One address stands for several frames where functions were inlined. */
static void append_frames_at(frame_list_t *list, Dwfl_Module *module, uintptr_t address) {
    int line = 0;
    Dwarf_Addr bias = 0;
    Dwarf_Die *unit = find_unit(module, address, &bias);
    Dwarf_Line *row = unit != NULL ? dwarf_getsrc_die(unit, address - bias) : NULL;
    const char *file =
        row != NULL && dwarf_lineno(row, &line) == 0 ? dwarf_linesrc(row, NULL, NULL) : NULL;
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

void source_lines_append(int descriptor, uintptr_t base, const backtrace_t *backtrace,
                         unsigned most, GString *out) {
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = dwfl_build_id_find_debuginfo};
    g_autofree char *path = memory_file_path(descriptor);
    g_autofree char *here = g_get_current_dir();
    Dwfl *session = dwfl_begin(&callbacks);
    Dwfl_Module *module = dwfl_report_elf(session, "firmware", path, -1, base, true);
    dwfl_report_end(session, NULL, NULL);
    frame_list_t list = {out, here, 0};
    for (unsigned i = 0; i < backtrace->count && list.shown < most; i++) {
        uintptr_t address = backtrace->addresses[i];
        bool is_recursion = i > 0 && address == backtrace->addresses[i - 1];
        if (!is_recursion && module != NULL && dwfl_addrmodule(session, address) == module) {
            append_frames_at(&list, module, address);
        }
    }
    dwfl_end(session);
}
