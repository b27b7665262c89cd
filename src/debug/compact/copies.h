/* Tells the indexes, which are made from the inputs' DIEs, what compaction has made of those. Each function
 * accepts NULL for a link without compaction.
 *
 * An input section's address in the layout is that of what has taken its place. So the units of an object
 * that is kept whole are found as in any link. */
#pragma once

#include "layout/layout.h"

struct compaction;

/* A unit in the output. */
struct unit_copy {
    uint32_t section; /* The id of the input section that its offset counts from. */
    uint64_t offset;
    uint64_t size; /* Zero if there is no such unit. */
};

struct entry_place {
    struct unit_copy unit;
    uint32_t offset; /* In that unit. */
};

enum {
    /* A DIE may have a copy in its own unit, and a shared one. */
    MAX_COPIES = 2,
    /* A unit may turn into two shared units and itself. */
    MAX_UNIT_COPIES = 3,
};

bool is_compacted(const struct compaction *compaction, size_t rank);

/* The functions below are for an object that is compacted. Their offsets are those in its own .debug_info. */

/* Lists the units that take this one's place, in order, and returns their number. The unit itself comes last,
 * unless there are none. */
size_t find_unit_copies(const struct compaction *compaction, size_t rank, uint32_t offset,
                        struct unit_copy copies[MAX_UNIT_COPIES]);

/* Whether a debugger that reads the DIE's unit, with what that imports, meets the DIE or an equal one. */
bool is_entry_visible(const struct compaction *compaction, size_t rank, uint32_t offset);

/* Lists the copies that were made from this very DIE, and returns their number. Those that have lost their
 * addresses or members are left out. Only a link with --debug-names can tell. */
size_t find_entry_copies(const struct compaction *compaction, size_t rank, uint32_t offset,
                         struct entry_place copies[MAX_COPIES]);

/* Where a string that some DIE uses has moved within .debug_str. */
uint64_t compacted_string_offset(const struct compaction *compaction, uint64_t plain);
