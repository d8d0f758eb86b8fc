#include "ledger.h"

#include "base/files.h"

#include <inttypes.h>
#include <string.h>

#define SUFFIX ".shard"
/* The hunt's identity; the shard, of how many; done, complete; the accounts; the leads. */
#define FILE_TYPE "(suutba(tttt)a(tuuaus))"

void ledger_begin(ledger_t *ledger, const hunt_t *hunt, uint32_t shard, uint32_t shards) {
    *ledger = (ledger_t){.shard = shard,
                         .shards = shards,
                         .accounts = g_array_new(FALSE, TRUE, sizeof(account_t)),
                         .leads = g_array_new(FALSE, FALSE, sizeof(lead_t))};
    g_array_set_size(ledger->accounts, hunt->quarries->len);
}

void ledger_clear(ledger_t *ledger) {
    g_array_unref(ledger->accounts);
    g_array_unref(ledger->leads);
}

static account_t *account_of(const ledger_t *ledger, uint32_t quarry) {
    return &g_array_index(ledger->accounts, account_t, quarry);
}

bool ledger_has_enough(const ledger_t *ledger, const hunt_t *hunt, uint32_t quarry) {
    return hunt_quarry(hunt, quarry)->failure != NULL ||
           (hunt->exhaustive == 0 && account_of(ledger, quarry)->weight >= ENOUGH_WEIGHT);
}

static void add_tally(tally_t *sum, tally_t more) {
    *sum = (tally_t){sum->runs + more.runs, sum->failures + more.failures,
                     sum->simulated_us + more.simulated_us};
}

void ledger_enter(ledger_t *ledger, const hunt_t *hunt, tally_t tally, const lead_t *leads,
                  uint32_t lead_count) {
    uint32_t quarry = errand_quarry(hunt, ledger->done++ * ledger->shards + ledger->shard);
    if (!ledger_has_enough(ledger, hunt, quarry)) {
        add_tally(&account_of(ledger, quarry)->tally, tally);
        account_of(ledger, quarry)->weight += lead_count > 0 ? leads->weight : 0;
        g_array_append_vals(ledger->leads, leads, lead_count);
    }
}

tally_t ledger_total(const ledger_t *ledger) {
    tally_t total = {0};
    for (guint i = 0; i < ledger->accounts->len; i++) {
        add_tally(&total, account_of(ledger, i)->tally);
    }
    return total;
}

/* ---- Files */

/* Equal for the same options, Lua and firmware, wherever they lie. */
void ledger_identify(hunt_t *hunt) {
    g_autoptr(GString) text = g_string_new(HEXBENCH_VERSION);
    const scenario_options_t *options = &hunt->options;
    g_string_append_printf(
        text, " %" PRIu64 " %" PRIu64 " %" PRId64 " %" PRId64 " %u %" PRIu64 " %u %s",
        hunt->first_seed, hunt->last_seed, hunt->faults, hunt->variations, hunt->exhaustive,
        hunt->play_us, options->count, options->board != NULL ? options->board : "");
    for (uint32_t i = 0; i < options->choice_count; i++) {
        g_string_append_printf(text, " %s=%d",
                               options->choices[i].device != NULL ? options->choices[i].device : "",
                               options->choices[i].engine);
    }
    for (guint i = 0; i < hunt->quarries->len; i++) {
        g_string_append_printf(text, " %u", hunt_quarry(hunt, i)->number);
    }
    for (guint i = 0; i < hunt->sources->len; i++) {
        g_autofree char *source = NULL;
        g_string_append(
            text, g_file_get_contents(hunt->sources->pdata[i], &source, NULL, NULL) ? source : "");
    }
    const GPtrArray *firmwares = shelf_firmwares(options->shelf);
    for (guint i = 0; i < firmwares->len; i++) {
        g_string_append_printf(text, " %" PRIx64, firmware_identity(firmwares->pdata[i]));
    }
    g_string_replace(text, "\r\n", "\n", 0);
    hunt->identity = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
}

