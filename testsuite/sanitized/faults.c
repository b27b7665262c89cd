/* Commits the fault that its last argument names, or reads past the end of that file, to prove that the
 * sanitized build would see it. */
#include "base/arena.h"
#include "base/mapped_file.h"
#include "base/scheduler.h"
#include "base/text.h"

#include <limits.h>
#include <sched.h>

static volatile int unguarded;

static char read_byte(const void *bytes, size_t offset)
{
    return ((const volatile char *)bytes)[offset];
}

/* Waits for the other task, so the two cannot run on one thread. A relaxed counter orders nothing. */
static void race(void *context, size_t index)
{
    atomic_int *started = context;
    atomic_fetch_add_explicit(started, 1, memory_order_relaxed);
    while (atomic_load_explicit(started, memory_order_relaxed) < 2)
        sched_yield();
    for (int i = 0; i < 1000; i++)
        unguarded = index;
}

int main(int argument_count, char **arguments)
{
    const char *fault = arguments[argument_count - 1];
    if (text_equals(fault, "arena")) {
        const char *first = allocate(16);
        *NEW(char) = 1;
        read_byte(first, 16);
    } else if (text_equals(fault, "scratch")) {
        struct scratch scratch = { 0 };
        scratch_reserve(&scratch, 64);
        read_byte(scratch_reserve(&scratch, 8), 8);
    } else if (text_equals(fault, "overflow")) {
        unguarded = INT_MAX;
        unguarded++;
    } else if (text_equals(fault, "race")) {
        scheduler_start(2);
        atomic_int started = 0;
        parallel_for(2, race, &started);
    } else {
        const struct mapped_file *file = map_file(fault);
        if (file)
            read_byte(file->bytes, file->size);
    }
    return 0;
}
