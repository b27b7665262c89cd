/* Giving out addresses. A walk carries out the plan from start to end with a location counter. What it needs
 * from further on, it takes from the walk before; so walks are repeated until one changes nothing. */
#pragma once

#include "layout/layout.h"
#include "script/evaluate.h"

/* The data's start is moved once its extent is known: so that RELRO ends on a page, or to save a page. */
struct data_segment {
    struct optional_number chosen_start;
    uint64_t start;
    uint64_t end;
    uint64_t max_page_size;
    uint64_t common_page_size;
    uint64_t relro_end;      /* Zero if there is no RELRO. */
    uint64_t relro_overhang; /* How far it reaches into what follows it. */
    bool in_relro;
    bool has_ended;
};

struct anchor_state {
    bool is_known;
    bool is_absolute;     /* To expressions. It may still be listed with a section. */
    unsigned assigned_in; /* The number of the latest walk that did. */
};

struct placer {
    struct layout *layout;
    struct evaluation evaluation; /* It holds the location counter. */
    struct anchor_state *anchors;
    struct data_segment data;
    size_t segment_room; /* For how many program headers SIZEOF_HEADERS allows. */
    id_vector moved_runs;
    struct scratch load_order;
    bool wants_executable_stack;
    bool asks_for_headers; /* The script has used SIZEOF_HEADERS. */

    /* The state of one walk. */
    unsigned walk_number;
    const struct step *step;
    struct region anywhere; /* For the sections outside all regions. */
    uint64_t thread_dot;    /* The end of the thread-local block so far, or zero. */
    bool in_code;
    bool strings_are_placed;
    const struct output_section *previous; /* The latest section that takes memory. */
    bool dot_has_moved;                    /* By an assignment, since then. */
    uint64_t dot_alignment;                /* N, if the latest of those was ". = ALIGN(N)". */
    uint64_t size_so_far;                  /* Of the section that is being placed. */
    struct fill_pattern fill;              /* Its size is zero if there is none. */

    /* Each result of the walk before, in order, and the first that has come out differently. */
    VECTOR(uint64_t) results;
    size_t result_count;
    bool has_changed;
    const struct step *changed_step;
};

/* SIZEOF_HEADERS */
static inline uint64_t room_for_headers(const struct placer *placer)
{
    const struct elf_format *format = placer->layout->program->target->format;
    return placer->layout->raw_image ? 0 : format->header.size + placer->segment_room * format->segment.size;
}
