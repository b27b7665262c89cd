/* Works out the changes to the table of names in .gdb_index. debug/index/name_table.c explains its terms. */
#pragma once

#include "base/sort.h"
#include "debug/index/format.h"
#include "debug/index/gather.h"

struct old_names {
    const uint8_t *slots;
    size_t slot_count;
    const uint8_t *pool;
    uint64_t pool_size;
    const uint32_t *new_numbers; /* By a unit's old number; NONE if it has gone. */
};

struct new_names {
    uint8_t *slots;
    size_t slot_count;
    VECTOR(struct keyed) changed_words; /* The keys are offsets in the old pool. */
    byte_vector appended;               /* To the old pool. */
};

/* The units of `added` must have their numbers. */
const struct new_names *revise_names(const struct old_names *old, const struct index_contents *added,
                                     size_t object_count);
