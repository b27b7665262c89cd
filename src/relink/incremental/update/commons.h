/* An update has no rules of its own for common symbols. Their size, their alignment and their owner depend on
 * all the definitions of the name, and the stand-in shows only the result. So when that result is in doubt,
 * all the definers are relinked, and the resolver decides as in a full link.
 *
 * If a shared library has the name too, its place among the objects matters. A round puts all libraries last,
 * so any doubt then means a full link. */
#pragma once

#include "relink/incremental/update/round.h"

/* Once symbols are bound. */
void check_commons(struct round *round);
