/* Makes the qualified names of the gdb index, such as "std::vector<long>::size". Most of a unit's types and
 * scopes were in earlier units too, so each thread remembers their names, under the hashes of their parts. */
#pragma once

#include "debug/dwarf/scopes.h"
#include "debug/index/texts.h"

struct qualified_name {
    struct index_text text; /* As gdb spells it. */
    /* As the compiler spells it. That is `text`, or else NULL until original_text makes it. */
    const struct index_text *original;
    const char *original_tail;
    uint32_t first_rank; /* For the user: the first object for which it was listed, plus one. */
    bool may_defeat_gdb;
};

struct known_name {
    uint64_t key : 63;
    uint64_t is_settled : 1;     /* For the user: it is listed under as many units as gdb needs. */
    struct qualified_name *name; /* NULL until make_name is called. */
};

/* Each thread has one. It starts zeroed. */
struct qualifier {
    bool respells;                            /* The unit's names are C++. */
    VECTOR(struct qualified_name *) by_scope; /* In the current unit; NULL until it is needed. */
    struct known_name *known;
    size_t known_count;
    unsigned known_bits;
    struct scratch spelling;
};

/* Call it before each batch of names. The walk, if there is one, must have found all its scopes. */
void start_qualifying(struct qualifier *qualifier, const struct walk *walk, size_t name_count);

/* `hash` is that of the qualified name. The same name is remembered apart for each value of `flags`. */
static inline uint64_t key_of_name(const struct qualifier *qualifier, uint64_t hash, unsigned flags)
{
    return mix_hashes(hash, flags << 1 | qualifier->respells) >> 1 | 1;
}

static inline size_t first_slot_of_key(const struct qualifier *qualifier, uint64_t key)
{
    return key >> (63 - qualifier->known_bits);
}

static inline void prefetch_known_name(const struct qualifier *qualifier, uint64_t key)
{
    __builtin_prefetch(&qualifier->known[first_slot_of_key(qualifier, key)]);
}

/* Adds the key if it is new. The result is valid until the next batch starts. */
struct known_name *find_known_name(struct qualifier *qualifier, uint64_t key);

/* The result lasts as long as `tail` does. With TOP_SCOPE, there need be no walk. */
struct qualified_name *make_name(struct qualifier *qualifier, struct walk *walk, uint32_t scope,
                                 const char *tail);

const struct index_text *original_text(struct qualified_name *name);

/* A name is listed as gdb spells it, and also as the compiler did if gdb may fail to respell it. */
static inline bool needs_both_spellings(const struct qualified_name *name)
{
    return name->may_defeat_gdb && name->original != &name->text;
}
