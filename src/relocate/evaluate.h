/* The one place where a row, a symbol and a place become a value: TERM + addend - ORIGIN. The terms come from
 * synthetic/slots.c, and targets/fields.h puts the value into its field. */
#pragma once

#include "relocate/cursor.h"
#include "synthetic/slots.h"
#include "targets/fields.h"

static inline uint64_t page_of(uint64_t address)
{
    return address & -(uint64_t)RELOCATION_PAGE_SIZE;
}

/* `destination` is TERM + addend. */
SPECIALIZED uint64_t measure_from(enum origin origin, uint64_t destination, uint64_t place,
                                  const struct slots *slots)
{
    switch ((enum origin)__builtin_expect(origin, FROM_PLACE)) {
    case FROM_ZERO:
        return destination;
    case FROM_PLACE:
        return destination - place;
    case FROM_ALIGNED_PLACE:
        return destination - (place & -(uint64_t)4);
    case FROM_PAGE:
        return page_of(destination) - page_of(place);
    case FROM_GOT:
        return destination - slots->plt.got_base;
    case FROM_GOT_PAGE:
        return destination - page_of(slots->plt.got_base);
    case FROM_GLOBAL_POINTER:
        return destination - slots->global_pointer.value;
    }
    __builtin_unreachable();
}

static inline uint64_t evaluate_row(const struct slots *slots, const struct howto *howto, uint32_t symbol,
                                    int64_t addend, uint64_t place)
{
    return measure_from(howto->origin, term_value(slots, howto->term, symbol, addend), place, slots);
}

/* As compute_address, for a relocation in `referrer`. Assemblers turn a label among unwind records into an
 * offset in the section, and in code that may fall short of the record that is meant. */
static inline enum reach referenced_address(const struct layout *layout, const struct input_section *referrer,
                                            const struct howto *howto, const struct symbol *symbol,
                                            int64_t addend, uint64_t *address)
{
    if (!(symbol->flags & SYMBOL_IN_FRAMES) || howto->origin != FROM_PLACE
        || !(referrer->flags & SHF_EXECINSTR))
        return compute_address(layout, symbol, addend, address);
    uint64_t bias = layout->program->target->distance_bias;
    enum reach reach = compute_address(layout, symbol, (int64_t)(addend + bias), address);
    *address -= bias;
    return reach;
}

/* A paired relocation's own addend counts towards its value, but not towards its leader's. */
static inline bool agrees_with_leader(const struct relaxed_relocation *relocation, uint64_t value)
{
    uint64_t own_addend = relocation->fixup.addend - (uint64_t)relocation->formula_record->addend;
    uint64_t rounded = value + rounding_of(relocation->formula);
    return (uint32_t)(rounded ^ (rounded - own_addend)) >> relocation->formula->shift == 0;
}

/* What a field holds when the loader is to compute it: the addend, if the relocation has no room for one. */
uint64_t value_for_loader(const struct slots *slots, const struct relocation_rules *rules,
                          const struct relaxed_relocation *relocation);

/* What the field of a relocation in a loaded section gets, given the loader's part in it. `address` is that
 * of the section's offset zero. False if the relocation points outside a merged section. */
SPECIALIZED bool evaluate_relocation(const struct slots *slots, const struct relocation_cursor *cursor,
                                     const struct relaxed_relocation *relocation, uint64_t address,
                                     uint64_t *value)
{
    const struct relocation_rules *rules = cursor->rules;
    const struct symbol *symbol = &rules->program->symbols[relocation->symbol];
    const struct howto *formula = relocation->formula;
    int64_t addend = relocation->fixup.addend;

    uint64_t destination = 0;
    bool chooses_piece = (symbol->flags & SYMBOL_IN_PIECES) && formula->term == TERM_SYMBOL
                         && slots->layout->symbol_addresses[relocation->symbol] == NO_FIXED_ADDRESS;
    if (chooses_piece
        && referenced_address(slots->layout, cursor->section, formula, symbol, addend, &destination)
               == REACHED_OUTSIDE)
        return false;

    switch (action_of(cursor, relocation)) {
    case ACTION_LOADER:
        *value = value_for_loader(slots, rules, relocation);
        return true;
    case ACTION_CONSTANT:
        destination = symbol_offset(rules->program, symbol) + addend;
        break;
    case ACTION_RELATIVE:
    case ACTION_INDIRECT:
        if (rules->target->loader_adds_to_field) {
            *value = 0;
            return true;
        }
        __attribute__((fallthrough));
    case ACTION_NONE:
    case ACTION_FIX_ADDRESS:
    case ACTION_IMPOSSIBLE:
    case ACTION_UNKNOWN:
        if (!chooses_piece)
            destination = term_value(slots, formula->term, relocation->symbol, addend);
        break;
    }
    *value = measure_from(formula->origin, destination, address + relocation->formula_offset, slots);
    /* A call to an undefined weak function is never made, so it need not reach. */
    if (UNLIKELY(symbol->strength == STRENGTH_UNDEFINED) && formula->term == TERM_PLT
        && formula->origin == FROM_PLACE && !is_in_range(formula, (int64_t)*value))
        *value = 0;
    return true;
}
