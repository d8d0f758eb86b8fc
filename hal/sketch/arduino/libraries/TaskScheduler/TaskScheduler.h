/* Tasks that take turns within loop(). All is in this header, which a sketch's #defines reach. */
#ifndef SKETCH_TASK_SCHEDULER_H
#define SKETCH_TASK_SCHEDULER_H

#include "sketch_task_timing.h"

#include <Arduino.h>

#ifdef _TASK_OO_CALLBACKS
#error "hexbench lacks TaskScheduler's _TASK_OO_CALLBACKS"
#endif

#ifdef _TASK_MICRO_RES
#define TASK_MILLISECOND 1000UL
#define SKETCH_TASK_CLOCK micros
#else
#define TASK_MILLISECOND 1UL
#define SKETCH_TASK_CLOCK millis
#endif
#define TASK_SECOND (1000 * TASK_MILLISECOND)
#define TASK_MINUTE (60 * TASK_SECOND)
#define TASK_HOUR (60 * TASK_MINUTE)
#define TASK_IMMEDIATE 0
#define TASK_FOREVER (-1)
#define TASK_ONCE 1

#ifdef ARDUINO_ARCH_AVR
typedef void (*TaskCallback)();
typedef bool (*TaskOnEnable)();
#else
typedef std::function<void()> TaskCallback;
typedef std::function<bool()> TaskOnEnable;
#endif
typedef TaskCallback TaskOnDisable;

class Task;

class Scheduler {
  public:
    void init() {
        first = upcoming = nullptr;
    }
    void addTask(Task &task);
    void deleteTask(Task &task);
    /* One pass. True if no task ran. */
    bool execute();
    void enableAll();
    void disableAll();
    void startNow();
    void pause() {
        isPaused = true;
    }
    void resume() {
        isPaused = false;
    }
    Task &currentTask() {
        return *current;
    }
    Task *getCurrentTask() {
        return current;
    }
    /* -1 if it will not run. */
    static long timeUntilNextIteration(const Task &task);

  private:
    friend class Task;

    Task *first = nullptr, *current = nullptr;
    Task *upcoming = nullptr; /* in this pass; a callback may delete any task */
    bool isPaused = false;
};

// NOLINTBEGIN(performance-unnecessary-value-param): on an Uno they are pointers
class Task {
  public:
    Task(uint32_t interval = 0, int32_t iterations = 0, TaskCallback callback = nullptr,
         Scheduler *scheduler = nullptr, bool isEnabled = false, TaskOnEnable onEnable = nullptr,
         TaskOnDisable onDisable = nullptr) {
        set(interval, iterations, callback, onEnable, onDisable);
        if (scheduler != nullptr) {
            scheduler->addTask(*this);
        }
        if (isEnabled) {
            enable();
        }
    }
    ~Task() {
        if (scheduler != nullptr) {
            disable();
            scheduler->deleteTask(*this);
        }
    }

    void set(uint32_t interval, int32_t iterations, TaskCallback newCallback,
             TaskOnEnable newOnEnable = nullptr, TaskOnDisable newOnDisable = nullptr) {
        setInterval(interval);
        setIterations(iterations);
        callback = newCallback;
        onEnable = newOnEnable;
        onDisable = newOnDisable;
    }
    void setInterval(uint32_t interval) {
        timing.interval = interval;
        delay();
    }
    void setIterations(int32_t iterations) {
        timing.left = timing.planned = iterations;
    }
    void setCallback(TaskCallback newCallback) {
        callback = newCallback;
    }
    void setOnEnable(TaskOnEnable newOnEnable) {
        onEnable = newOnEnable;
    }
    void setOnDisable(TaskOnDisable newOnDisable) {
        onDisable = newOnDisable;
    }

