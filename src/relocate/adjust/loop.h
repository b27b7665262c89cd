/* The placement loop, which a target can join to insert stubs or to shorten code. */
#pragma once

#include "relocate/actions.h"
#include "synthetic/dynamic_relocations.h"

struct placement {
    struct program *program; /* The loop resizes its sections, and sets the values of the linker's symbols. */
    struct layout *layout;
    struct slots *slots;
    struct dynamic_relocations *dynamic_relocations;
    const struct relocation_rules *rules;
};

/* Afterwards sections, stubs, symbols and slots have their final addresses, unless an error is reported. */
void place_until_settled(const struct placement *placement);
