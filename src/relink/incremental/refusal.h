/* An update is tried in a process of its own, which touches no file until it is sure to succeed. So it can
 * give up at any point, and not even a crash keeps the full link from following. */
#pragma once

#include "base/numbers.h"

#include <stdbool.h>

struct attempt {
    bool succeeded;
    const char *account; /* What it did, or why it gave up. */
};

/* Runs `attempt` there, with its messages held back. It has succeeded if it returns. */
struct attempt try_in_own_process(void (*attempt)(const void *context), const void *context);

_Noreturn void give_up(const char *format, ...) PRINTF_LIKE(1) COLD;

/* For the attempt, once it has succeeded: to let its messages through, and to say what it did. */
void release_messages(void);
void leave_summary(const char *format, ...) PRINTF_LIKE(1);
