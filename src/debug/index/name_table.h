/* The second half of .gdb_index: a hash table of names, and a constant pool that holds their CU vectors (the
 * lists of units that define them) and their texts. */
#pragma once

#include "debug/index/gather.h"

enum {
    INDEX_WORD_SIZE = 4,
    INDEX_SLOT_SIZE = 2 * INDEX_WORD_SIZE,
    INDEX_UNIT_BITS = 24,
};

/* The index is little-endian on all targets. Returns the end of what it wrote. */
static inline uint8_t *put_index_number(uint8_t *to, unsigned size, uint64_t value)
{
    store(to, size, false, value);
    return to + size;
}

struct name_table {
    const struct generator *slots;
    const struct generator *lists;
    const struct generator *texts;
};

/* The units must have been numbered. */
struct name_table plan_name_table(const struct index_contents *contents, size_t object_count);
