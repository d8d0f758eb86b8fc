/* What of a failure's message tells it from another failure. */
#include "hunt.h"

#include <string.h>

char *failure_signature(const char *message) {
    static GRegex *places;
    if (places == NULL) {
        places =
            g_regex_new("(?:^|\\n *(?:called from|at|in \\S+ at) )(?:[^\\n]*?/)?([^/\\n]+?:\\d+)",
                        G_REGEX_RAW, 0, NULL);
    }
    /* Which device it was is left out, and so is where in its loop a hang was stopped. */
    const char *crash = strstr(message, " crashed at ");
    crash = crash != NULL && crash < message + strcspn(message, ":") ? strstr(crash, ": ") : NULL;
    GString *signature = g_string_new(NULL);
    for (const char *at = crash; at != NULL && *at != '\0' && *at != '\n'; at++) {
        g_string_append_len(signature, at, g_ascii_isalpha(*at) && (*at > 'F' || *at < 'A'));
    }
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(places, crash != NULL ? crash + strcspn(crash, "\n") : message, 0, &match);
    bool is_endless = strstr(signature->str, "endlessloop") != NULL ||
                      strstr(message, "the test was still waiting") != NULL;
    for (; g_match_info_matches(match) && !is_endless; g_match_info_next(match, NULL)) {
        g_autofree char *place = g_match_info_fetch(match, 1);
        g_string_append_printf(signature, " %s", place);
    }
    return g_string_free(signature, FALSE);
}
