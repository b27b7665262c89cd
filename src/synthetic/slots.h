/* GOT slots, PLT entries and copy relocations, and the value of each relocation term. */
#pragma once

#include "layout/addresses.h"
#include "synthetic/requests.h"
#include "synthetic/synthetic_sections.h"

/* The slots of one symbol. A field is valid only if the symbol has the matching need. GOT positions count
 * words. */
struct symbol_slots {
    uint32_t symbol;
    unsigned allocated; /* The needs that are already in the list of slots. */
    uint32_t got;
    uint32_t tlsgd;
    uint32_t tlsdesc;
    uint32_t gottpoff;
    uint32_t negated_gottpoff;
    uint32_t plt;
    enum synthetic_section copy_section;
    uint64_t copy_offset;
    uint64_t plt_address;
    uint64_t resolver; /* For an IFUNC, the address of its resolver. */
};

struct got_word {
    uint32_t symbol;
    uint8_t term;
    uint8_t addend;
};

struct slots {
    const struct layout *layout;
    const struct requests *requests;
    VECTOR(struct symbol_slots) by_order;
    uint32_t *numbers; /* By symbol id: an index into `by_order`, for symbols with needs. */

    allocation_vector allocations; /* In the order in which they are allocated. */
    VECTOR(struct got_word) got;
    uint32_t tlsld;
    uint64_t got_address;
    struct optional_number global_pointer; /* Given if short forms may count from it. */
    uint32_t tls_get_addr;                 /* The id of __tls_get_addr. */

    struct plt plt;
    id_vector plt_symbols;
};

/* Sizes the GOT, the PLT and the copied variables, and adds their dynamic relocations to the requests.
 * `features` is the output's value of the target's feature property. */
void allocate_slots(struct slots *slots, const struct layout *layout, const struct requests *requests,
                    uint32_t features, struct program *program);

/* Call it after layout. It also changes the address of each symbol that has a canonical PLT entry or a copy
 * relocation. */
void place_slots(struct slots *slots, struct layout *layout);

static inline struct symbol_slots *slots_of(const struct slots *slots, uint32_t symbol)
{
    return &slots->by_order.items[slots->numbers[symbol]];
}

/* The target's `variant_call_flag` if the function's definition or any of its callers has it, or else zero.
 */
static inline uint8_t variant_call_flag_of(const struct slots *slots, uint32_t id)
{
    const struct program *program = slots->layout->program;
    uint8_t flag = program->target->variant_call_flag;
    if (!flag || (needs_of(slots->requests, id) & NEED_VARIANT_CALL))
        return flag;
    return symbol_record(program, &program->symbols[id])->other & flag;
}

/* The id of the section that holds the PLT entries to which calls go. */
static inline uint32_t called_plt(const struct layout *layout)
{
    return synthetic_id(synthetic_size(layout, SYNTHETIC_SECOND_PLT) ? SYNTHETIC_SECOND_PLT : SYNTHETIC_PLT);
}

/* Returns the term's value plus the addend. A symbol whose definition is not in the output counts as zero, so
 * the caller must check that first if it matters. */
uint64_t term_value(const struct slots *slots, enum term term, uint32_t symbol, int64_t addend);
