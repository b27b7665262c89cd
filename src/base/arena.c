/* Threads take chunks from shared regions of huge pages, and allocate from them without locks.
 *
 * If several threads fault on one fresh huge page, the kernel clears a page for each and keeps one. So pages
 * are faulted in before they are needed, each by one thread. */
#include "base/arena.h"

#include "base/clock.h"
#include "base/diagnostics.h"
#include "base/host.h"
#include "base/numbers.h"
#include "base/resources.h"
#include "base/sanitizers.h"
#include "base/scheduler.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    REGION_SIZE = 64 * MIB,
    REGIONS_IN_LIMIT = 64,
    CHUNK_SIZE = 128 * KIB,
    GRANULE = 16,
    THREADS_PER_SPARE_PAGE = 8,
    SLOW_FAULT = MILLISECOND,
    PAGES_BEFORE_RETRY = 32,
    RED_ZONE = ADDRESS_SANITIZER ? CACHE_LINE : 0,
};

struct free_space {
    char *next;
    size_t size;
};

struct region {
    char *start;
    size_t size;
    atomic_size_t used; /* This may go past the size, once the region is full. */
    atomic_size_t faulted;
};

static struct region *_Atomic current_region;
static _Thread_local struct free_space chunk;
/* Nobody waits for the tasks that fault pages in, because waiting would run other tasks in the middle of the
 * caller's. */
static struct task_group never_awaited;

static _Noreturn void fail_to_allocate(void)
{
    fatal("not enough memory");
}

void *allocate_sparse(size_t size)
{
    void *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        fail_to_allocate();
    return start;
}

static struct free_space map_region(size_t size)
{
    size = align_up(size, HUGE_PAGE);
    char *mapping = allocate_sparse(size + HUGE_PAGE);
    char *start = mapping + -(uintptr_t)mapping % HUGE_PAGE;
    if (is_memory_limited()) {
        munmap(mapping, start - mapping);
        munmap(start + size, mapping + HUGE_PAGE - start);
    }
    if (wants_huge_pages())
        madvise(start, size, MADV_HUGEPAGE);
    ASAN_POISON_MEMORY_REGION(start, size);
    return (struct free_space){ start, size };
}

static char *take(struct free_space *space, size_t size)
{
    char *start = space->next;
    space->next += size;
    space->size -= size;
    return start;
}

/* Faults in the huge page that starts at `page`. On a kernel too old for this, the first use does it instead.
 *
 * A huge page is slow to get if the kernel has to compact memory for it, or get it back from a virtual
 * machine's host. After one slow fault we ask for small pages for a while, as those are likelier to be
 * free. Using them throughout would make a link of clang 16% slower where huge pages come quickly. */
static void fault_in(void *page, size_t unused)
{
    (void)unused;
    static atomic_int pages_to_split;
    if (!wants_huge_pages()) {
        madvise(page, HUGE_PAGE, MADV_POPULATE_WRITE);
        return;
    }
    if (pages_to_split > 0) {
        pages_to_split--;
        madvise(page, HUGE_PAGE, MADV_NOHUGEPAGE);
        madvise(page, HUGE_PAGE, MADV_POPULATE_WRITE);
        return;
    }
    int64_t start = read_clock(CLOCK_THREAD_CPUTIME_ID);
    madvise(page, 1, MADV_POPULATE_WRITE);
    if (read_clock(CLOCK_THREAD_CPUTIME_ID) - start > SLOW_FAULT)
        pages_to_split = PAGES_BEFORE_RETRY;
}

/* The next page of the region to fault in, or NULL if enough are ready. */
static char *take_spare_page(struct region *region, size_t used)
{
    size_t wanted = divide_rounding_up(scheduler_thread_count() - 1, THREADS_PER_SPARE_PAGE) * HUGE_PAGE;
    size_t faulted = region->faulted;
    size_t page = MAX(faulted, used - used % HUGE_PAGE);
    bool is_taken = page < MIN(used + wanted, region->size)
                    && atomic_compare_exchange_strong(&region->faulted, &faulted, page + HUGE_PAGE);
    return is_taken ? region->start + page : NULL;
}

