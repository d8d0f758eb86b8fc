/* What a recording says of the run that made it, so that it can be run again. */
#pragma once

#include "record/journal.h"
#include "script/scenario.h"

/* What is played in a scenario. */
typedef struct {
    const char *test; /* NULL for its play() */
    bool demo;
} cue_t;

/* With the scenario loaded. */
void facts_write(journal_t *journal, const scenario_t *scenario, const cue_t *cue);
/* The same, with what marks the recording as whole. */
void facts_write_end(journal_t *journal, const scenario_t *scenario, const cue_t *cue,
                     bool was_over);

typedef struct {
    scenario_options_t options; /* without tapes; `path` is where the scenario lay */
    cue_t cue;
    const char *title, *version;
    const char *shipped; /* the scenario's name if it is one of hexbench's own, or NULL */
    bool is_from_here;   /* this user made it on this machine, so its paths can be trusted */
    bool is_whole;
    bool was_over;       /* the scenario ended the run, and did so within its last instant */
    const char *failure; /* or NULL */
    GArray *choices;     /* of engine_choice_t */
    GArray *outsiders;   /* of outsider_t */
    GPtrArray *texts;
} facts_t;

/* Whatever is missing or makes no sense gets its default. */
void facts_read(const journal_t *journal, facts_t *facts);
void facts_clear(facts_t *facts);
/* Appends, with commas, the names of those that are not as they were recorded. */
void facts_append_changed_firmware(const journal_t *journal, const shelf_t *shelf, GString *out);
