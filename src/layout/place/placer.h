/* The state of address assignment. A walk carries out the plan from start to end with a location counter. If
 * it needs a value from later in the plan, it uses that of the previous walk. So walks are repeated until one
 * changes nothing. */
#pragma once

#include "layout/layout.h"
#include "script/evaluate.h"

/* The start of the data segment is moved once its size is known, so that RELRO ends on a page boundary, or to
 * save a page. */
struct data_segment {
    struct optional_number chosen_start;
    uint64_t start;
    uint64_t end;
    uint64_t max_page_size;
    uint64_t common_page_size;
    uint64_t relro_end;      /* Zero if there is no RELRO. */
    uint64_t relro_overhang; /* How far RELRO reaches into the section after it. */
    bool in_relro;
    bool has_ended;
};

struct anchor_state {
    bool is_known;
    bool is_absolute;     /* Expressions see it as absolute. The symbol table may still give it a section. */
    unsigned assigned_in; /* The number of the last walk that assigned it. */
};

struct placer {
    bool evaluates_regions;
    struct layout *layout;
    struct program
        *program; /* The same as the layout's, but writable, for the values of the linker's symbols. */
    struct evaluation evaluation; /* It holds the location counter. */
    struct anchor_state *anchors;
    struct data_segment data;
    size_t segment_room; /* The number of program headers that SIZEOF_HEADERS allows for. */
    id_vector moved_runs;
    struct scratch load_order;
    bool wants_executable_stack;
    bool asks_for_headers; /* The script has used SIZEOF_HEADERS. */

    /* The state of one walk. */
    unsigned walk_number;
    const struct step *step;
    struct region anywhere; /* For the sections outside all regions. */
    uint64_t thread_dot;    /* The end of the TLS block so far, or zero. */
    bool in_code;
    bool strings_are_placed;
    const struct output_section *previous; /* The latest section that takes memory. */
    bool dot_has_moved;       /* An assignment has moved the location counter since `previous`. */
    uint64_t dot_alignment;   /* N, if the last such assignment was ". = ALIGN(N)". */
    uint64_t size_so_far;     /* The size of the section that is being placed. */
    struct fill_pattern fill; /* Its size is zero if there is none. */

    /* The values that the previous walk noted, in order, and the first step whose value differs in this
     * walk. */
    VECTOR(uint64_t) results;
    size_t result_count;
    bool has_changed;
    const struct step *changed_step;
};

/* The value of SIZEOF_HEADERS. */
static inline uint64_t room_for_headers(const struct placer *placer)
{
    const struct elf_format *format = placer->layout->program->target->format;
    return placer->layout->raw_image ? 0 : format->header.size + placer->segment_room * format->segment.size;
}
