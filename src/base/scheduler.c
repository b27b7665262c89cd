/* Tasks are coarse, so one locked queue is enough. A parallel loop is one task per thread, all
 * drawing indices from a shared counter. */
#include "base/scheduler.h"

#include "base/arena.h"
#include "base/host.h"
#include "base/numbers.h"
#include "base/resources.h"
#include "base/trace.h"

#include <pthread.h>
#include <sched.h>
#include <sys/prctl.h>

enum {
    DRAWS_PER_THREAD = 256,
    /* The gap between two loops is usually shorter than a sleep and a wake-up, so an idle thread polls
     * first. */
    POLLS_BEFORE_SLEEP = 4000,
};

struct task {
    struct task *next;
    struct task_group *group;
    const char *name; /* NULL if the function traces itself. */
    task_function *function;
    void *context;
    size_t index;
    uint64_t path; /* The length of the chain of tasks that led to this one; see trace_path. */
};

static struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct task *_Atomic first;
    struct task *last;
    struct task *spare;
    atomic_uint queued;
    atomic_uint idle;
    atomic_uint sleeping;
    atomic_uint thread_count;
    atomic_uint last_number;
} pool = { .lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP,
           .changed = PTHREAD_COND_INITIALIZER,
           .thread_count = 1 };

static _Thread_local unsigned own_number;
static _Thread_local unsigned task_depth;

unsigned thread_number(void)
{
    return own_number;
}

bool inside_task(void)
{
    return task_depth > 0;
}

unsigned scheduler_thread_count(void)
{
    return pool.thread_count;
}

bool threads_are_idle(void)
{
    return pool.idle > pool.queued;
}

void spawn_named(struct task_group *group, const char *name, task_function *function, void *context,
                 size_t index)
{
    group->unfinished++;
    uint64_t path = trace_path();
    pthread_mutex_lock(&pool.lock);
    struct task *task = pool.spare;
    if (task) {
        pool.spare = task->next;
    } else {
        pthread_mutex_unlock(&pool.lock); /* Allocating may spawn a task, which takes this lock. */
        task = NEW(struct task);
        pthread_mutex_lock(&pool.lock);
    }
    *task = (struct task){ NULL, group, name, function, context, index, path };
    if (pool.first)
        pool.last->next = task;
    else
        pool.first = task;
    pool.last = task;
    pool.queued++;
    bool must_wake = pool.sleeping > 0;
    pthread_mutex_unlock(&pool.lock);
    if (must_wake)
        pthread_cond_signal(&pool.changed);
}

static bool dequeue(struct task *task)
{
    if (!pool.first)
        return false;
    pthread_mutex_lock(&pool.lock);
    struct task *first = pool.first;
    if (first) {
        *task = *first;
        pool.first = first->next;
        pool.queued--;
        first->next = pool.spare;
        pool.spare = first;
    }
    pthread_mutex_unlock(&pool.lock);
    return first != NULL;
}

static void wake_all(void)
{
    pthread_mutex_lock(&pool.lock);
    pthread_cond_broadcast(&pool.changed);
    pthread_mutex_unlock(&pool.lock);
}

static void run_traced(const char *name, task_function *function, void *context, size_t index)
{
    uint64_t start = name ? trace_clock() : 0;
    function(context, index);
    trace_span(name, start);
}

static void end_path_in(struct task_group *group)
{
    uint64_t path = trace_path();
    for (uint64_t longest = group->longest_path; longest < path;)
        atomic_compare_exchange_weak(&group->longest_path, &longest, path);
}

static void run_task(const struct task *task)
{
    task_depth++;
    trace_resume_path(task->path);
    run_traced(task->name, task->function, task->context, task->index);
    end_path_in(task->group);
    task_depth--;
    if (--task->group->unfinished == 0 && pool.sleeping > 0)
        wake_all();
}

static bool must_idle(const struct task_group *group)
{
    return !pool.first && group->unfinished > 0;
}