static void replace_region(const struct region *full, size_t size)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (current_region == full) {
        struct region *fresh = calloc(1, sizeof *fresh);
        if (!fresh)
            fail_to_allocate();
        struct free_space space = map_region(size);
        fresh->start = space.next;
        fresh->size = space.size;
        current_region = fresh;
    }
    pthread_mutex_unlock(&lock);
}

static char *take_from_region(size_t size)
{
    size = align_up(size, CACHE_LINE);
    size_t region_size = share_of_memory(REGION_SIZE, REGIONS_IN_LIMIT, 2 * (size_t)HUGE_PAGE);
    if (size >= region_size / 2)
        return map_region(size).next;
    for (;;) {
        struct region *region = current_region;
        size_t offset = region ? atomic_fetch_add(&region->used, size) : 0;
        if (!region || !range_fits(offset, size, region->size)) {
            replace_region(region, region_size);
            continue;
        }
        char *spare = take_spare_page(region, offset + size);
        if (spare && threads_are_idle())
            spawn(&never_awaited, fault_in, spare, 0);
        else if (spare)
            fault_in(spare, 0);
        return region->start + offset;
    }
}

void leave_inherited_pages(void)
{
    if (current_region)
        current_region->used = align_up(current_region->used, HUGE_PAGE);
    chunk.size = 0;
}

void *allocate(size_t size)
{
    if (size > PTRDIFF_MAX / 2)
        fail_to_allocate();
    size_t padded = align_up(MAX(size, 1) + RED_ZONE, GRANULE);
    char *start;
    if (padded > CHUNK_SIZE / 8) {
        start = take_from_region(padded);
    } else {
        if (chunk.size < padded)
            chunk = (struct free_space){ take_from_region(CHUNK_SIZE), CHUNK_SIZE };
        start = take(&chunk, padded);
    }
    ASAN_UNPOISON_MEMORY_REGION(start, size);
    return start;
}

void *allocate_array(size_t count, size_t item_size)
{
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size))
        fail_to_allocate();
    return allocate(size);
}

struct fresh_pages {
    char *first;
    size_t count;
    atomic_size_t next;
};

static void fault_in_table(void *context, size_t unused)
{
    (void)unused;
    struct fresh_pages *pages = context;
    if (pages->next + 1 < pages->count && threads_are_idle())
        spawn(&never_awaited, fault_in_table, pages, 0);
    for (size_t page; (page = pages->next++) < pages->count;)
        fault_in(pages->first + page * HUGE_PAGE, 0);
}

void *allocate_table(size_t count, size_t item_size)
{
    char *table = allocate_array(count, item_size);
    size_t size = count * item_size;
    if (size < HUGE_PAGE)
        return table;
    size_t head = -(uintptr_t)table % HUGE_PAGE;
    struct fresh_pages *pages = NEW(struct fresh_pages);
    *pages = (struct fresh_pages){ table + head, divide_rounding_up(size - head, HUGE_PAGE), 0 };
    fault_in_table(pages, 0);
    return table;
}

void *copy_of(const void *bytes, size_t size)
{
    void *copy = allocate(size);
    return size ? memcpy(copy, bytes, size) : copy;
}

void *scratch_reserve(struct scratch *scratch, size_t size)
{
    if (scratch->capacity < size || !scratch->bytes) {
        scratch->capacity = MAX(size, 2 * scratch->capacity);
        scratch->bytes = allocate(scratch->capacity);
    }
    ASAN_POISON_MEMORY_REGION(scratch->bytes, scratch->capacity);
    ASAN_UNPOISON_MEMORY_REGION(scratch->bytes, size);
    return scratch->bytes;
}
