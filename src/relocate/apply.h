/* Produces the final bytes of one input section. */
#pragma once

#include "relocate/adjust/routes.h"
#include "relocate/kept.h"

struct relocator_scratch {
    struct scratch relocations;
    struct branch_memory branches;
    struct scratch contents;
    char separation[CACHE_LINE];
};

/* Sees the relocations of a section, or of a slice of one, just after they have been applied. */
struct relocation_observer {
    void (*see)(void *context, uint32_t section, const struct elf_relocation *relocations, size_t count);
    void *context;
};

struct relocator {
    const struct relocation_rules *rules;
    const struct slots *slots;
    const struct unwind *unwind;
    const struct kept_relocations *kept;
    struct relocator_scratch *scratches; /* By thread. */
    struct relocation_observer observer; /* Optional. */
    const struct jumps *jumps;           /* NULL unless shortcuts are wanted. */
};

/* A part of a section, with the relocations that lie in it. */
struct section_slice {
    uint64_t offset;
    uint64_t size;
    uint32_t first_relocation;
    uint32_t relocation_count;
};

static inline struct section_slice whole_section(const struct input_section *section)
{
    return (struct section_slice){ .size = section->size, .relocation_count = section->relocation_count };
}

/* `to` already holds a copy of the slice, or of the section's unwind records. Code that has shrunk is
 * relocated whole, before its bytes are removed. */
void relocate_section(const struct relocator *relocator, uint32_t id, struct section_slice slice,
                      uint8_t *to);
