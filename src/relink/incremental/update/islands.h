/* Patches and thunks for the code that an update links. The islands of earlier links stay where they are. */
#pragma once

#include "relink/incremental/update/round.h"

/* Once the relinked sections have addresses: gives their patches islands in the slack. */
void place_new_islands(struct round *round);

/* Likewise for their thunks, once symbols have addresses. Only a target that interworks gets any. Elsewhere a
 * thunk may need a landing pad in code that the update does not read. */
void place_new_thunks(struct round *round);
