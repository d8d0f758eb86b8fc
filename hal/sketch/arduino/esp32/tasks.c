/* Each core has the ready task of the highest priority. The two share one clock here, so the seed
 * decides, again and again, which of them goes on. */
#include "tasks.h"

#include <Arduino.h>

#define WIFI_PRIORITY 23U
#define WIFI_STACK_BYTES 8192U
#define LOOP_STACK_BYTES 8192U
#define LATCHED (HAL_WAKE_PIN | HAL_WAKE_TCP)

static task_t loop_task = {
    .name = "loopTask", .stack_bytes = LOOP_STACK_BYTES, .priority = 1, .core = 1, .last_core = 1};
static task_t *current = &loop_task;
static task_t *wifi_task;
static bool has_tasks;
static uint32_t turns;

task_t *tasks_first(void) {
    return &loop_task;
}

task_t *tasks_current(void) {
    return current;
}

bool tasks_exist(void) {
    return has_tasks;
}

static void start_task(void) {
    current->function(current->argument);
    SKETCH_FAIL("a task's function returned; it must end in vTaskDelete(NULL)");
}

task_t *tasks_add(TaskFunction_t function, const char *name, uint32_t stack_bytes, void *argument,
                  uint32_t priority, int core) {
    task_t *task = calloc(1, sizeof *task);
    if (task == NULL || !stack_make(&task->stack, stack_bytes, start_task)) {
        free(task);
        return NULL;
    }
    task->function = function;
    task->argument = argument;
    strlcpy(task->name, name != NULL ? name : "", sizeof task->name);
    task->stack_bytes = stack_bytes;
    task->priority = priority;
    task->core = core;
    task->turn = ++turns;
    task->next = loop_task.next;
    loop_task.next = task;
    has_tasks = true;
    return task;
}

static void serve_radio(void *unused) {
    (void)unused;
    for (;;) {
        services_run(SKETCH_IN_RADIO);
        tasks_block(LONGEST_BLOCK_MS * 1000, WAKE_SIGNAL);
    }
}

void tasks_start_wifi(void) {
    if (wifi_task == NULL && (wifi_task = tasks_add(serve_radio, "wifi", WIFI_STACK_BYTES, NULL,
                                                    WIFI_PRIORITY, 0)) == NULL) {
        SKETCH_FAIL("out of memory");
    }
}

/* ---- Choosing */

static bool is_ready(const task_t *task) {
    return !task->is_waiting && !task->is_suspended && !task->is_deleted;
}

static uint32_t priority_of(const task_t *task) {
    return task->priority > task->lent_priority ? task->priority : task->lent_priority;
}

static bool goes_before(const task_t *task, const task_t *other) {
    return other == NULL || priority_of(task) > priority_of(other) ||
           (priority_of(task) == priority_of(other) && (int32_t)(task->turn - other->turn) < 0);
}

/* Gives a free core to the best of the tasks that can take one. */
static void place_one(task_t **on_core) {
    task_t *best = NULL;
    for (task_t *task = &loop_task; task != NULL; task = task->next) {
        bool fits = task->core == tskNO_AFFINITY || on_core[task->core] == NULL;
        if (is_ready(task) && fits && task != on_core[0] && task != on_core[1] &&
            goes_before(task, best)) {
            best = task;
        }
    }
    if (best != NULL) {
        best->last_core = best->core != tskNO_AFFINITY ? best->core : on_core[0] != NULL;
        on_core[best->last_core] = best;
    }
}

static void tell_all(uint8_t event) {
    for (task_t *task = &loop_task; task != NULL; task = task->next) {
        task->news |= event;
    }
}

/* Returns the time until the next wait ends, and adds what is waited for to `wake_on`. */
static uint32_t end_waits(uint32_t now_us, uint8_t *wake_on) {
    uint32_t least_us = LONGEST_BLOCK_MS * 1000;
    if (wifi_task != NULL && services_are_due(SKETCH_IN_RADIO)) {
        wifi_task->news |= WAKE_SIGNAL;
    }
    for (task_t *task = &loop_task; task != NULL; task = task->next) {
        int32_t left_us = (int32_t)(task->due_us - now_us);
        task->is_waiting &= left_us > 0 && (task->news & task->wake_on) == 0;
        if (task->is_waiting && !task->is_deleted) {
            least_us = (uint32_t)left_us < least_us ? (uint32_t)left_us : least_us;
            *wake_on |= task->wake_on;
        }
    }
    return least_us;
}

