/* Finds the unchanged objects that an edit affects by more than an address. Their code was relaxed, and their
 * dynamic relocations were chosen, for the kind of symbol that each name was then: defined or imported,
 * preemptible, thread-local, an IFUNC. If a name is now of another kind, the objects that use it are
 * relinked. */
#pragma once

#include "relink/incremental/update/round.h"

/* Once sections are assigned. It also gives up if a relinked object has a feature that updates lack. */
void find_affected_objects(struct round *round);

/* Before --gc-sections runs: unchanged code may use any global that was live, and any section that lies
 * between
 * __start_ and __stop_ symbols. */
void keep_what_was_live(struct round *round);

/* Once the uses of the relinked objects are known. A use of dead code, for example, relinks its object. */
void check_uses(struct round *round);
