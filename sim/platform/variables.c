#include "variables.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <string.h>

#define DEEPEST 40
#define AMBIGUOUS G_MAXUINT

struct variables {
    GArray *list;
    GHashTable *numbers; /* each ending of each whole name, to a place in the list, from 1 */
    GPtrArray *types;
    GStringChunk *names;
};

typedef struct {
    variables_t *variables;
    GHashTable *types;  /* by their entries' addresses */
    GHashTable *scopes; /* of declarations, the same */
    GHashTable *known;  /* constants that a header has given to several files */
} reader_t;

static const value_type_t UNKNOWN_TYPE = {.kind = VALUE_OPAQUE};
static const value_type_t CONSTANT_TYPE = {.kind = VALUE_SIGNED, .size = sizeof(int64_t)};

static int64_t number_in(Dwarf_Die *entry, unsigned name, int64_t absent) {
    Dwarf_Attribute attribute;
    Dwarf_Word plain = 0;
    Dwarf_Sword signed_number = 0;
    if (dwarf_attr_integrate(entry, name, &attribute) == NULL) {
        return absent;
    }
    /* GCC uses this form for all negative numbers. */
    if (dwarf_whatform(&attribute) == DW_FORM_sdata ||
        dwarf_whatform(&attribute) == DW_FORM_implicit_const) {
        return dwarf_formsdata(&attribute, &signed_number) == 0 ? signed_number : absent;
    }
    return dwarf_formudata(&attribute, &plain) == 0 ? (int64_t)plain : absent;
}

static const char *name_of(const reader_t *reader, Dwarf_Die *entry) {
    const char *name = dwarf_diename(entry);
    return name != NULL ? g_string_chunk_insert_const(reader->variables->names, name) : NULL;
}

static bool follow(Dwarf_Die *entry, unsigned name, Dwarf_Die *target) {
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(entry, name, &attribute), target) != NULL;
}

#define FOR_CHILDREN(child, entry)                                                                 \
    for (int more = dwarf_child((entry), &(child)); more == 0;                                     \
         more = dwarf_siblingof(&(child), &(child)))

/* ---- Types */

static value_type_t *new_type(const reader_t *reader, value_type_t type) {
    value_type_t *kept = g_memdup2(&type, sizeof type);
    g_ptr_array_add(reader->variables->types, kept);
    return kept;
}

static value_kind_t kind_of_number(int64_t encoding, uint32_t size) {
    if (size > sizeof(int64_t)) {
        return VALUE_OPAQUE;
    }
    if (encoding == DW_ATE_boolean || encoding == DW_ATE_float) {
        return encoding == DW_ATE_float ? VALUE_FLOAT : VALUE_BOOL;
    }
    return encoding == DW_ATE_signed || encoding == DW_ATE_signed_char ? VALUE_SIGNED
                                                                       : VALUE_UNSIGNED;
}

// NOLINTBEGIN(misc-no-recursion): DEEPEST limits it
static const value_type_t *type_of(reader_t *reader, Dwarf_Die *entry, int depth);

static const value_type_t *read_dimensions(const reader_t *reader, Dwarf_Die range,
                                           const value_type_t *element) {
    uint32_t count = (uint32_t)(number_in(&range, DW_AT_upper_bound, -1) + 1);
    if (dwarf_siblingof(&range, &range) == 0) {
        element = read_dimensions(reader, range, element);
    }
    return new_type(reader,
                    (value_type_t){VALUE_ARRAY, count * element->size, count, element, NULL});
}

static void add_member(reader_t *reader, Dwarf_Die *entry, value_type_t *whole, int depth) {
    member_t member = {name_of(reader, entry), type_of(reader, entry, depth + 1),
                       number_in(entry, DW_AT_data_member_location, 0) * 8 +
                           number_in(entry, DW_AT_data_bit_offset, 0),
                       (uint32_t)number_in(entry, DW_AT_bit_size, 0)};
    /* The older way counts from the top bit of a storage unit. */
    if (dwarf_hasattr(entry, DW_AT_bit_offset)) {
        member.bit += number_in(entry, DW_AT_byte_size, member.type->size) * 8 -
                      number_in(entry, DW_AT_bit_offset, 0) - member.width;
    }
    if (member.bit < 0 ||
        member.bit + (member.width != 0 ? member.width : member.type->size * INT64_C(8)) >
            whole->size * INT64_C(8)) {
        return;
    }
    if (member.name != NULL) {
        g_array_append_vals(whole->members, &member, strncmp(member.name, "_vptr", 5) != 0);
        return;
    }
    /* A base class, or a struct with no name. */
    for (guint i = 0; member.type->kind == VALUE_STRUCT && i < member.type->members->len; i++) {
        member_t inner = g_array_index(member.type->members, member_t, i);
        inner.bit += member.bit;
        g_array_append_val(whole->members, inner);
    }
}

