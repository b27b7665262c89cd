/* Living within the limits that ulimit sets. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* By ulimit -v or -d. Both count what is mapped, whether or not it is used. */
bool is_memory_limited(void);

/* `usual`, or the `divisor`th part of the limit on memory if that is less, but at least
 * `least`. */
size_t share_of_memory(size_t usual, unsigned divisor, size_t least);

/* For each thread. The deepest nesting that an input may have fits in it. */
size_t stack_size(void);

/* How many threads the limit on memory leaves room for. */
unsigned affordable_threads(void);

/* Runs `job`, which must not return, on a stack of its own if the process's stack might be too small. */
void run_within_limits(void (*job)(void));
