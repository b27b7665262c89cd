/* An update is tried in a process of its own, which touches no file until it is sure to succeed. So it can
 * give up at any point, and not even a crash keeps the full link from following. */
#pragma once

#include "base/numbers.h"

/* Runs `attempt` there, with its messages held back. NULL if it returned; else why it gave up. */
const char *try_in_own_process(void (*attempt)(const void *context), const void *context);

_Noreturn void give_up(const char *format, ...) PRINTF_LIKE(1) COLD;

/* For the attempt, once it has succeeded: lets its messages through. */
void release_messages(void);
