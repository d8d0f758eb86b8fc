#include "variables.h"

#include <inttypes.h>
#include <string.h>

/* Every processor that firmware runs on here has its low byte first. */
int64_t value_integer(value_t value) {
    uint32_t width = value.width != 0 ? value.width : MIN(value.type->size, 8) * 8;
    uint64_t bits = 0;
    for (uint32_t i = 0; i < width; i++) {
        bits |= (uint64_t)(value.bytes[(value.bit + i) / 8] >> (value.bit + i) % 8 & 1) << i;
    }
    bool is_negative =
        value.type->kind == VALUE_SIGNED && width > 0 && width < 64 && bits >> (width - 1) != 0;
    return (int64_t)(is_negative ? bits | UINT64_MAX << width : bits);
}

double value_real(value_t value) {
    float single = 0;
    double wide = 0;
    memcpy(value.type->size == sizeof single ? (void *)&single : &wide, value.bytes,
           value.type->size);
    return value.type->size == sizeof single ? (double)single : wide;
}

value_t value_element(value_t array, uint32_t number) {
    const value_type_t *type = array.type->element;
    return (value_t){type, array.bytes + (size_t)number * type->size, 0, 0};
}

value_t value_member(value_t whole, const member_t *member) {
    return (value_t){member->type, whole.bytes + member->bit / 8, (uint32_t)(member->bit % 8),
                     member->width};
}

static void append_integer(value_t value, GString *out) {
    int64_t number = value_integer(value);
    for (guint i = 0; value.type->members != NULL && i < value.type->members->len; i++) {
        if (g_array_index(value.type->members, member_t, i).bit == number) {
            g_string_append(out, g_array_index(value.type->members, member_t, i).name);
            return;
        }
    }
    g_string_append_printf(out, "%" PRId64, number);
}

// NOLINTBEGIN(misc-no-recursion): the depth of types is limited when they are read
static void append_parts(value_t value, size_t length, GString *out) {
    bool is_array = value.type->kind == VALUE_ARRAY;
    guint count = is_array ? value.type->count : value.type->members->len;
    g_string_append_c(out, '{');
    for (guint i = 0; i < count; i++) {
        g_string_append(out, i > 0 ? " " : "");
        if (out->len > length) {
            g_string_append(out, "...");
            break;
        }
        const member_t *member = is_array ? NULL : &g_array_index(value.type->members, member_t, i);
        if (member != NULL && count > 1) {
            g_string_append_printf(out, "%s=", member->name);
        }
        value_append(is_array ? value_element(value, i) : value_member(value, member), length, out);
    }
    g_string_append_c(out, '}');
}

void value_append(value_t value, size_t length, GString *out) {
    switch (value.type->kind) {
    case VALUE_BOOL:
        g_string_append(out, value_integer(value) != 0 ? "true" : "false");
        break;
    case VALUE_FLOAT:
        g_string_append_printf(out, "%g", value_real(value));
        break;
    case VALUE_POINTER:
        g_string_append(out, value_integer(value) != 0 ? "set" : "null");
        break;
    case VALUE_ARRAY:
    case VALUE_STRUCT:
        append_parts(value, length, out);
        break;
    case VALUE_OPAQUE:
        g_string_append_c(out, '?');
        break;
    default:
        append_integer(value, out);
    }
}
// NOLINTEND(misc-no-recursion)