static const value_type_t *read_members(reader_t *reader, Dwarf_Die *entry, uint32_t size,
                                        int depth) {
    bool is_enum = dwarf_tag(entry) == DW_TAG_enumeration_type;
    value_type_t *type =
        new_type(reader, (value_type_t){is_enum ? VALUE_UNSIGNED : VALUE_STRUCT, size, 0, NULL,
                                        g_array_new(FALSE, FALSE, sizeof(member_t))});
    Dwarf_Die child;
    FOR_CHILDREN(child, entry) {
        int tag = dwarf_tag(&child);
        if (tag == DW_TAG_enumerator) {
            member_t value = {name_of(reader, &child), NULL,
                              number_in(&child, DW_AT_const_value, 0), 0};
            type->kind = value.bit < 0 ? VALUE_SIGNED : type->kind;
            g_array_append_val(type->members, value);
        } else if ((tag == DW_TAG_member || tag == DW_TAG_inheritance) &&
                   !dwarf_hasattr(&child, DW_AT_declaration)) {
            add_member(reader, &child, type, depth);
        }
    }
    return type;
}

static const value_type_t *read_type(reader_t *reader, Dwarf_Die *entry, int depth) {
    uint32_t size = (uint32_t)number_in(entry, DW_AT_byte_size, 0);
    Dwarf_Die range;
    switch (dwarf_tag(entry)) {
    case DW_TAG_base_type:
        return new_type(reader, (value_type_t){.kind = kind_of_number(
                                                   number_in(entry, DW_AT_encoding, 0), size),
                                               .size = size});
    case DW_TAG_pointer_type:
    case DW_TAG_reference_type:
        return new_type(reader, (value_type_t){.kind = VALUE_POINTER, .size = size});
    case DW_TAG_array_type:
        return dwarf_child(entry, &range) == 0
                   ? read_dimensions(reader, range, type_of(reader, entry, depth + 1))
                   : &UNKNOWN_TYPE;
    case DW_TAG_enumeration_type:
    case DW_TAG_structure_type:
    case DW_TAG_class_type:
    case DW_TAG_union_type:
        return read_members(reader, entry, size, depth);
    default:
        return &UNKNOWN_TYPE;
    }
}

static const value_type_t *type_of(reader_t *reader, Dwarf_Die *entry, int depth) {
    Dwarf_Die named;
    if (depth > DEEPEST || !follow(entry, DW_AT_type, &named) ||
        dwarf_peel_type(&named, &named) != 0) {
        return &UNKNOWN_TYPE;
    }
    const value_type_t *type = g_hash_table_lookup(reader->types, named.addr);
    if (type == NULL) {
        type = read_type(reader, &named, depth);
        g_hash_table_insert(reader->types, named.addr, (void *)type);
    }
    return type;
}

/* ---- Variables */

static void add(const reader_t *reader, const char *scope, const char *name, variable_t variable) {
    g_autofree char *whole = g_strconcat(scope, "::", name, NULL);
    const char *within_file = strstr(whole, "::");
    if (!variable.is_constant ||
        g_hash_table_add(reader->known,
                         g_strdup_printf("%s=%" G_GINT64_FORMAT, within_file, variable.constant))) {
        variable.name = variable.whole_name =
            g_string_chunk_insert(reader->variables->names, whole);
        g_array_append_val(reader->variables->list, variable);
    }
}

static uint64_t address_of(Dwarf_Die *entry) {
    Dwarf_Attribute attribute;
    Dwarf_Op *steps = NULL;
    size_t count = 0;
    return dwarf_getlocation(dwarf_attr(entry, DW_AT_location, &attribute), &steps, &count) == 0 &&
                   count == 1 && steps->atom == DW_OP_addr
               ? steps->number
               : 0;
}

/* The Arduino libraries' headers bring statics of their own into a sketch. */
static bool is_from_a_library(Dwarf_Die *entry) {
    const char *file = dwarf_decl_file(entry);
    return file != NULL && strstr(file, "/hal/sketch/arduino/libraries/") != NULL;
}

static void read_variable(reader_t *reader, Dwarf_Die *entry, const char *scope,
                          bool is_in_function) {
    const char *name = name_of(reader, entry);
    Dwarf_Die declaration;
    if (dwarf_hasattr(entry, DW_AT_declaration)) {
        g_hash_table_insert(reader->scopes, entry->addr, g_strdup(scope));
        return;
    }
    if (name == NULL || dwarf_tag(entry) != DW_TAG_variable ||
        dwarf_hasattr_integrate(entry, DW_AT_artificial) ||
        dwarf_hasattr(entry, DW_AT_abstract_origin) || is_from_a_library(entry)) {
        return;
    }
    const char *declared_in = follow(entry, DW_AT_specification, &declaration)
                                  ? g_hash_table_lookup(reader->scopes, declaration.addr)
                                  : NULL;
    variable_t variable = {.type = type_of(reader, entry, 0), .address = address_of(entry)};
    variable.is_constant = variable.address == 0 && variable.type->kind <= VALUE_BOOL &&
                           dwarf_hasattr_integrate(entry, DW_AT_const_value);
    variable.constant = number_in(entry, DW_AT_const_value, 0);
    if (variable.address != 0 || !is_in_function) {
        add(reader, declared_in != NULL ? declared_in : scope, name, variable);
    }
}

