/* A firmware's globals and statics, as its debug information describes them. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    VALUE_UNSIGNED,
    VALUE_SIGNED,
    VALUE_BOOL,
    VALUE_FLOAT,
    VALUE_POINTER, /* only whether it is null is the same from run to run */
    VALUE_ARRAY,
    VALUE_STRUCT,
    VALUE_OPAQUE,
} value_kind_t;

typedef struct value_type value_type_t;

/* Of a struct or union; or of an enum, whose value is then in `bit`. */
typedef struct {
    const char *name;
    const value_type_t *type;
    int64_t bit;
    uint32_t width; /* 0 unless it is a bit-field */
} member_t;

struct value_type {
    value_kind_t kind;
    uint32_t size, count;
    const value_type_t *element;
    GArray *members; /* may be NULL */
};

typedef struct {
    const char *name; /* the shortest that names it: x, loop::x or file.c::x */
    const char *whole_name;
    const value_type_t *type;
    uint64_t address; /* in the ELF file; 0 if the compiler has done away with it */
    bool is_constant; /* an enum's value, or a number that has no address */
    int64_t constant;
} variable_t;

typedef struct variables variables_t;

variables_t *variables_read(GBytes *elf);
void variables_free(variables_t *variables);
/* Of variable_t, in the order of the source. */
const GArray *variables_list(const variables_t *variables);
/* By any ending of its whole name. NULL if that is none's, or several's. */
const variable_t *variables_find(const variables_t *variables, const char *name);

/* ---- values.c: `bytes` hold a value of the type */

typedef struct {
    const value_type_t *type;
    const uint8_t *bytes;
    uint32_t bit, width; /* of a bit-field */
} value_t;

int64_t value_integer(value_t value);
double value_real(value_t value);
value_t value_element(value_t array, uint32_t number);
value_t value_member(value_t whole, const member_t *member);
/* Stops soon after `out` has that length. */
void value_append(value_t value, size_t length, GString *out);
