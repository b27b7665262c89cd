/* Decides which global symbols are exported, and which of those another module can preempt. */
#pragma once

#include "symbols/program.h"

/* Reads version scripts and dynamic lists. */
struct export_rules *read_export_rules(struct inputs *inputs);

/* Sets the flags and the version that follow from the symbol's definition. Threads may call this at the same
 * time for different symbols. */
void decide_exposure(struct program *program, uint32_t id);

/* Whether an undefined symbol of default visibility is reported at all, as an error or as a warning. */
bool reports_undefined_symbols(const struct options *options);

/* Whether the options make a program export this definition, even if no shared library mentions the name. */
bool is_exported_on_request(const struct program *program, uint32_t id);

/* Withdraws the export of a definition. */
void localize_symbol(struct symbol *symbol);

/* Whether the output is a -Bsymbolic library, and no list exempts any symbol from that. */
bool binds_everything_directly(const struct program *program);
