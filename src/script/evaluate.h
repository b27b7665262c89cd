/* The value of a script's expression, by GNU ld's rules ("The Section of an Expression" in its manual).
 * Output sections are opaque pointers here. Arithmetic wraps at 64 bits. */
#pragma once

#include "script/expression.h"

/* In place of a section's name, this means the next section in the output. */
#define NEXT_SECTION "NEXT_SECTION"

enum value_kind {
    VALUE_NUMBER,
    VALUE_ABSOLUTE,
    VALUE_RELATIVE,
};

struct script_value {
    enum value_kind kind;
    uint64_t value;      /* If relative, the offset in `section`. */
    const void *section; /* NULL unless relative. */
};

struct section_extent {
    uint64_t address;
    uint64_t load_address;
    uint64_t size;
    uint64_t alignment;
};

/* What an expression may ask of the linker. A `find_` function returns false or NULL for an unknown name. */
struct script_queries {
    bool (*find_symbol)(void *context, const char *name, struct script_value *absolute_or_relative);
    /* Whether an input defines the symbol, or an assignment earlier in this pass does. */
    bool (*is_defined)(void *context, const char *name);
    const void *(*find_section)(void *context, const char *name);
    struct section_extent (*extent_of)(void *context, const void *section);
    bool (*find_region)(void *context, const char *name, uint64_t *origin, uint64_t *length);
    /* The address that an option such as -Ttext-segment gave to "text-segment". */
    bool (*find_segment_start)(void *context, const char *name, uint64_t *address);
    uint64_t (*size_of_headers)(void *context);
    /* The DATA_SEGMENT_ functions. The first two return their value. The page sizes are powers of two. */
    uint64_t (*data_segment_align)(void *context, uint64_t dot, uint64_t max_page_size,
                                   uint64_t common_page_size);
    uint64_t (*data_segment_relro_end)(void *context, uint64_t offset, uint64_t address);
    void (*data_segment_end)(void *context, uint64_t address);
    /* Optional. Whether the lowest bit of the symbol's value tells an instruction set, as for a Thumb
     * function. */
    bool (*is_function_with_mode)(void *context, const char *name);
};

struct evaluation {
    const struct script_queries *queries;
    void *context;
    uint64_t max_page_size;
    uint64_t common_page_size;
    bool sane_expressions;
    bool final_pass; /* Errors are reported only in the final pass. */

    uint64_t dot;        /* An address, not an offset. */
    const void *section; /* NULL outside output sections. */

    /* The rest are results of the latest call. */
    bool failed; /* Something unknown or impossible was taken as zero. A false ASSERT does not count. */
    /* An absolute value came from the location counter, as in "end = .;" between sections. Such a symbol
     * keeps its address but belongs to a section nearby, so that it moves with a relocated program. */
    bool follows_dot;
    unsigned symbols_read; /* Not counting those in the condition of "? :". */
    uint64_t mode_bit;     /* What was taken off the latest of them. */
};

struct script_value evaluate(struct evaluation *evaluation, const struct expression *expression);

/* For addresses, alignments, data and ASSERT. A number is returned as it is, and anything else as an
 * address. */
uint64_t evaluate_to_integer(struct evaluation *evaluation, const struct expression *expression);

/* What an assignment gives a symbol: absolute or relative. Within a section, a number is an offset.
 *
 * Expressions see a Thumb function's even address. As in GNU ld, a symbol that is computed from that function
 * and no other symbol gets the bit back, so "f + 1", "f | 1" and "f" all assign the same odd value. */
struct script_value evaluate_symbol_value(struct evaluation *evaluation, const struct expression *expression);

/* Carries out ". = expression" on `evaluation->dot`. Moving backwards within a section fails, and a
 * failure leaves the counter where it was. */
void move_dot(struct evaluation *evaluation, const struct expression *expression);

struct fill_pattern {
    const uint8_t *bytes;
    size_t size; /* Never zero. */
};

struct fill_pattern evaluate_fill(struct evaluation *evaluation, const struct expression *expression);
