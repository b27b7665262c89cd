/* The symbols that scripts and --defsym assign and use. Layout gives them their values. */
#pragma once

#include "symbols/add_symbols.h"

/* Before any input is linked: seeks what the scripts use, and marks what they will define. */
void announce_script_symbols(struct resolver *resolver);

/* Once all inputs are linked: seeks what the PROVIDEs that turn out to be needed use. False if that is
 * nothing new. */
bool seek_uses_of_provides(struct resolver *resolver);

/* Once objects' symbols are bound: gives the assigned names to the internal object. */
void define_script_symbols(struct program *program);

/* Takes back the assignments in sections whose ONLY_IF_ does not hold. `left_out` is by top-level statement.
 */
void withdraw_script_symbols(struct program *program, const bool *left_out);

/* Whether the assignment takes effect, which a PROVIDE may not. */
bool assignment_is_active(const struct program *program, const struct assignment *assignment);

/* Whether the name would be defined without the scripts' assignments. */
bool is_defined_by_input(const struct program *program, const char *name);