static char *path_of(const ledger_t *ledger, const char *folder) {
    return g_strdup_printf("%s/%u-of-%u" SUFFIX, folder, ledger->shard + 1, ledger->shards);
}

bool ledger_save(const ledger_t *ledger, const hunt_t *hunt, const char *folder, GError **error) {
    g_auto(GVariantBuilder) accounts = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(tttt)"));
    g_auto(GVariantBuilder) leads = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(tuuaus)"));
    for (guint i = 0; i < ledger->accounts->len; i++) {
        const account_t *account = account_of(ledger, i);
        g_variant_builder_add(&accounts, "(tttt)", account->tally.runs, account->tally.failures,
                              account->tally.simulated_us, account->weight);
    }
    for (guint i = 0; i < ledger->leads->len; i++) {
        const lead_t *lead = &g_array_index(ledger->leads, lead_t, i);
        g_variant_builder_add(&leads, "(tuu@aus)", lead->errand, lead->quarry, lead->weight,
                              g_variant_new_fixed_array(G_VARIANT_TYPE_UINT32, lead->choices,
                                                        lead->placed, sizeof(uint32_t)),
                              lead->signature);
    }
    g_autoptr(GVariant) whole =
        g_variant_ref_sink(g_variant_new(FILE_TYPE, hunt->identity, ledger->shard, ledger->shards,
                                         ledger->done, ledger->is_complete, &accounts, &leads));
    g_autofree char *text = g_variant_print(whole, FALSE);
    g_autofree char *path = path_of(ledger, folder);
    g_mkdir_with_parents(folder, 0777);
    return g_file_set_contents(path, text, -1, error);
}

static bool take_leads(ledger_t *ledger, const hunt_t *hunt, GVariantIter *leads) {
    lead_t lead = {0};
    const char *signature = NULL;
    bool is_sound = true;
    for (GVariant *choices = NULL;
         g_variant_iter_loop(leads, "(tuu@au&s)", &lead.errand, &lead.quarry, &lead.weight,
                             &choices, &signature);) {
        gsize count = 0;
        const uint32_t *numbers = g_variant_get_fixed_array(choices, &count, sizeof *numbers);
        is_sound &= count <= MOST_PLACED && lead.errand < errand_count(hunt) &&
                    lead.quarry == errand_quarry(hunt, lead.errand);
        for (lead.placed = 0; lead.placed < MIN(count, MOST_PLACED); lead.placed++) {
            lead.choices[lead.placed] = numbers[lead.placed];
        }
        g_strlcpy(lead.signature, signature, SIGNATURE_ROOM);
        g_array_append_val(ledger->leads, lead);
    }
    return is_sound;
}

/* Why it is of no use, or NULL. The ledger has begun either way. */
static const char *read_file(ledger_t *ledger, const hunt_t *hunt, const char *path) {
    ledger_begin(ledger, hunt, 0, 1);
    g_autofree char *text = NULL;
    g_autoptr(GVariant) whole =
        g_file_get_contents(path, &text, NULL, NULL)
            ? g_variant_parse(G_VARIANT_TYPE(FILE_TYPE), text, NULL, NULL, NULL)
            : NULL;
    if (whole == NULL) {
        return "is damaged";
    }
    const char *identity = NULL;
    gboolean is_complete = FALSE;
    g_autoptr(GVariantIter) accounts = NULL;
    g_autoptr(GVariantIter) leads = NULL;
    g_variant_get(whole, "(&suutba(tttt)a(tuuaus))", &identity, &ledger->shard, &ledger->shards,
                  &ledger->done, &is_complete, &accounts, &leads);
    ledger->is_complete = is_complete;
    if (strcmp(identity, hunt->identity) != 0) {
        return "is of another hunt: its options, scenario or firmware differ";
    }
    bool is_sound = ledger->shard < ledger->shards && ledger->done <= errand_count(hunt) &&
                    take_leads(ledger, hunt, leads);
    for (guint i = 0; i < ledger->accounts->len; i++) {
        account_t *account = account_of(ledger, i);
        is_sound &=
            g_variant_iter_next(accounts, "(tttt)", &account->tally.runs, &account->tally.failures,
                                &account->tally.simulated_us, &account->weight) != FALSE;
    }
    return is_sound ? NULL : "is damaged";
}

