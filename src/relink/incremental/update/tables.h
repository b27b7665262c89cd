/* The ordinary phases make the GOT, the PLT, the loader's tables and .eh_frame_hdr anew. These steps hand
 * them what the unchanged objects have in those tables. */
#pragma once

#include "relink/incremental/update/round.h"

/* Requests the old GOT and PLT slots and copy relocations first, in their old order, so that they stay put.
 */
void inherit_slots(struct round *round);

/* Takes the unchanged objects' dynamic relocations and unwind index entries from the old output. */
void inherit_table_entries(struct round *round);

/* Once addresses are known: gives up if a slot has moved after all. */
void check_slots_stay(struct round *round);
