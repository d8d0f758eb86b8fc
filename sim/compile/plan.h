/* The files that go into an image. */
#pragma once

#include "compile.h"

typedef enum {
    UNIT_OWN,
    UNIT_BORROWED, /* of a library that the user has */
    UNIT_LIBRARY,  /* one of ours, which the sketch may configure */
    UNIT_CORE,     /* of Arduino */
    UNIT_PORT,
} unit_role_t;

typedef struct {
    char *path;
    unit_role_t role;
} unit_t;

typedef struct {
    GArray *units;   /* a sketch's last tab is the first */
    GPtrArray *tabs; /* empty unless it is a sketch */
    /* For an Arduino sketch: */
    GPtrArray *libraries; /* of arduino_library_t: those that it may turn out to include */
    GPtrArray *include_folders, *defines; /* its project's */
} plan_t;

/* The error names a file that cannot be read, or is not source. */
bool plan_make(plan_t *plan, const firmware_source_t *source, GError **error);
/* Adds the units of each library that has one of these files, the first time. */
void plan_add_libraries(plan_t *plan, const GPtrArray *included);
/* Also after that failed. */
void plan_clear(plan_t *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(plan_t, plan_clear)

static inline const unit_t *plan_unit(const plan_t *plan, guint number) {
    return &g_array_index(plan->units, unit_t, number);
}

bool unit_is_cpp(const unit_t *unit);

static inline bool unit_is_users(const unit_t *unit) {
    return unit->role <= UNIT_BORROWED;
}
