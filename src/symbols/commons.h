/* Common symbols, which merge with one another and may give way to a library's variable. */
#pragma once

#include "symbols/add_symbols.h"

/* The new definition, the present one, or both are common symbols. */
COLD void resolve_with_common(struct resolver *resolver, uint32_t id, struct mention mention, uint32_t rank,
                              uint32_t index);

/* Whether a library's symbol with this role replaces the common symbol. */
bool yields_common_to(const struct program *program, const struct symbol *symbol, enum library_role role);

/* The common symbol will preempt the library's variable of that name, so it must be at least as large. */
void make_room_for_library(struct program *program, uint32_t id, const struct library *library,
                           uint32_t index);
