/* The thread pool. Until it is started, the same calls run everything on the calling thread. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MAX_THREADS = 256
};

/* Grows the pool to `wanted` threads, counting the caller. One that cannot start still counts. */
void scheduler_start(unsigned wanted);

/* It can rise whenever inputs are read, so an array by thread that outlives its phase takes MAX_THREADS. */
unsigned scheduler_thread_count(void);

/* Starts a thread outside the pool, which must not spawn tasks. */
bool start_thread(pthread_t *thread, void *(*function)(void *context), void *context);

/* Below MAX_THREADS, and unique to the calling thread. */
unsigned thread_number(void);
bool inside_task(void);

typedef void task_function(void *context, size_t index);

/* Tasks that are awaited together. Starts zeroed. */
struct task_group {
    atomic_size_t unfinished;
    atomic_size_t queued;
    bool is_nested;                     /* It is a loop within a task. */
    atomic_uint_least64_t longest_path; /* See trace_path. */
};

/* A task may spawn more tasks, into any group. */
void spawn_named(struct task_group *group, const char *name, task_function *function, void *context,
                 size_t index);

/* Runs queued tasks, of any group, until this group is done. */
void wait_for(struct task_group *group);

/* Whether a thread is short of work, so that splitting the current task would help. */
bool threads_are_idle(void);

/* Calls `function` for each index below `count`, handing them out in rising order. Inside a task, the thread
 * runs no other task meanwhile. */
void parallel_for_named(size_t count, const char *name, task_function *function, void *context);

/* Like parallel_for, for items too small to hand out singly: each range but the last has `grain` items.
 * Inside a task, a loop with only one range costs no more than a function call. */
typedef void range_function(void *context, size_t begin, size_t end);
void parallel_for_ranges_named(size_t count, size_t grain, const char *name, range_function *function,
                               void *context);

/* In a trace, a task has the name of its function. */
#define spawn(group, function, ...) spawn_named(group, #function, function, __VA_ARGS__)
#define parallel_for(count, function, ...) parallel_for_named(count, #function, function, __VA_ARGS__)
#define parallel_for_ranges(count, grain, function, ...) \
    parallel_for_ranges_named(count, grain, #function, function, __VA_ARGS__)
