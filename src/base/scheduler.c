/* Each thread has a queue for the tasks that it spawns, and takes from the others' when its own is empty.
 * So busy threads share no lock. A thread that finds no task watches the queues for a moment, and then
 * sleeps.
 *
 * In a parallel loop, all threads draw indices from one counter. Each thread that joins invites two more, so
 * that 32 threads are at work after five steps, and a short loop is over before most have been woken.
 *
 * A task may run a loop of its own, say to sort. While it waits for that, its thread takes no other work,
 * which would overwrite what the task keeps under thread_number(). It only clears away the loop's unanswered
 * invitations. Those go to the front of a queue, where they are quick to find. */
#include "base/scheduler.h"

#include "base/arena.h"
#include "base/clock.h"
#include "base/host.h"
#include "base/numbers.h"
#include "base/resources.h"
#include "base/trace.h"

#include <pthread.h>
#include <sched.h>
#include <stdalign.h>
#include <sys/prctl.h>
#include <unistd.h>

enum {
    DRAWS_PER_THREAD = 256,
    INVITATIONS_PER_THREAD = 2,
    /* The gap between two loops is usually shorter than a sleep and a wake-up. */
    WATCH_BEFORE_SLEEP = 100 * MICROSECOND,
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

struct queue {
    alignas(CACHE_LINE) pthread_mutex_t lock;
    struct task *_Atomic first;
    struct task *last;
    struct task *spare;
};

struct sleepers {
    pthread_cond_t wake_up;
    atomic_uint count;
};

static struct queue queues[MAX_THREADS] = { { .lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP } };
static atomic_uint thread_count = 1;
static atomic_uint started_count = 1;
static atomic_uint idle_count;

static pthread_mutex_t sleep_lock = PTHREAD_MUTEX_INITIALIZER;
static struct sleepers workers = { PTHREAD_COND_INITIALIZER, 0 };
static struct sleepers waiters = { PTHREAD_COND_INITIALIZER, 0 }; /* These also wake when a group is done. */
static struct task_group endless = { .unfinished = 1 };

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
    return thread_count;
}

bool threads_are_idle(void)
{
    return idle_count > 0 && !queues[own_number].first;
}

static void wake(struct sleepers *sleepers, int (*signal)(pthread_cond_t *condition))
{
    /* Whoever is about to sleep holds the lock until it does. */
    pthread_mutex_lock(&sleep_lock);
    pthread_mutex_unlock(&sleep_lock);
    signal(&sleepers->wake_up);
}

static void enqueue(struct queue *queue, struct task *task)
{
    task->group->queued++;
    if (!queue->first) {
        queue->first = queue->last = task;
    } else if (task->group->is_nested) {
        task->next = queue->first;
        queue->first = task;
    } else {
        queue->last->next = task;
        queue->last = task;
    }
}

void spawn_named(struct task_group *group, const char *name, task_function *function, void *context,
                 size_t index)
{
    struct queue *queue = &queues[own_number];
    bool is_nested = group->is_nested;
    group->unfinished++;
    uint64_t path = trace_path();
    pthread_mutex_lock(&queue->lock);
    struct task *task = queue->spare;
    if (task) {
        queue->spare = task->next;
    } else {
        pthread_mutex_unlock(&queue->lock); /* Allocating may spawn a task, which takes this lock. */
        task = NEW(struct task);
        pthread_mutex_lock(&queue->lock);
    }
    *task = (struct task){ NULL, group, name, function, context, index, path };
    enqueue(queue, task);
    pthread_mutex_unlock(&queue->lock);
    bool wakes_worker = workers.count > 0;
    if (wakes_worker)
        wake(&workers, pthread_cond_signal);
    if (waiters.count > 0 && (is_nested || !wakes_worker))
        wake(&waiters, pthread_cond_broadcast);
}

/* The thread's own queue if that has a task, or else the next one that does, or NULL. */
static struct queue *find_filled_queue(void)
{
    unsigned count = thread_count;
    for (unsigned step = 0; step < count; step++) {
        struct queue *queue = &queues[(own_number + step) % count];
        if (queue->first)
            return queue;
    }
    return NULL;
}

/* Takes the queue's first task, or with `nested`, its first one of that group. */
static bool take_task(struct queue *queue, const struct task_group *nested, struct task *task)
{
    pthread_mutex_lock(&queue->lock);
    struct task *previous = NULL;
    struct task *found = queue->first;
    while (found && nested && found->group != nested) {
        previous = found;
        found = found->group->is_nested ? found->next : NULL;
    }
    if (found) {
        *task = *found;
        task->group->queued--;
        if (previous)
            previous->next = found->next;
        else
            queue->first = found->next;
        if (queue->last == found)
            queue->last = previous;
        found->next = queue->spare;
        queue->spare = found;
    }
    pthread_mutex_unlock(&queue->lock);
    return found != NULL;
}

