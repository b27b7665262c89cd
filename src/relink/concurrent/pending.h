/* --start-pending and --ready-list: a link that starts before its inputs exist. It waits for all of them
 * and only then runs the ordinary phases, which find part of their work done. */
#pragma once

#include "relink/concurrent/head_start.h"

/* False, with the error reported, if the list ends first. */
bool wait_for_pending_inputs(const struct options *options);

/* Call it before leaving a process behind. If that held a FIFO open, the next link's writers would not wait
 * for their reader, and their names would be lost. */
void close_ready_list(void);

/* What was done during the wait; its members are NULL if nothing was. For one link only. */
struct head_start take_head_start(void);
