/* --start-pending and --ready-list: a link that starts before its inputs exist. It waits for all of them
 * and only then runs the ordinary phases, which find part of their work done. */
#pragma once

#include "relink/concurrent/head_start.h"

/* Returns false, after reporting an error, if the ready list ends before all inputs have arrived. */
bool wait_for_pending_inputs(const struct options *options);

/* Hands over the work that was done during the wait, once only. Its members are NULL if there was none. */
struct head_start take_head_start(void);