void ledger_resume(ledger_t *ledger, const hunt_t *hunt, const char *folder) {
    g_autofree char *path = path_of(ledger, folder);
    ledger_t saved;
    if (read_file(&saved, hunt, path) == NULL && saved.shard == ledger->shard &&
        saved.shards == ledger->shards) {
        ledger_clear(ledger);
        *ledger = saved;
    } else {
        ledger_clear(&saved);
    }
}

static int compare_errands(const void *a, const void *b) {
    return (((const lead_t *)a)->errand > ((const lead_t *)b)->errand) -
           (((const lead_t *)a)->errand < ((const lead_t *)b)->errand);
}

/* Each shard has gone at least as far as one machine would have. */
static void cut_where_enough(ledger_t *ledger, const hunt_t *hunt) {
    g_autoptr(GArray) all = g_steal_pointer(&ledger->leads);
    ledger->leads = g_array_new(FALSE, FALSE, sizeof(lead_t));
    g_array_sort(all, compare_errands);
    for (guint i = 0; i < all->len; i++) {
        const lead_t *lead = &g_array_index(all, lead_t, i);
        account_t *account = account_of(ledger, lead->quarry);
        if (ledger_has_enough(ledger, hunt, lead->quarry)) {
            continue;
        }
        g_array_append_val(ledger->leads, *lead);
        account->weight += lead->weight;
        account->tally.failures += hunt->exhaustive == 0;
        if (ledger_has_enough(ledger, hunt, lead->quarry)) {
            account->tally.runs = lead->errand / hunt->quarries->len + 1;
        }
    }
}

static void add_shard(ledger_t *ledger, const hunt_t *hunt, const ledger_t *shard) {
    g_array_append_vals(ledger->leads, shard->leads->data, shard->leads->len);
    for (guint i = 0; i < ledger->accounts->len; i++) {
        tally_t tally = account_of(shard, i)->tally;
        tally.failures = hunt->exhaustive > 0 ? tally.failures : 0;
        add_tally(&account_of(ledger, i)->tally, tally);
    }
}

bool ledger_merge(ledger_t *ledger, const hunt_t *hunt, const char *folder, GError **error) {
    g_autoptr(GPtrArray) paths = files_in(folder, SUFFIX);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_int_hash, g_int_equal, g_free, NULL);
    uint32_t shards = 0;
    for (guint i = 0; i < paths->len; i++) {
        ledger_t shard;
        const char *trouble = read_file(&shard, hunt, paths->pdata[i]);
        if (trouble == NULL && (!shard.is_complete || (shards != 0 && shards != shard.shards))) {
            trouble = shard.is_complete ? "is one of another number of shards"
                                        : "is not finished; run that shard again, and it goes on";
        }
        shards = shard.shards;
        if (trouble == NULL &&
            g_hash_table_add(seen, g_memdup2(&shard.shard, sizeof shard.shard))) {
            add_shard(ledger, hunt, &shard);
        }
        ledger_clear(&shard);
        if (trouble != NULL) {
            g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT, "%s %s",
                        (const char *)paths->pdata[i], trouble);
            return false;
        }
    }
    for (uint32_t shard = 0; shard < MAX(shards, 1); shard++) {
        if (!g_hash_table_contains(seen, &shard)) {
            g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT, "%s lacks the file of shard %u",
                        folder, shard + 1);
            return false;
        }
    }
    cut_where_enough(ledger, hunt);
    ledger->is_complete = true;
    return true;
}
