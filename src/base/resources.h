/* Keeps the linker within the limits that ulimit sets. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Whether ulimit -v or -d is set. Both count all mapped memory, whether or not it is used. */
bool is_memory_limited(void);

/* Returns `usual`, or the memory limit divided by `divisor` if that is less, but never less than `least`. */
size_t share_of_memory(size_t usual, unsigned divisor, size_t least);

/* The stack size of each thread. It is enough for the deepest nesting that an input may have. */
size_t stack_size(void);

/* How many threads the limit on memory leaves room for. */
unsigned affordable_threads(void);

/* Runs `job`, which must not return, on a stack of its own if the process's stack might be too small. */
void run_within_limits(void (*job)(void));
