#include "findings.h"

#include "sequel.h"
#include "story.h"
#include "take.h"
#include "terminal.h"
#include "world_options.h"

#include "base/duration.h"
#include "base/files.h"
#include "base/text.h"
#include "record/folder.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    LEADS_WEIGHED = 8, /* of each failure */
    LEADS_SHRUNK = 3,  /* those of them with the fewest causes */
    NAME_HASH_LETTERS = 6,
};

typedef struct {
    const hunt_t *hunt;
    const char *folder;
    interruptions_t interruptions;
    GHashTable *told; /* signatures */
} teller_t;

/* ---- Shrinking */

typedef struct {
    const lead_t *lead;
    GArray *causes;
} start_t;

static int compare_starts(const void *a, const void *b) {
    return (int)((const start_t *)a)->causes->len - (int)((const start_t *)b)->causes->len;
}

/* Of that lead and the later ones with its failure. */
static case_t shrink_best(const teller_t *teller, const hunt_t *hunt, const GArray *leads,
                          guint first) {
    const lead_t *model = &g_array_index(leads, lead_t, first);
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(start_t));
    for (guint i = first; i < leads->len && starts->len < (model->weight > 1 ? 1 : LEADS_WEIGHED);
         i++) {
        const lead_t *lead = &g_array_index(leads, lead_t, i);
        if (strcmp(lead->signature, model->signature) == 0) {
            g_array_append_val(starts, ((start_t){lead, lead_causes(hunt, lead)}));
        }
    }
    g_array_sort(starts, compare_starts);
    case_t best = {.quarry = hunt_quarry(hunt, model->quarry)};
    for (guint i = 0; i < starts->len; i++) {
        const start_t *start = &g_array_index(starts, start_t, i);
        bool is_good = i > 0 && best.result.signature != NULL && best.causes->len <= 1;
        if (i >= LEADS_SHRUNK || is_good || (i > 0 && is_interrupted(teller->interruptions))) {
            g_array_unref(start->causes);
            continue;
        }
        case_t shrunk = case_shrink(hunt, hunt_quarry(hunt, start->lead->quarry),
                                    errand_seed(hunt, start->lead->errand), start->causes,
                                    teller->interruptions);
        bool is_better = i == 0 || case_is_simpler(&shrunk, &best);
        case_clear(is_better ? &best : &shrunk);
        best = is_better ? shrunk : best;
    }
    return best;
}

/* ---- The file, and running it */

static char *write_case(const teller_t *teller, const story_t *story, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    story_append_lua(story, teller->folder, text);
    /* Named after what it holds, so that it replaces no other. */
    g_autofree char *hash =
        g_compute_checksum_for_string(G_CHECKSUM_MD5, strstr(text->str, "\n  seed = "), -1);
    g_autofree char *stem = files_stem(teller->hunt->options.path);
    g_autofree char *path =
        g_strdup_printf("%s/%s-%.*s.lua", teller->folder, stem, NAME_HASH_LETTERS, hash);
    g_mkdir_with_parents(teller->folder, 0777);
    return g_file_set_contents(path, text->str, -1, error) ? g_steal_pointer(&path) : NULL;
}

typedef struct {
    char *failure; /* or NULL */
    bool is_all_native;
} confirmation_t;

/* `recording` may be NULL, and then `error` too. */
static confirmation_t run_file(scenario_options_t options, const case_t *found,
                               const char *recording, GError **error) {
    take_t *take =
        take_new(&(take_plan_t){.options = options,
                                .cue.test = found->quarry->name,
                                .keeping = recording != NULL ? KEEPS_LITTLE : KEEPS_NOTHING});
    if (recording != NULL) {
        journal_write_to(take->journal, recording, FOLDER_LARGEST_FILE_BYTES, error);
    }
    if (scenario_load(take->scenario) && take_start(take, NULL)) {
        take_advance(take, found->result.end_us + 1);
        take_advance(take,
                     scenario_may_be_endless(take->scenario) && found->quarry->number != RANDOM_PLAY
                         ? 0
                         : DURATION_MAX_US);
    }
    take_end(take, true);
    if (recording != NULL) {
        journal_close_file(take->journal, *error == NULL ? error : NULL);
    }
    confirmation_t confirmation = {g_strdup(scenario_outcome(take->scenario)->message),
                                   scenario_is_all_native(take->scenario)};
    take_free(take);
    return confirmation;
}

static bool fails_alike(const confirmation_t *confirmation, const case_t *found) {
    g_autofree char *signature =
        confirmation->failure != NULL ? failure_signature(confirmation->failure) : NULL;
    return g_strcmp0(signature, found->result.signature) == 0;
}

static void append_doubt(GString *out, const char *where, const confirmation_t *confirmation) {
    g_string_append_printf(out, "\nThey disagree: %s it %s%s", where,
                           confirmation->failure != NULL ? "fails in another way: " : "passes.",
                           confirmation->failure != NULL ? confirmation->failure : "");
}

static bool agrees_by_default(scenario_options_t options, const case_t *found, bool was_all_native,
                              GString *out) {
    options.choice_count = 0;
    confirmation_t usual = run_file(options, found, NULL, NULL);
    bool agrees = (usual.is_all_native && was_all_native) || fails_alike(&usual, found);
    if (!agrees) {
        append_doubt(out, "on the devices' default engines", &usual);
    } else if (!usual.is_all_native) {
        g_string_append(out, "\nIt fails on the chip engine too.");
    }
    g_free(usual.failure);
    return agrees;
}