static void free_deleted(void) {
    for (task_t **place = &loop_task.next; *place != NULL;) {
        task_t *task = *place;
        if (task->is_deleted && task != current) {
            *place = task->next;
            free(task->stack.memory);
            free(task);
        } else {
            place = &task->next;
        }
    }
}

static void switch_to(task_t *task) {
    task_t *leaver = current;
    if (stack_has_overflowed(&leaver->stack)) {
        char reason[64];
        (void)snprintf(reason, sizeof reason, "stack overflow in the task %s", leaver->name);
        sketch_fail_P(reason);
    }
    if (task != leaver) {
        uint8_t status = sketch_status;
        sketch_status = SKETCH_INTERRUPTS_ON;
        current = task;
        stack_switch(&leaver->stack, &task->stack);
        sketch_status = status;
        free_deleted();
    }
}

/* Those of one priority take turns of a tick. */
static void rotate(task_t **on_core, uint32_t now_us) {
    static uint32_t tick;
    for (int core = 0; core < 2 && tick != now_us / 1000; core++) {
        if (on_core[core] != NULL) {
            on_core[core]->turn = ++turns;
        }
    }
    tick = now_us / 1000;
}

static void look_for_events(uint32_t limit_us, uint8_t wake_on) {
    tell_all(services_sleep(
        services_are_due(SKETCH_IN_INTERRUPT) && sketch_status != 0 ? 0 : limit_us, wake_on));
    services_run(SKETCH_IN_INTERRUPT);
}

/* Returns when it is the present task's turn again; true if both cores had work. */
static bool schedule(void) {
    for (;;) {
        task_t *on_core[2] = {NULL, NULL};
        uint8_t wake_on = 0;
        uint32_t now_us = hal_micros();
        uint32_t limit_us = end_waits(now_us, &wake_on);
        place_one(on_core);
        place_one(on_core);
        watchdog_check(on_core[0]);
        rotate(on_core, now_us);
        bool are_both_busy = on_core[0] != NULL && on_core[1] != NULL;
        task_t *task = on_core[are_both_busy ? schedule_draw(2) : on_core[0] == NULL];
        if (task != NULL) {
            switch_to(task);
            return are_both_busy;
        }
        look_for_events(watchdog_limit_us(limit_us), wake_on);
    }
}

bool tasks_preempt(void) {
    uint8_t wake_on = 0;
    for (const task_t *task = &loop_task; task != NULL; task = task->next) {
        wake_on |= task->is_waiting && (task->news & task->wake_on) == 0 ? task->wake_on : 0;
    }
    look_for_events(0, wake_on);
    return schedule();
}

uint8_t tasks_block(uint32_t limit_us, uint8_t wake_on) {
    task_t *task = current;
    task->news &= LATCHED;
    task->wake_on = wake_on;
    task->due_us = hal_micros() + limit_us;
    task->is_waiting = true;
    task->turn = ++turns;
    tasks_preempt();
    uint8_t event = task->news & wake_on;
    task->news &= (uint8_t)~event;
    return event;
}

void tasks_signal(void) {
    has_tasks = true;
    tell_all(WAKE_SIGNAL);
    if (sketch_context() == SKETCH_IN_SKETCH && (sketch_status != 0 || !is_ready(current))) {
        schedule();
    }
}

bool tasks_await(bool (*is_met)(const void *), const void *subject, TickType_t ticks) {
    sketch_point();
    has_tasks = true;
    uint32_t start_ms = hal_millis();
    for (uint32_t passed_ms = 0; !is_met(subject); passed_ms = hal_millis() - start_ms) {
        if (ticks != portMAX_DELAY && passed_ms >= ticks) {
            return false;
        }
        sketch_wait(ticks == portMAX_DELAY ? SKETCH_FOREVER : ticks - passed_ms, WAKE_SIGNAL);
    }
    return true;
}
