/* What a link map says about each object. It is recorded only if a map is wanted. */
#pragma once

#include "relink/incremental/record/recording.h"

enum map_entry_kind {
    MAP_SECTION,
    MAP_SYMBOL,
    MAP_ASSIGNED_SYMBOL,
    MAP_COMMON,
    MAP_DISCARDED,
};

struct map_entry {
    uint64_t offset; /* In its place, which may slide; without a place, in its output section. */
    uint64_t size;
    uint32_t name;   /* An offset in the object's `map_names`. */
    uint32_t place;  /* An index into the object's places, or NONE. */
    uint32_t output; /* Zero if it is in no section. */
    uint32_t kind;
};

typedef VECTOR(struct map_entry) map_entry_vector;

/* Once the objects' places are recorded. */
void record_map_entries(const struct recording *recording);
