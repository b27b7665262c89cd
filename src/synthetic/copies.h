/* Copy relocations. allocate_slots calls both functions. */
#pragma once

#include "synthetic/slots.h"

/* Requests a copy relocation for every alias of a variable that needs one. */
void request_aliases_of_copies(const struct layout *layout, const struct requests *requests);
void allocate_copies(struct slots *slots, struct program *program);
