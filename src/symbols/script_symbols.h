/* The symbols that scripts and --defsym assign and use. Layout gives them their values. */
#pragma once

#include "symbols/add_symbols.h"

/* Asks archives for the names that the scripts use, and marks the names that they will define. Call it before
 * any input is linked. */
void announce_script_symbols(struct resolver *resolver);

/* Asks archives for the names used by the PROVIDEs that turn out to be needed, and returns whether any is
 * new. Call it once all inputs are linked. */
bool seek_uses_of_provides(struct resolver *resolver);

/* Defines the assigned names in the internal object. Call it once the objects' symbols are bound. */
void define_script_symbols(struct program *program);

/* Undoes the assignments in output sections whose ONLY_IF_RO or ONLY_IF_RW is false. `left_out` has an entry
 * for each top-level statement. */
void withdraw_script_symbols(struct program *program, const bool *left_out);

/* Whether the assignment takes effect. A PROVIDE does only if its name is needed and otherwise undefined. */
bool assignment_is_active(const struct program *program, const struct assignment *assignment);

/* Whether the name would be defined without the scripts' assignments. */
bool is_defined_by_input(const struct program *program, const char *name);

/* Whether the lowest bit of the symbol's value tells an instruction set, and is no part of its address. */
static inline bool has_mode_bit(const struct program *program, const struct symbol *symbol)
{
    return program->target->interwork && symbol->type == STT_FUNC;
}
