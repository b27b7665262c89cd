#pragma once

#include "synthetic/slots.h"

/* Parts of allocate_slots. */
void request_aliases_of_copies(const struct layout *layout, const struct requests *requests);
void allocate_copies(struct slots *slots);