static void confirm(const hunt_t *hunt, const case_t *found, const char *path, GString *out,
                    GError **error) {
    g_autofree char *recording =
        g_strdup_printf("%.*s" JOURNAL_SUFFIX, (int)(strlen(path) - strlen(".lua")), path);
    scenario_options_t options = {.path = path,
                                  .choices = hunt->options.choices,
                                  .choice_count = hunt->options.choice_count,
                                  .bridge = hunt->options.bridge,
                                  .seed = 1,
                                  .shelf = hunt->options.shelf};
    confirmation_t hunted = run_file(options, found, recording, error);
    g_string_append_printf(out, "\n%s", found->result.message);
    if (!fails_alike(&hunted, found)) {
        append_doubt(out, "as its file has it,", &hunted);
    }
    bool is_shielded = options.choices->engine == ENGINE_PROCESS;
    if (is_shielded) {
        g_string_append(out,
                        "\nOn the native engine it ends hexbench itself, as a wild write can.");
    }
    bool needs_places =
        is_shielded || !agrees_by_default(options, found, hunted.is_all_native, out);
    text_append_shell_word(g_string_append(out, "\nagain:  hexbench test "), path);
    if (needs_places) {
        append_places(out, &hunt->options);
    }
    text_append_shell_word(g_string_append(out, "\nrewind: hexbench replay "), recording);
    g_free(hunted.failure);
}

/* ---- Telling */

static void append_size(const case_t *found, GString *out) {
    guint counts[CAUSE_INPUT + 1] = {0};
    for (guint i = 0; i < found->causes->len; i++) {
        counts[g_array_index(found->causes, cause_t, i).sort]++;
    }
    g_string_append_printf(out, "shrunk to %u faults", counts[CAUSE_FAULT]);
    for (int sort = CAUSE_VARIATION; sort <= CAUSE_INPUT; sort++) {
        if (counts[sort] > 0) {
            g_string_append_printf(out, " and %u %s%s", counts[sort],
                                   sort == CAUSE_INPUT ? "input" : "variation",
                                   counts[sort] > 1 ? "s" : "");
        }
    }
    g_string_append(out, found->causes->len == 0 ? ": it fails with no fault at all"
                         : found->is_minimal     ? ":"
                                                 : ", and fewer may do:");
    if (found->causes->len == 0 && found->quarry->failure == NULL) {
        g_string_append(out, ", on this seed.\nA seed decides the order of tasks and callbacks, "
                             "noise, and random numbers");
    }
}

static void tell(const teller_t *teller, const hunt_t *hunt, const case_t *found, GError **error) {
    if (found->result.signature == NULL) {
        say("FAIL  %s (seed %" PRIu64
            ")\n      It failed once, and not when it was run again. Does the firmware use an "
            "address, or\n      memory that is not its own? Try 'hexbench test --sanitize'.\n\n",
            found->quarry->name, found->seed);
        g_hash_table_add(teller->told, g_strdup_printf("%u", g_hash_table_size(teller->told)));
        return;
    }
    if (!g_hash_table_add(teller->told, g_strdup(found->result.signature))) {
        return;
    }
    story_t story;
    story_begin(&story, hunt, found);
    g_autoptr(GString) text = g_string_new(NULL);
    append_size(found, text);
    story_append_words(&story, "  ", g_string_append_c(text, '\n'));
    g_string_truncate(text, text->len - 1);
    sequel_append(hunt, found, text);
    g_autofree char *path = write_case(teller, &story, error);
    if (path != NULL) {
        confirm(hunt, found, path, text, error);
    }
    g_string_replace(text, "\n", "\n      ", 0);
    say("FAIL  %s (seed %" PRIu64 ")\n      %s\n\n", found->quarry->name, found->seed, text->str);
    (void)fflush(stdout);
    story_end(&story);
}

static bool is_first_of_its_kind(const GArray *leads, guint number) {
    for (guint i = 0; i < number; i++) {
        if (strcmp(g_array_index(leads, lead_t, i).signature,
                   g_array_index(leads, lead_t, number).signature) == 0) {
            return false;
        }
    }
    return true;
}

guint findings_report(const hunt_t *hunt, const ledger_t *ledger, const char *folder,
                      const volatile sig_atomic_t *interruptions, GError **error) {
    g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const teller_t teller = {hunt, folder, {interruptions, *interruptions}, told};
    for (guint i = 0; i < hunt->quarries->len && *error == NULL; i++) {
        if (hunt_quarry(hunt, i)->failure != NULL) {
            case_t found = case_shrink(hunt, hunt_quarry(hunt, i), hunt_calm_seed(hunt),
                                       causes_new(), teller.interruptions);
            tell(&teller, hunt, &found, error);
            case_clear(&found);
        }
    }
    /* Firmware that has killed a worker would kill this process too. */
    hunt_t shielded = *hunt;
    shielded.options.choices = &(const engine_choice_t){.engine = ENGINE_PROCESS};
    shielded.options.choice_count = 1;
    for (guint i = 0; i < ledger->leads->len && *error == NULL; i++) {
        if (is_first_of_its_kind(ledger->leads, i)) {
            const hunt_t *chosen =
                g_array_index(ledger->leads, lead_t, i).signature[0] != '\0' ? hunt : &shielded;
            case_t found = shrink_best(&teller, chosen, ledger->leads, i);
            tell(&teller, chosen, &found, error);
            case_clear(&found);
        }
    }
    return g_hash_table_size(told);
}
