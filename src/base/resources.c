#include "base/resources.h"

#include "base/numbers.h"
#include "base/scheduler.h"

#include <malloc.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    USUAL_STACK = 8 * MIB,
    SMALLEST_STACK = 2 * MIB,
    STACK_ALIGNMENT = 64 * KIB,
    /* With this much for each thread, stacks and buffers take at most a tenth of the limit. */
    MEMORY_PER_THREAD = 96 * MIB,
};

static rlim_t limit_on(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

static rlim_t memory_limit(void)
{
    static _Atomic rlim_t known;
    if (!known) {
        rlim_t address_space = limit_on(RLIMIT_AS);
        rlim_t data = limit_on(RLIMIT_DATA);
        known = MIN(address_space, data);
    }
    return known;
}

bool is_memory_limited(void)
{
    return memory_limit() != RLIM_INFINITY;
}

size_t share_of_memory(size_t usual, unsigned divisor, size_t least)
{
    return MAX(least, MIN(usual, memory_limit() / divisor));
}

bool wants_huge_pages(void)
{
    return getpagesize() == 4 * KIB;
}

size_t stack_size(void)
{
    return align_up(share_of_memory(USUAL_STACK, 64, SMALLEST_STACK), STACK_ALIGNMENT);
}

unsigned affordable_threads(void)
{
    return share_of_memory(MAX_THREADS, MEMORY_PER_THREAD, 1);
}

mode_t current_umask(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return mask;
}

static void *run_job(void *job)
{
    (*(void (**)(void))job)();
    return NULL;
}

/* The main stack is mapped as it grows, so under a memory limit its growth could fail with SIGSEGV. A new
 * thread gets all of its stack at once. */
void run_within_limits(void (*job)(void))
{
#ifdef M_ARENA_MAX
    /* glibc's malloc would reserve 64 MiB of address space for each thread. */
    if (is_memory_limited())
        mallopt(M_ARENA_MAX, 1);
#endif
    pthread_t thread;
    if ((is_memory_limited() || limit_on(RLIMIT_STACK) < USUAL_STACK) && start_thread(&thread, run_job, &job))
        pthread_join(thread, NULL);
    job();
}
