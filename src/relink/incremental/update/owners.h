/* Decides which object defines each name and keeps each COMDAT group now. That can change only for a name
 * that a relinked object mentions differently than before. The old owner and the new one are then both
 * relinked. */
#pragma once

#include "relink/incremental/update/round.h"

/* Once the names are read. It also lists the names that the round involves. */
void find_owners(struct round *round);
