/* The ordinary phases make the GOT, the PLT, the loader's tables and .eh_frame_hdr anew. These steps hand
 * them what the unchanged objects have in those tables. */
#pragma once

#include "relink/incremental/update/round.h"

enum {
    NEEDS_OF_PLT_ENTRY = NEED_PLT | NEED_CANONICAL_PLT | NEED_VARIANT_CALL
};

/* Takes away a name's PLT entry, and asks for another round. The objects that use the name must be relinked.
 */
void drop_plt_entry(struct update *update, handle name);

/* Requests the old GOT and PLT slots and copy relocations first, in their old order, so that they stay put.
 */
void inherit_slots(struct round *round);

/* Takes the unchanged objects' dynamic relocations and unwind index entries from the old output. */
void inherit_table_entries(struct round *round);

/* Once addresses are known: relinks the users of each PLT entry that has moved, and gives up if any other
 * slot has. */
void check_slots_stay(struct round *round);
