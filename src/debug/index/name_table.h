/* The second half of .gdb_index: a hash table of names, and a constant pool that holds their CU vectors (the
 * lists of units that define them) and their texts. */
#pragma once

#include "debug/index/format.h"
#include "debug/index/gather.h"

struct name_table {
    const struct generator *slots;
    const struct generator *lists;
    const struct generator *texts;
};

/* The units must have been numbered. */
struct name_table plan_name_table(const struct index_contents *contents, size_t object_count);
