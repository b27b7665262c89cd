/* Splices the relinked objects' entries into the sorted table of .eh_frame_hdr. */
#pragma once

#include "relink/incremental/update/round.h"

/* Tells the ordinary phases how many of the old entries stay. */
void inherit_unwind_index(struct round *round);

/* Writes the section, which is at this offset of the file. */
void patch_unwind_index(struct round *round, uint64_t offset);
