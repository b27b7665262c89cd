/* The symbol resolutions that plugins ask for. */
#pragma once

#include "plugin/session.h"

/* The file whose IR holds the symbol's definition, or NULL. */
struct plugin_file *ir_definer_of(const struct symbol *symbol);

/* Works out which symbols are used outside the IR. Call it once files have their batches. */
void prepare_resolutions(struct program *program);

/* `version` is that of the get_symbols call, from 1 to 3. */
enum ld_plugin_status tell_resolutions(const struct plugin_file *file, int count,
                                       struct ld_plugin_symbol *symbols, int version);
