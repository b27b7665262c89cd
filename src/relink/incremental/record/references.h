/* An object's references, packed. There are millions in a large link, but most differ only in their name and
 * offset. So each is two words, and takes the rest from a pattern that it shares with others:
 *
 *     pattern 0   .text, R_X86_64_PLT32, addend -4, offsets from 0x300000
 *     field       memcpy, pattern 0, offset 0x1d2
 *     field       strlen, pattern 0, offset 0x1f0
 *
 * They come in runs, each with its own patterns, and in no particular order. */
#pragma once

#include "relink/incremental/store/records.h"

#include <stdatomic.h>

enum {
    FIELD_OFFSET_BITS = 20,
    PATTERN_BITS = 12,
    RECENT_PATTERN_BITS = 6,
};

struct packed_field {
    uint32_t name; /* A handle. Until it is stored, the symbol's index in the object. */
    uint32_t offset : FIELD_OFFSET_BITS;
    uint32_t pattern : PATTERN_BITS;
};

/* The fields follow the patterns. */
struct reference_run {
    uint32_t pattern_count;
    uint32_t field_count;
    struct reference_record patterns[];
};

static inline const struct packed_field *fields_of_run(const struct reference_run *run)
{
    return (const struct packed_field *)(run->patterns + run->pattern_count);
}

static inline size_t size_of_run(const struct reference_run *run)
{
    return sizeof *run + run->pattern_count * sizeof *run->patterns
           + run->field_count * sizeof(struct packed_field);
}

static inline struct reference_record unpack_field(const struct reference_run *run, struct packed_field field)
{
    struct reference_record reference = run->patterns[field.pattern];
    reference.offset += field.offset;
    return reference;
}

/* The runs of one object that are not stored yet. Any thread may add to it. */
typedef _Atomic(struct listed_run *) run_list;

/* One thread's unfinished run. It starts zeroed. */
struct reference_packer {
    run_list *list;
    VECTOR(struct reference_record) patterns;
    VECTOR(struct packed_field) fields;
    uint16_t recent[1 << RECENT_PATTERN_BITS]; /* By hash: the index that a pattern may have. */
};

void pack_reference(struct reference_packer *packer, run_list *list, uint32_t symbol_index,
                    struct reference_record reference);
void finish_run(struct reference_packer *packer);

/* Makes `bytes` the stored form of the runs. `names` has the handles, by symbol id. */
void join_runs(char_vector *bytes, const run_list *list, const struct object *object, const handle *names);