/* Takes a task that the thread may run while it waits for the group. */
static bool dequeue(const struct task_group *group, struct task *task)
{
    if (!group->is_nested) {
        struct queue *queue = find_filled_queue();
        return queue && take_task(queue, NULL, task);
    }
    unsigned count = thread_count;
    for (unsigned step = 0; step < count && group->queued > 0; step++) {
        struct queue *queue = &queues[(own_number + step) % count];
        if (queue->first && take_task(queue, group, task))
            return true;
    }
    return false;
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
    if (--task->group->unfinished == 0 && waiters.count > 0)
        wake(&waiters, pthread_cond_broadcast);
}

static bool must_idle(const struct task_group *group)
{
    return group->unfinished > 0 && (group->is_nested ? group->queued == 0 : !find_filled_queue());
}

static void idle(const struct task_group *group)
{
    unsigned is_available = !group->is_nested;
    idle_count += is_available;
    sched_yield(); /* Under make -j, the thread that we wait for may need this processor. */
    int64_t deadline = read_clock(CLOCK_MONOTONIC) + WATCH_BEFORE_SLEEP;
    while (must_idle(group) && read_clock(CLOCK_MONOTONIC) < deadline)
        continue;
    if (must_idle(group)) {
        struct sleepers *sleepers = group == &endless ? &workers : &waiters;
        pthread_mutex_lock(&sleep_lock);
        sleepers->count++;
        while (must_idle(group))
            pthread_cond_wait(&sleepers->wake_up, &sleep_lock);
        sleepers->count--;
        pthread_mutex_unlock(&sleep_lock);
    }
    idle_count -= is_available;
}

void wait_for(struct task_group *group)
{
    end_path_in(group);
    while (group->unfinished > 0) {
        struct task task;
        if (dequeue(group, &task))
            run_task(&task);
        else
            idle(group);
    }
    trace_resume_path(group->longest_path);
}

/* Linux may queue a new thread behind its creator until the next tick, which is half the time of a small
 * link. We skip this under seccomp: a filter may kill a process that sets its affinity, and we cannot ask it
 * first. */
static void send_to_another_processor(pthread_t thread)
{
    cpu_set_t allowed;
    if (prctl(PR_GET_SECCOMP, 0, 0, 0, 0) > 0 || sched_getaffinity(getpid(), sizeof allowed, &allowed) != 0)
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

static void *work(void *queue);

/* A thread that cannot be started is not missed, because only its owner fills a queue. */
static void start_next_worker(void)
{
    unsigned number = started_count;
    do {
        if (number >= thread_count)
            return;
    } while (!atomic_compare_exchange_weak(&started_count, &number, number + 1));
    pthread_t thread;
    if (start_thread(&thread, work, &queues[number]))
        pthread_detach(thread);
}

static void *work(void *queue)
{
    own_number = (struct queue *)queue - queues;
    for (int i = 0; i < INVITATIONS_PER_THREAD; i++)
        start_next_worker();
    trace_resume_path(0);
    wait_for(&endless);
    return NULL;
}

/* The workers start one another, so that the caller has to start only the first. */
void scheduler_start(unsigned wanted)
{
    unsigned count = MAX(MIN(wanted, affordable_threads()), thread_count);
    for (unsigned number = thread_count; number < count; number++)
        queues[number] = (struct queue){ .lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP };
    thread_count = count;
    start_next_worker();
}

struct loop {
    atomic_size_t next;
    size_t count;
    size_t participants; /* At most. */
    const char *name;
    task_function *function;
    void *context;
    struct task_group group;
};

static void run_loop(void *context, size_t participant)
{
    struct loop *loop = context;
    size_t first_guest = participant * INVITATIONS_PER_THREAD + 1;
    size_t end_of_guests = MIN(first_guest + INVITATIONS_PER_THREAD, loop->participants);
    for (size_t guest = first_guest; guest < end_of_guests && loop->next < loop->count; guest++)
        spawn_named(&loop->group, NULL, run_loop, loop, guest);
    /* In a long loop, an item may cost less than updating the shared counter, so we take several at once. */
    size_t batch = 1 + loop->count / (DRAWS_PER_THREAD * (size_t)scheduler_thread_count());
    uint64_t path = trace_path();
    for (size_t first; (first = atomic_fetch_add(&loop->next, batch)) < loop->count;) {
        trace_resume_path(path);
        uint64_t start = trace_clock();
        for (size_t index = first; index < MIN(first + batch, loop->count); index++)
            loop->function(loop->context, index);
        trace_span(loop->name, start);
        end_path_in(&loop->group);
    }
}

void parallel_for_named(size_t count, const char *name, task_function *function, void *context)
{
    struct loop loop = { 0, count, MIN(count, thread_count), name, function, context, { .unfinished = 1 } };
    loop.group.is_nested = inside_task();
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
