#include "search.h"

#include "platform/workers.h"

#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#define NAP_US 10000
#define IDLE UINT64_MAX

/* What one worker is at. */
typedef struct {
    volatile uint64_t turn;
    uint64_t killed_at; /* the turn at which the one before it was killed, to do first; or IDLE */
    lead_t lead;
} desk_t;

/* Shared with the workers. After the desks comes a flag for each quarry. */
typedef struct {
    _Atomic uint64_t next; /* counts the ledger's own errands */
    volatile int stops;
    desk_t desks[];
} board_of_work_t;

/* What a worker writes for each errand; its leads follow. */
typedef struct {
    uint64_t turn;
    tally_t tally;
    uint64_t lead_count;
} errand_report_t;

typedef struct {
    const hunt_t *hunt;
    ledger_t *ledger;
    uint64_t turns;
    uint32_t jobs, job; /* the second is that of the worker which is being started */
    board_of_work_t *board;
    worker_t *workers;
    GHashTable *early; /* reports that wait for those before them */
} search_t;

static uint64_t errand_of(const search_t *search, uint64_t turn) {
    return turn * search->ledger->shards + search->ledger->shard;
}

static volatile bool *has_enough(const search_t *search, uint32_t quarry) {
    return (bool *)&search->board->desks[search->jobs] + quarry;
}

static void work(void *context, int reports) {
    const search_t *search = context;
    board_of_work_t *board = search->board;
    g_autoptr(GArray) leads = g_array_new(FALSE, FALSE, sizeof(lead_t));
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    desk_t *desk = &board->desks[search->job];
    for (desk->turn = desk->killed_at != IDLE ? desk->killed_at : atomic_fetch_add(&board->next, 1);
         board->stops == 0 && desk->turn < search->turns;
         desk->turn = atomic_fetch_add(&board->next, 1)) {
        errand_report_t report = {.turn = desk->turn};
        uint64_t errand = errand_of(search, report.turn);
        g_array_set_size(leads, 0);
        if (!*has_enough(search, errand_quarry(search->hunt, errand))) {
            report.tally = errand_do(search->hunt, errand, leads, &desk->lead, &board->stops);
        }
        report.lead_count = leads->len;
        g_byte_array_append(g_byte_array_set_size(bytes, 0), (const guint8 *)&report,
                            sizeof report);
        g_byte_array_append(bytes, (const guint8 *)leads->data, leads->len * (guint)sizeof(lead_t));
        /* One that was broken off is not reported. */
        if (board->stops != 0 || write(reports, bytes->data, bytes->len) != (ssize_t)bytes->len) {
            return;
        }
    }
}

static void take_report(const search_t *search, const void *bytes, size_t size) {
    ledger_t *ledger = search->ledger;
    errand_report_t *copy = g_memdup2(bytes, size);
    /* A worker may have been killed just after its report, which then comes again. */
    if (copy->turn < ledger->done) {
        g_free(copy);
        return;
    }
    g_hash_table_add(search->early, copy);
    for (errand_report_t *report = NULL;
         (report = g_hash_table_lookup(search->early, &ledger->done)) != NULL;) {
        ledger_enter(ledger, search->hunt, report->tally, (const lead_t *)(report + 1),
                     (uint32_t)report->lead_count);
        g_hash_table_remove(search->early, report);
    }
}

static void take_reports(const search_t *search, GByteArray *unread) {
    guint taken = 0;
    for (errand_report_t report; unread->len - taken >= sizeof report;) {
        memcpy(&report, unread->data + taken, sizeof report);
        size_t size = sizeof report + report.lead_count * sizeof(lead_t);
        if (unread->len - taken < size) {
            break;
        }
        take_report(search, unread->data + taken, size);
        taken += (guint)size;
    }
    g_byte_array_remove_range(unread, 0, taken);
}

static void blame_errand(const search_t *search, const desk_t *desk) {
    uint64_t errand = errand_of(search, desk->turn);
    struct {
        errand_report_t report;
        lead_t lead;
    } death = {{desk->turn, {1, 1, 0}, 1},
               {.errand = errand,
                .quarry = errand_quarry(search->hunt, errand),
                .weight = HANG_WEIGHT,
                .placed = MIN(desk->lead.placed, MOST_PLACED)}};
    memcpy(death.lead.choices, desk->lead.choices, sizeof death.lead.choices);
    take_report(search, &death, sizeof death);
}

static bool start_worker(search_t *search, uint32_t job, uint64_t killed_at, GError **error) {
    search->job = job;
    search->board->desks[job] = (desk_t){.turn = killed_at, .killed_at = killed_at};
    g_byte_array_set_size(search->workers[job].unread, 0);
    return worker_start(&search->workers[job], work, search, error);
}

/* Being killed is the firmware's doing only if it happens twice in one errand. */
static void replace_worker(search_t *search, uint32_t job, bool was_killed, GError **error) {
    const desk_t *desk = &search->board->desks[job];
    bool tries_again = was_killed && desk->turn != desk->killed_at;
    if (!tries_again && desk->turn < search->turns) {
        blame_errand(search, desk);
    }
    search->board->stops = search->board->stops != 0 ||
                           !start_worker(search, job, tries_again ? desk->turn : IDLE, error);
}

/* Whether any is still at work. */
static bool attend_workers(search_t *search, GError **error) {
    bool is_busy = false;
    for (uint32_t job = 0; job < search->jobs; job++) {
        worker_t *worker = &search->workers[job];
        worker_state_t state = worker->pid > 0 ? worker_read(worker) : WORKER_DONE;
        take_reports(search, worker->unread);
        if (state == WORKER_CRASHED || state == WORKER_KILLED) {
            replace_worker(search, job, state == WORKER_KILLED, error);
        }
        is_busy |= worker->pid > 0;
    }
    return is_busy;
}

static bool needs_more(const search_t *search) {
    bool needs = false;
    for (uint32_t i = 0; i < search->hunt->quarries->len; i++) {
        *has_enough(search, i) = ledger_has_enough(search->ledger, search->hunt, i);
        needs |= !*has_enough(search, i);
    }
    return needs && search->ledger->done < search->turns;
}

bool hunt_search(const hunt_t *hunt, ledger_t *ledger, uint32_t jobs,
                 bool (*goes_on)(void *context), void *context, GError **error) {
    size_t shared = sizeof(board_of_work_t) + jobs * sizeof(desk_t) + hunt->quarries->len;
    g_autoptr(GHashTable) early = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    search_t search = {hunt,
                       ledger,
                       (errand_count(hunt) + ledger->shards - 1 - ledger->shard) / ledger->shards,
                       jobs,
                       0,
                       workers_share(shared),
                       g_new0(worker_t, jobs),
                       early};
    board_of_work_t *board = search.board;
    board->next = ledger->done;
    board->stops = !needs_more(&search);
    for (uint32_t job = 0; job < jobs; job++) {
        search.workers[job].unread = g_byte_array_new();
        board->stops = board->stops != 0 || !start_worker(&search, job, IDLE, error);
    }
    while (attend_workers(&search, error)) {
        board->stops = board->stops != 0 || !needs_more(&search) || !goes_on(context);
        g_usleep(board->stops != 0 ? NAP_US / 10 : NAP_US);
    }
    ledger->is_complete = !needs_more(&search);
    for (uint32_t job = 0; job < jobs; job++) {
        g_byte_array_unref(search.workers[job].unread);
    }
    g_free(search.workers);
    workers_unshare(board, shared);
    return *error == NULL;
}