static void idle(const struct task_group *group)
{
    pool.idle++;
    for (int i = 0; i < POLLS_BEFORE_SLEEP && must_idle(group); i++)
        sched_yield();
    if (must_idle(group)) {
        pthread_mutex_lock(&pool.lock);
        pool.sleeping++;
        while (must_idle(group))
            pthread_cond_wait(&pool.changed, &pool.lock);
        pool.sleeping--;
        pthread_mutex_unlock(&pool.lock);
    }
    pool.idle--;
}

void wait_for(struct task_group *group)
{
    end_path_in(group);
    while (group->unfinished > 0) {
        struct task task;
        if (dequeue(&task))
            run_task(&task);
        else
            idle(group);
    }
    trace_resume_path(group->longest_path);
}

static void *work(void *unused)
{
    struct task_group endless = { .unfinished = 1 };
    trace_resume_path(0);
    own_number = ++pool.last_number;
    wait_for(&endless);
    return unused;
}

/* Linux may queue a new thread behind its creator until the next tick, which is half the time of a small
 * link. We skip this under seccomp: a filter may kill a process that sets its affinity, and we cannot ask it
 * first. */
static void send_to_another_processor(pthread_t thread)
{
    cpu_set_t allowed;
    if (prctl(PR_GET_SECCOMP, 0, 0, 0, 0) > 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    cpu_set_t others = allowed;
    CPU_CLR(sched_getcpu(), &others);
    if (pthread_setaffinity_np(thread, sizeof others, &others) == 0)
        pthread_setaffinity_np(thread, sizeof allowed, &allowed);
}

bool start_thread(pthread_t *thread, void *(*function)(void *context), void *context)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_size());
    bool has_started = pthread_create(thread, &attributes, function, context) == 0;
    pthread_attr_destroy(&attributes);
    if (has_started)
        send_to_another_processor(*thread);
    return has_started;
}

void scheduler_start(unsigned thread_count)
{
    pthread_t thread;
    while (pool.thread_count < MIN(thread_count, affordable_threads()) && start_thread(&thread, work, NULL)) {
        pool.thread_count++;
        pthread_detach(thread);
    }
}

struct loop {
    atomic_size_t next;
    size_t count;
    const char *name;
    task_function *function;
    void *context;
    struct task_group group;
};

static void run_loop(void *context, size_t unused)
{
    (void)unused;
    struct loop *loop = context;
    /* In a long loop, an item may cost less than updating the shared counter, so we take several at once. */
    size_t batch = 1 + loop->count / (DRAWS_PER_THREAD * (size_t)scheduler_thread_count());
    uint64_t path = trace_path();
    for (size_t first; (first = atomic_fetch_add(&loop->next, batch)) < loop->count;) {
        trace_resume_path(path);
        for (size_t index = first; index < MIN(first + batch, loop->count); index++)
            run_traced(loop->name, loop->function, loop->context, index);
        end_path_in(&loop->group);
    }
}

void parallel_for_named(size_t count, const char *name, task_function *function, void *context)
{
    struct loop loop = { 0, count, name, function, context, { .unfinished = 1 } };
    size_t participants = MIN(count, scheduler_thread_count());
    for (size_t i = 1; i < participants; i++)
        spawn_named(&loop.group, NULL, run_loop, &loop, 0);
    run_task(
        &(struct task){ .group = &loop.group, .function = run_loop, .context = &loop, .path = trace_path() });
    wait_for(&loop.group);
}

struct ranges {
    size_t count;
    size_t grain;
    range_function *function;
    void *context;
};

static void run_range(void *context, size_t index)
{
    const struct ranges *ranges = context;
    size_t begin = index * ranges->grain;
    ranges->function(ranges->context, begin, MIN(begin + ranges->grain, ranges->count));
}

void parallel_for_ranges_named(size_t count, size_t grain, const char *name, range_function *function,
                               void *context)
{
    /* Tasks often call this for a loop that is long in only a few of them, so a short one must be cheap. */
    if (inside_task() && count <= grain) {
        if (count)
            function(context, 0, count);
        return;
    }
    struct ranges ranges = { count, grain, function, context };
    parallel_for_named(divide_rounding_up(count, grain), name, run_range, &ranges);
}
