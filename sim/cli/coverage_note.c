#include "coverage_note.h"

#include "base/duration.h"

#include <inttypes.h>

#define ALL_FAULTS ((FAULT_BIT(FAULT_KIND_COUNT) - 1) & ~FAULT_BIT(FAULT_HEAL))
#define PACKET_FAULTS (FAULT_BIT(PACKET_FAULT_KINDS) - 1)

static void append_names(GString *out, const char *const *names, uint32_t set) {
    const char *separator = "";
    for (uint32_t i = 0; names[i] != NULL; i++) {
        if ((set >> i & 1) != 0) {
            g_string_append_printf(out, "%s%s", separator, names[i]);
            separator = ", ";
        }
    }
    g_string_append(out, *separator == '\0' ? "none" : "");
}

static void append_quarry(const hunt_t *hunt, const ledger_t *ledger, guint number, GString *out) {
    const quarry_t *quarry = hunt_quarry(hunt, number);
    tally_t tally = g_array_index(ledger->accounts, account_t, number).tally;
    if (quarry->failure != NULL) {
        g_string_append_printf(out, "%s: not hunted, since it fails as it is\n", quarry->name);
        return;
    }
    g_string_append_printf(out, "%s: %" PRIu64 " of %" PRIu64 " %s failed", quarry->name,
                           tally.failures, tally.runs,
                           hunt->exhaustive > 0 ? "placements" : "seeds");
    g_string_append(out, ledger_has_enough(ledger, hunt, number) ? ", which is enough" : "");
    g_string_append_printf(out,
                           quarry->calls_calm ? "; faults until calm(), at about %.3f s"
                                              : "; faults until %.3f s",
                           (double)quarry->calm_us / US_PER_S);
    if (quarry->number != RANDOM_PLAY || hunt->exhaustive > 0) {
        guint count = quarry->packets->len;
        g_string_append_printf(out, ", by when %u %s undisturbed", count,
                               count == 1 ? "packet passes" : "packets pass");
    }
    g_string_append_c(out, '\n');
}

/* Returns the faults that were in use. */
static uint32_t append_faults(const hunt_t *hunt, GString *out) {
    uint32_t all = hunt->faults >= 0 ? (uint32_t)hunt->faults & ~PACKET_FAULTS : 0;
    g_string_append(out, "Faults:");
    for (link_id_t link = 0; link < LINK_ANY; link++) {
        uint32_t faults = 0;
        bool is_used = false;
        for (guint i = 0; i < hunt->quarries->len; i++) {
            const quarry_t *quarry = hunt_quarry(hunt, i);
            is_used |= (quarry->links >> link & 1) != 0;
            faults |= (quarry->links >> link & 1) != 0 ? quarry->faults[link] : 0;
        }
        faults &= hunt->exhaustive > 0 ? PACKET_FAULTS : ALL_FAULTS;
        if (is_used) {
            g_string_append_printf(out, " %s: ", LINK_NAMES[link]);
            append_names(out, FAULT_NAMES, faults);
            g_string_append_c(out, '.');
        }
        all |= faults;
    }
    g_string_append(out, g_str_has_suffix(out->str, "Faults:")
                             ? " no link carries a packet in an undisturbed run.\n"
                             : "\n");
    return all & (hunt->exhaustive > 0 ? PACKET_FAULTS : ALL_FAULTS);
}

static void append_limits(const hunt_t *hunt, GString *out) {
    uint32_t faults = append_faults(hunt, out);
    uint32_t possible = (1U << VARY_VERSION) - 1;
    for (guint i = 0; i < hunt->quarries->len; i++) {
        possible |= (uint32_t)hunt_quarry(hunt, i)->has_versions << VARY_VERSION;
    }
    uint32_t varied = hunt->exhaustive > 0 ? 0 : (uint32_t)hunt->variations & possible;
    if (hunt->exhaustive > 0) {
        g_string_append_printf(
            out,
            "Covered, with seed %" PRIu64
            " and the links' own chance off: every choice of up to %u passages of a packet to a\n"
            "receiver, each with one of those faults, but for those that add to a failing choice. "
            "A packet is\n"
            "delayed or held for %s, a copy comes 1ms later, and each bit is flipped.\n",
            hunt->first_seed, hunt->exhaustive, duration_format(EXHAUSTIVE_DELAY_US).text);
    } else {
        append_names(g_string_append(out, "Also varied: "), VARIATION_NAMES, varied);
        g_string_append(out, "; and all that follows the seed.\n");
    }
    append_names(g_string_append(out, "Not varied: the faults "), FAULT_NAMES,
                 ALL_FAULTS & ~faults);
    if (varied != possible) {
        append_names(g_string_append(out, "; "), VARIATION_NAMES, possible & ~varied);
    }
    g_string_append(out, hunt_quarry(hunt, 0)->number == RANDOM_PLAY
                             ? "; places, loop times and the engine.\n"
                             : "; places, loop times, the engine, and what the players do.\n");
}

void coverage_note_append(const hunt_t *hunt, const ledger_t *ledger, guint found, GString *out) {
    for (guint i = 0; i < hunt->quarries->len; i++) {
        append_quarry(hunt, ledger, i, out);
    }
    if (!ledger->is_complete) {
        g_string_append(out, "The hunt was stopped before its end, so it covers only those.\n");
    } else if (found == 0 || hunt->exhaustive > 0) {
        append_limits(hunt, out);
    }
    g_string_append_printf(out, "%u distinct failure%s in %" PRIu64 " runs\n", found,
                           found == 1 ? "" : "s", ledger_total(ledger).runs);
}
