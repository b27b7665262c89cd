/* A rule's members are cut into runs, which are measured in parallel. The location counter then steps
 * over a few stretches instead of every member, so that trying a layout again costs next to nothing. */
#pragma once

#include "base/vector.h"

#include <stdbool.h>
#include <stdint.h>

struct island;
struct layout;
struct output_section;

/* Consecutive members, none more strictly aligned than the first, so that they can move as one block. */
struct stretch {
    const uint32_t *members;
    uint32_t count;
    bool is_synthetic;     /* It is one synthetic section, whose size may still change. */
    struct island *island; /* Instead of members. Its size may change too. */
    uint64_t alignment;
    uint64_t size;
    uint64_t address;
    uint64_t members_address; /* The address that `layout->section_addresses` currently assumes for it. */
};

/* A summary of some members. Synthetic sections count only if they are not empty. */
struct member_summary {
    uint64_t any_flags;
    uint64_t absent_flags; /* The flags that at least one member lacks. */
    uint64_t alignment;
    uint32_t first; /* Section ids, or zero. */
    uint32_t first_with_contents;
    bool has_bytes;
    bool has_huge_member;
};

enum {
    /* Zeros between contents have to be written to the file. More than this is taken for a damaged size. */
    LARGEST_ZEROS_IN_FILE = 512 << 20,
};

struct run {
    const struct output_section *output;
    const uint32_t *members;
    uint32_t count;
    bool has_moved;
    bool is_stale; /* It must be measured again. */
    struct member_summary summary;
    VECTOR(struct stretch) stretches;
};

void measure_runs(struct layout *layout);

/* Call it after the output's `forced_alignment` or the order of its members has changed. */
void remeasure_runs(struct layout *layout, const struct output_section *output);

/* After a section, which has this index among its output's members, has got an island. */
void note_new_island(struct layout *layout, uint32_t section, uint32_t member);

/* After code has changed its size. */
void note_resized_code(struct layout *layout);

/* Acts on those notes. Until the runs are placed again, their members have no addresses. */
void measure_stale_runs(struct layout *layout);

struct member_summary summarize_members(const struct layout *layout, const struct output_section *output);

/* Puts the run at the first aligned address from `address` on, and returns its end. Adds it to `moved` if its
 * members need new addresses. */
uint64_t place_run(struct layout *layout, uint32_t number, uint64_t address, id_vector *moved);

/* Brings the addresses of these runs' members up to date, and empties the list. */
void move_members(struct layout *layout, id_vector *moved);