    bool enable() {
        if (scheduler == nullptr) {
            SKETCH_NOTE("enable() does nothing to a Task that is in no Scheduler");
            return false;
        }
        timing.runs = 0;
        Task *outer = scheduler->current;
        scheduler->current = this;
        if (!isEnabling) {
            isEnabling = true;
            isOn = !onEnable || onEnable();
            isEnabling = false;
        }
        scheduler->current = outer;
        forceNextIteration();
        return isOn;
    }
    /* This and disable() return whether it was enabled. */
    bool enableIfNot() {
        bool wasOn = isOn;
        if (!wasOn) {
            enable();
        }
        return wasOn;
    }
    bool enableDelayed(uint32_t wait = 0) {
        enable();
        delay(wait);
        return isOn;
    }
    bool restart() {
        timing.left = timing.planned;
        return enable();
    }
    bool restartDelayed(uint32_t wait = 0) {
        timing.left = timing.planned;
        return enableDelayed(wait);
    }
    bool disable() {
        bool wasOn = isOn;
        isOn = false;
        if (wasOn && onDisable && scheduler != nullptr) {
            Scheduler *own = scheduler;
            Task *outer = own->current;
            own->current = this;
            onDisable();
            own->current = outer;
        }
        return wasOn;
    }
    void abort() {
        isOn = false;
    }
    void delay(uint32_t wait = 0) {
        sketch_timing_postpone(&timing, SKETCH_TASK_CLOCK(), wait);
    }
    void forceNextIteration() {
        sketch_timing_hasten(&timing, SKETCH_TASK_CLOCK());
    }

    bool isEnabled() const {
        return isOn;
    }
    unsigned long getInterval() const {
        return timing.interval;
    }
    long getIterations() const {
        return timing.left;
    }
    unsigned long getRunCounter() const {
        return timing.runs;
    }
    long getStartDelay() const {
        return (long)timing.lateness;
    }
    long getOverrun() const {
        return (long)(timing.interval - timing.lateness);
    }
    bool isFirstIteration() const {
        return timing.runs <= 1;
    }
    bool isLastIteration() const {
        return timing.left == 0;
    }

  private:
    friend class Scheduler;

    sketch_timing_t timing = {};
    TaskCallback callback;
    TaskOnEnable onEnable;
    TaskOnDisable onDisable;
    Scheduler *scheduler = nullptr;
    Task *next = nullptr;
    bool isOn = false, isEnabling = false;
};
// NOLINTEND(performance-unnecessary-value-param)

inline void Scheduler::addTask(Task &task) {
    if (task.scheduler != nullptr) {
        return;
    }
    Task **end = &first;
    while (*end != nullptr) {
        end = &(*end)->next;
    }
    *end = &task;
    task.next = nullptr;
    task.scheduler = this;
}

inline void Scheduler::deleteTask(Task &task) {
    for (Task **place = &first; *place != nullptr; place = &(*place)->next) {
        if (*place == &task) {
            *place = task.next;
            upcoming = upcoming == &task ? task.next : upcoming;
            task.scheduler = nullptr;
            return;
        }
    }
}

inline bool Scheduler::execute() {
    bool isIdle = true;
    Task *outer = current;
    Task *outerUpcoming = upcoming;
    for (Task *task = isPaused ? nullptr : first; task != nullptr; task = upcoming) {
        current = task;
        upcoming = task->next;
        if (task->isOn && task->timing.left == 0) {
            task->disable();
        } else if (task->isOn && sketch_timing_take(&task->timing, SKETCH_TASK_CLOCK()) &&
                   task->callback) {
            isIdle = false;
            task->callback();
        }
    }
    current = outer;
    upcoming = outerUpcoming;
    sketch_offer_yield();
    return isIdle;
}

inline void Scheduler::enableAll() {
    for (Task *task = first; task != nullptr; task = task->next) {
        task->enable();
    }
}

inline void Scheduler::disableAll() {
    for (Task *task = first; task != nullptr; task = task->next) {
        task->disable();
    }
}

inline void Scheduler::startNow() {
    for (Task *task = first; task != nullptr; task = task->next) {
        task->forceNextIteration();
    }
}

inline long Scheduler::timeUntilNextIteration(const Task &task) {
    return task.isOn ? (long)sketch_timing_until_due(&task.timing, SKETCH_TASK_CLOCK()) : -1;
}

#endif
