/* Keeps the linker within the limits that ulimit sets, and suits it to the host's page size. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/* Whether ulimit -v or -d is set. Both count all mapped memory, whether or not it is used. */
bool is_memory_limited(void);

/* Returns `usual`, or the memory limit divided by `divisor` if that is less, but never less than `least`. */
size_t share_of_memory(size_t usual, unsigned divisor, size_t least);

/* Whether the host's huge pages have the size HUGE_PAGE, as they do if its pages have 4 KiB. With pages of 16
 * or 64 KiB they have 32 or 512 MiB, and asking for them would make the kernel clear or read far too much. */
bool wants_huge_pages(void);

/* The stack size of each thread. It is enough for the deepest nesting that an input may have. */
size_t stack_size(void);

/* How many threads the limit on memory leaves room for. */
unsigned affordable_threads(void);

/* It is briefly zero, so no other thread may be creating a file. */
mode_t current_umask(void);

/* Runs `job`, which must not return, on a stack of its own if the process's stack might be too small. */
void run_within_limits(void (*job)(void));
