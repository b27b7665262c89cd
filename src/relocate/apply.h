/* Produces the final bytes of one input section. */
#pragma once

#include "relocate/kept.h"

struct relocator_scratch {
    struct scratch relocations;
    char separation[CACHE_LINE];
};

struct relocator {
    const struct relocation_rules *rules;
    const struct slots *slots;
    const struct unwind *unwind;
    const struct kept_relocations *kept;
    struct relocator_scratch *scratches; /* By thread. */
};

/* `to` already holds a copy of the section, or of its unwind records. */
void relocate_section(const struct relocator *relocator, uint32_t section, uint8_t *to);
