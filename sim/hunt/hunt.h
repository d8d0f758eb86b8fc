/* A hunt: what it varies, and single runs under it.
 *
 * A run either has weather, which follows from its seed, or an exact list of causes. What happened
 * in a run with weather can be logged, and as a list gives the same run. */
#pragma once

#include "causes.h"
#include "script/scenario.h"

#define RANDOM_PLAY UINT32_MAX /* in the place of a test's number */
#define FAULT_BIT(kind) (1U << (kind))

/* One test, as it runs undisturbed. */
typedef struct {
    uint32_t number;
    char *name;
    uint64_t length_us;
    uint64_t calm_us; /* faults end about here */
    bool calls_calm, has_versions;
    GArray *packets;      /* of cause_t: the passages before that */
    GArray *first_faults; /* of cause_t: that an exhaustive hunt begins with */
    uint32_t links;       /* a bit for each that carries any */
    uint32_t faults[LINK_ANY];
    char *failure; /* if it fails as it is */
} quarry_t;

typedef struct {
    scenario_options_t options;
    uint64_t first_seed, last_seed;
    int64_t faults, variations; /* as in hunt_wishes_t */
    uint32_t exhaustive;        /* the most faults to place, or 0 for a search by seeds */
    uint64_t play_us;           /* of random play */
    GArray *quarries;
    char *identity;
    GPtrArray *sources; /* the paths of its Lua files */
} hunt_t;

/* Of the undisturbed runs. It is one for every range, so that a seed's faults are its own. */
static inline uint64_t hunt_calm_seed(const hunt_t *hunt) {
    return hunt->exhaustive > 0 ? hunt->first_seed : 1;
}

static inline const quarry_t *hunt_quarry(const hunt_t *hunt, guint number) {
    return &g_array_index(hunt->quarries, quarry_t, number);
}

/* ---- quarries.c */

/* Chooses the tests, or with `plays` random play, and runs each undisturbed. It fills in the
 * quarries and the sources. */
bool hunt_prepare(hunt_t *hunt, const char *filter, bool plays, GError **error);
void hunt_clear(hunt_t *hunt);

/* ---- run.c */

typedef struct {
    listener_t listener;
    narrator_t narrator; /* filled in for it */
} onlooker_t;

typedef struct {
    const quarry_t *quarry;
    uint64_t seed;
    const GArray *causes; /* NULL for weather */
    /* Each of these may be NULL. */
    GArray *log;         /* gains the causes that took effect */
    GArray *packets;     /* gains each passage before the calm */
    GStringChunk *words; /* for the log's meanings */
    onlooker_t *onlooker;
    bool expects_hang;
} order_t;

typedef struct {
    status_t status;
    char *message,
        *signature; /* the second is equal for the same failure; both NULL if it passed */
    bool is_skipped, is_hang;
    bool has_versions;        /* to vary */
    uint32_t late_faults;     /* that came in the calm, other than delays */
    bool has_own_list;        /* of faults */
    uint64_t end_us, calm_us; /* the second is UINT64_MAX unless it called calm() */
    wait_span_t last_wait;
    radio_profile_id_t profile;
} result_of_run_t;

result_of_run_t hunt_run(const hunt_t *hunt, const order_t *order);
void result_of_run_clear(result_of_run_t *result);

/* ---- signature.c */

char *failure_signature(const char *message);
