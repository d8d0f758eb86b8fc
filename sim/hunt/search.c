#include "search.h"

#include "platform/workers.h"

#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#define NAP_US 10000
#define IDLE UINT64_MAX

/* Shared with the workers. After it come each one's turn under way, and a flag for each quarry. */
typedef struct {
    _Atomic uint64_t next; /* counts the ledger's own errands */
    volatile int stops;
    volatile uint64_t slots[];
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

static volatile uint64_t *has_enough(const search_t *search, uint32_t quarry) {
    return &search->board->slots[search->jobs + quarry];
}

static void work(void *context, int reports) {
    const search_t *search = context;
    board_of_work_t *board = search->board;
    g_autoptr(GArray) leads = g_array_new(FALSE, FALSE, sizeof(lead_t));
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    for (uint64_t turn = 0;
         board->stops == 0 && (turn = atomic_fetch_add(&board->next, 1)) < search->turns;) {
        errand_report_t report = {.turn = board->slots[search->job] = turn};
        g_array_set_size(leads, 0);
        if (*has_enough(search, errand_quarry(search->hunt, errand_of(search, turn))) == 0) {
            report.tally = errand_do(search->hunt, errand_of(search, turn), leads, &board->stops);
        }
        report.lead_count = leads->len;
        g_byte_array_append(g_byte_array_set_size(bytes, 0), (const guint8 *)&report,
                            sizeof report);
        g_byte_array_append(bytes, (const guint8 *)leads->data, leads->len * (guint)sizeof(lead_t));
        /* One that was broken off is not reported. */
        if (board->stops != 0 || write(reports, bytes->data, bytes->len) != (ssize_t)bytes->len) {
            return;
        }
        board->slots[search->job] = IDLE;
    }
}

static void take_report(const search_t *search, const void *bytes, size_t size) {
    ledger_t *ledger = search->ledger;
    g_hash_table_add(search->early, g_memdup2(bytes, size));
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

static void blame_errand(const search_t *search, uint64_t turn) {
    uint64_t errand = errand_of(search, turn);
    const struct {
        errand_report_t report;
        lead_t lead;
    } death = {
        {turn, {1, 1, 0}, 1},
        {.errand = errand, .quarry = errand_quarry(search->hunt, errand), .weight = HANG_WEIGHT}};
    if (turn >= search->ledger->done) {
        take_report(search, &death, sizeof death);
    }
}

static bool start_worker(search_t *search, uint32_t job, GError **error) {
    search->job = job;
    search->board->slots[job] = IDLE;
    g_byte_array_set_size(search->workers[job].unread, 0);
    return worker_start(&search->workers[job], work, search, error);
}

/* Whether any is still at work. */
static bool attend_workers(search_t *search, GError **error) {
    bool is_busy = false;
    for (uint32_t job = 0; job < search->jobs; job++) {
        worker_t *worker = &search->workers[job];
        bool is_whole = true;
        is_busy |= worker->pid > 0 && worker_read(worker, &is_whole);
        take_reports(search, worker->unread);
        if (!is_whole && search->board->slots[job] != IDLE) {
            blame_errand(search, search->board->slots[job]);
        }
        if (!is_whole && search->board->stops == 0) {
            is_busy = true;
            search->board->stops = !start_worker(search, job, error);
        }
    }
    return is_busy;
}

static bool needs_more(const search_t *search) {
    bool needs = false;
    for (uint32_t i = 0; i < search->hunt->quarries->len; i++) {
        *has_enough(search, i) = ledger_has_enough(search->ledger, search->hunt, i);
        needs |= *has_enough(search, i) == 0;
    }
    return needs && search->ledger->done < search->turns;
}

bool hunt_search(const hunt_t *hunt, ledger_t *ledger, uint32_t jobs,
                 bool (*goes_on)(void *context), void *context, GError **error) {
    size_t shared = sizeof(board_of_work_t) + (jobs + hunt->quarries->len) * sizeof(uint64_t);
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
        board->stops = board->stops != 0 || !start_worker(&search, job, error);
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
