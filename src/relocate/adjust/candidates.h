/* Finds the relocations whose code may get another form. It is done once, so that each pass of the placement
 * loop has only those to look at. */
#pragma once

#include "relocate/evaluate.h"

typedef VECTOR(struct shrunk_section) shrunk_vector;

/* Returns a list for each task of parallel_for_code. Without `slots`, nothing has an address yet, and only
 * padding is found. It also sorts the relocations of all placed code by offset. */
shrunk_vector *find_candidates(const struct layout *layout, const struct relocation_rules *rules,
                               const struct slots *slots, struct program *program);

/* As term_value, with a shortcut for the usual call. */
static inline uint64_t destination_of(const struct slots *slots, enum term term, uint32_t id, int64_t addend)
{
    uint64_t address = slots->layout->symbol_addresses[id];
    bool is_usual = term == TERM_PLT && !(slots->layout->program->symbols[id].flags & UNUSUAL_SYMBOL);
    return is_usual && address != NO_FIXED_ADDRESS ? address + addend : term_value(slots, term, id, addend);
}

/* Whether the form's field can hold the value that leads to `destination`, which is TERM + addend. */
static inline bool form_reaches(const struct short_form *form, uint64_t destination, uint64_t place,
                                const struct slots *slots)
{
    /* Code that asks for the global pointer's own value may be about to set the register. */
    if (form->howto->origin == FROM_GLOBAL_POINTER
        && (!slots->global_pointer.given || destination == slots->global_pointer.value))
        return false;
    return value_fits(form->howto, measure_from(form->howto->origin, destination, place, slots),
                      slots->layout->program->target->format->word_size);
}
