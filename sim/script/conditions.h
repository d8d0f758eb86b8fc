/* Lua functions that are judged again whenever something that they read has changed: the rules of
 * always(), and what players wait for. */
#pragma once

#include "script.h"

typedef enum {
    SIGNAL_PROBE, /* by slot */
    SIGNAL_PART,  /* by number */
    SIGNAL_LOG,
    SIGNAL_DEVICE,   /* its power and place */
    SIGNAL_VARIABLE, /* by its place in the list; any turn may change it */
} signal_kind_t;

/* One thing that conditions have read. */
typedef struct {
    actor_t *actor;
    signal_kind_t kind;
    uint32_t number;
    GArray *watchers;
} signal_t;

typedef enum {
    VERDICT_FALSE,
    VERDICT_TRUE,    /* the value is left on the main stack */
    VERDICT_UNKNOWN, /* false, or an error, with a probe that is not there */
    VERDICT_ERROR,   /* the scenario has failed */
} verdict_t;

struct condition {
    int function;
    void (*on_change)(scenario_t *scenario, condition_t *condition);
    uint64_t generation; /* signals that hold an older one no longer concern it */
    GPtrArray *reads;
    bool lacks_probe;          /* in its latest judgement */
    bool gave_nil, gave_false; /* rather than an error */
    bool may_get_probe;        /* what it lacks was there before, or its device has not run yet */
    bool watches_clock;        /* a wait does; to a rule, now() is no reason to be judged */
    alarm_t recheck;           /* for what changes without a signal */
    scenario_t *scenario;
    uint64_t recheck_us, put_off_us;
    bool is_changed, is_blind;
    GList changed_link, blind_link;
};

verdict_t condition_judge(scenario_t *scenario, condition_t *condition);
/* It will be judged before time goes on. */
void condition_mark(scenario_t *scenario, condition_t *condition);
/* It watches nothing any more. */
void condition_retire(scenario_t *scenario, condition_t *condition);
void condition_release(condition_t *condition);

/* Whatever is being judged has read this. */
void conditions_note_read(scenario_t *scenario, actor_t *actor, signal_kind_t kind,
                          uint32_t number);
/* It has read something that sends no signal. */
void conditions_note_poll(scenario_t *scenario);
void conditions_note_recheck(scenario_t *scenario, uint64_t time_us);
void conditions_hear(scenario_t *scenario, const event_t *event);
/* Judges one changed condition; false if there is none. */
bool conditions_judge_next(scenario_t *scenario);
/* A player has run, and may have changed the Lua variables that are all some conditions read. */
void conditions_mark_blind(scenario_t *scenario);
void signals_free(GPtrArray *signals);

/* ---- condition_reads.c */

/* Appends a line for each thing that it last read, with its value now. */
void condition_append_reads(const condition_t *condition, GString *out);

/* ---- rules.c */

void rules_open(lua_State *lua);
void rules_check_all_judged(scenario_t *scenario);
void rules_release(scenario_t *scenario);
