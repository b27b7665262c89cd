/* Patches for errata in the code that an update links. The islands of earlier links stay where they are. */
#pragma once

#include "relink/incremental/update/round.h"

/* Once the relinked sections have addresses: gives their patches islands in the slack. */
void place_new_islands(struct round *round);