static void read_scope(reader_t *reader, Dwarf_Die *entry, const char *scope, bool is_in_function,
                       int depth) {
    Dwarf_Die child;
    FOR_CHILDREN(child, entry) {
        int tag = dwarf_tag(&child);
        const char *name = dwarf_diename(&child);
        if (tag == DW_TAG_variable || tag == DW_TAG_member) {
            read_variable(reader, &child, scope, is_in_function);
        } else if (tag == DW_TAG_enumerator) {
            add(reader, scope, name,
                (variable_t){.type = &CONSTANT_TYPE,
                             .is_constant = true,
                             .constant = number_in(&child, DW_AT_const_value, 0)});
        } else if (dwarf_haschildren(&child) && tag != DW_TAG_inlined_subroutine &&
                   depth < DEEPEST) {
            g_autofree char *inner = g_strjoin("::", scope, name, NULL);
            read_scope(reader, &child, inner, is_in_function || tag == DW_TAG_subprogram,
                       depth + 1);
        }
    }
}
// NOLINTEND(misc-no-recursion)

/* ---- Names */

static const char *next_ending(const char *name) {
    const char *colons = strstr(name, "::");
    return colons != NULL ? colons + 2 : NULL;
}

/* Lower wins a name that several end in: what lies in no function or namespace, then the rest. */
static int rank_of(const variable_t *variable, const char *ending) {
    return ending - variable->whole_name > next_ending(variable->whole_name) - variable->whole_name;
}

static void index_names(const variables_t *variables) {
    for (int rank = 0; rank < 2; rank++) {
        g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
        for (guint i = 0; i < variables->list->len; i++) {
            const variable_t *variable = &g_array_index(variables->list, variable_t, i);
            for (const char *name = variable->whole_name; name != NULL; name = next_ending(name)) {
                if (rank_of(variable, name) == rank &&
                    (g_hash_table_contains(numbers, name) ||
                     !g_hash_table_contains(variables->numbers, name))) {
                    guint number = g_hash_table_add(numbers, (char *)name) ? i + 1 : AMBIGUOUS;
                    // NOLINTNEXTLINE(performance-no-int-to-ptr)
                    g_hash_table_insert(variables->numbers, (char *)name, GUINT_TO_POINTER(number));
                }
            }
        }
    }
    for (guint i = 0; i < variables->list->len; i++) {
        variable_t *variable = &g_array_index(variables->list, variable_t, i);
        for (const char *name = variable->whole_name; name != NULL; name = next_ending(name)) {
            variable->name = variables_find(variables, name) == variable ? name : variable->name;
        }
    }
}

static void free_type(void *data) {
    g_clear_pointer(&((value_type_t *)data)->members, g_array_unref);
    g_free(data);
}

variables_t *variables_read(GBytes *elf) {
    variables_t *variables = g_new(variables_t, 1);
    *variables = (variables_t){g_array_new(FALSE, FALSE, sizeof(variable_t)),
                               g_hash_table_new(g_str_hash, g_str_equal),
                               g_ptr_array_new_with_free_func(free_type), g_string_chunk_new(1024)};
    reader_t reader = {variables, g_hash_table_new(NULL, NULL),
                       g_hash_table_new_full(NULL, NULL, NULL, g_free),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_autofree char *copy = g_memdup2(g_bytes_get_data(elf, NULL), g_bytes_get_size(elf));
    elf_version(EV_CURRENT);
    Elf *file = elf_memory(copy, g_bytes_get_size(elf));
    Dwarf *debug = dwarf_begin_elf(file, DWARF_C_READ, NULL);
    Dwarf_Die root;
    for (Dwarf_CU *unit = NULL;
         debug != NULL && dwarf_get_units(debug, unit, &unit, NULL, NULL, &root, NULL) == 0;) {
        g_autofree char *name =
            g_path_get_basename(dwarf_diename(&root) != NULL ? dwarf_diename(&root) : "");
        /* avr-libc describes the chip's registers in a unit that has no language. */
        if (dwarf_srclang(&root) > 0) {
            read_scope(&reader, &root, name, false, 0);
        }
    }
    dwarf_end(debug);
    elf_end(file);
    g_hash_table_unref(reader.types);
    g_hash_table_unref(reader.scopes);
    g_hash_table_unref(reader.known);
    index_names(variables);
    return variables;
}

void variables_free(variables_t *variables) {
    g_array_unref(variables->list);
    g_hash_table_unref(variables->numbers);
    g_ptr_array_unref(variables->types);
    g_string_chunk_free(variables->names);
    g_free(variables);
}

const GArray *variables_list(const variables_t *variables) {
    return variables->list;
}

const variable_t *variables_find(const variables_t *variables, const char *name) {
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(variables->numbers, name));
    return number != 0 && number != AMBIGUOUS
               ? &g_array_index(variables->list, variable_t, number - 1)
               : NULL;
}
