/* --branch-to-branch and --optimize-bb-jumps: changes to finished code that spare the processor a jump. */
#pragma once

#include "base/sort.h"
#include "relocate/cursor.h"
#include "synthetic/slots.h"

/* The unconditional jumps of the output. Each key is a jump's address, and its value is the destination. */
struct jumps {
    const struct keyed *items;
    size_t count;
};

/* Returns NULL if neither option applies. */
const struct jumps *list_jumps(const struct relocation_rules *rules, const struct slots *slots);

/* Call it once these relocations have been applied to `bytes`, which stands for the section's offset zero. */
void take_shortcuts(const struct jumps *jumps, const struct slots *slots, struct relocation_cursor cursor,
                    uint8_t *bytes);
