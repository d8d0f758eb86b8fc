#include "junit.h"

#include "base/files.h"
#include "base/text.h"

#include <string.h>
#include <unistd.h>

#define WRITING_SHARE 20 /* it takes at most one part in so many of the time */

/* Escaping alone would leave control characters, which XML cannot hold. */
static char *escape(const char *text, size_t size) {
    g_autofree char *part = g_strndup(text, size);
    g_autofree char *printable = text_printable(part);
    return g_markup_escape_text(printable, -1);
}

static void write_attribute(FILE *file, const char *name, const char *text, size_t size) {
    g_autofree char *escaped = escape(text, size);
    (void)fprintf(file, " %s=\"%s\"", name, escaped);
}

static void write_totals(FILE *file, const result_t *results, guint count) {
    guint failures = 0;
    guint errors = 0;
    guint skipped = 0;
    double seconds = 0;
    for (guint i = 0; i < count; i++) {
        failures += results[i].status == STATUS_FAILED;
        errors += results[i].status > STATUS_FAILED;
        skipped += results[i].is_skipped;
        seconds += results[i].seconds;
    }
    (void)fprintf(file,
                  " tests=\"%u\" failures=\"%u\" errors=\"%u\" skipped=\"%u\" time=\"%.3f\">\n",
                  count, failures, errors, skipped, seconds);
}

static void write_case(FILE *file, const result_t *result) {
    g_autofree char *stem = files_stem(result->file);
    (void)fputs("    <testcase", file);
    write_attribute(file, "name", result->name, strlen(result->name));
    write_attribute(file, "classname", stem, strlen(stem));
    write_attribute(file, "file", result->file, strlen(result->file));
    (void)fprintf(file, " time=\"%.3f\"%s>\n", result->seconds, result->report == NULL ? "/" : "");
    if (result->report == NULL) {
        return;
    }
    static const char *const ELEMENTS[] = {"skipped", "failure", "error", "error"};
    const char *element = ELEMENTS[result->status];
    g_autofree char *report = escape(result->report, strlen(result->report));
    (void)fprintf(file, "      <%s", element);
    if (result->status > STATUS_FAILED) {
        (void)fprintf(file, " type=\"%s\"", result->status == STATUS_BENCH ? "bench" : "scenario");
    }
    write_attribute(file, "message", result->report, strcspn(result->report, "\n"));
    (void)fprintf(file, ">%s</%s>\n    </testcase>\n", report, element);
}

static void write_boards(FILE *file, const char *lines) {
    (void)fputs(*lines != '\0' ? "    <properties>\n" : "", file);
    for (const char *line = lines; *line != '\0'; line += strcspn(line, "\n") + 1) {
        (void)fputs("      <property name=\"board\"", file);
        write_attribute(file, "value", line, strcspn(line, "\n"));
        (void)fputs("/>\n", file);
    }
    (void)fputs(*lines != '\0' ? "    </properties>\n" : "", file);
}

static void write_all(FILE *file, const GArray *results) {
    rewind(file);
    const result_t *all = (const result_t *)(void *)results->data;
    (void)fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"hexbench\"", file);
    write_totals(file, all, results->len);
    for (guint first = 0, end = 0; first < results->len; first = end) {
        while (end < results->len && strcmp(all[end].file, all[first].file) == 0) {
            end++;
        }
        (void)fputs("  <testsuite", file);
        write_attribute(file, "name", all[first].file, strlen(all[first].file));
        write_totals(file, all + first, end - first);
        write_boards(file, all[first].boards);
        for (guint i = first; i < end; i++) {
            write_case(file, &all[i]);
        }
        (void)fputs("  </testsuite>\n", file);
    }
    (void)fputs("</testsuites>\n", file);
    if (fflush(file) == 0 && ftruncate(fileno(file), ftell(file)) != 0) {
        g_debug("the results go to a pipe");
    }
}

void junit_update(junit_t *junit) {
    gint64 start_us = g_get_monotonic_time();
    if (start_us < junit->next_us || ftell(junit->file) < 0) {
        return;
    }
    g_autoptr(GArray) so_far = g_array_new(FALSE, FALSE, sizeof(result_t));
    g_array_append_vals(so_far, junit->results->data, junit->results->len);
    g_array_append_val(so_far,
                       ((result_t){(char *)"hexbench", (char *)"the rest of the run", STATUS_BENCH,
                                   false, (char *)"the run was cut short", (char *)"", 0}));
    write_all(junit->file, so_far);
    junit->next_us = start_us + (g_get_monotonic_time() - start_us) * WRITING_SHARE;
}

void junit_begin(junit_t *junit, FILE *file, const GArray *results) {
    *junit = (junit_t){file, results, 0};
    junit_update(junit);
    junit->next_us = 0;
}

void junit_end(const junit_t *junit) {
    write_all(junit->file, junit->results);
}
