/* Which globals other modules can see, and which they can replace. */
#pragma once

#include "symbols/program.h"

/* Reads version scripts and dynamic lists. */
struct export_rules *read_export_rules(struct inputs *inputs);

/* Sets the flags and version that follow from the symbol's owner. Any thread may, for its own symbols. */
void decide_exposure(const struct program *program, uint32_t id);

/* Whether an undefined symbol of default visibility is an error or a warning. */
bool reports_undefined_symbols(const struct options *options);

/* For a program's definition: whether the options would export it, even if no library had the name. */
bool is_exported_on_request(const struct program *program, uint32_t id);

/* Withdraws the export of a definition. */
void localize_symbol(struct symbol *symbol);

/* Whether the output is a -Bsymbolic library, and no list exempts any symbol from that. */
bool binds_everything_directly(const struct program *program);
