/* A section's relocations, in host form and with explicit addends whatever the file's form. */
#pragma once

#include "base/arena.h"
#include "sections/section.h"

enum {
    /* Slicing a section takes a pass over its relocations, which pays only if it spans several blocks. */
    LARGEST_UNSLICED_SECTION = 2 * MIB
};

static inline bool holds_relocations(const struct elf_section *header)
{
    return header->type == SHT_RELA || header->type == SHT_REL || header->type == SHT_COMPACT_RELOCATIONS;
}

/* Gives the section the relocations of section `index`. Returns what is wrong, or NULL. */
const char *attach_relocations(struct input_section *section, const struct elf_file *file, uint32_t index,
                               const struct target *target);

/* In an allocated section, finds the relocation at `offset` whose howto has `leads_pair`, or returns NULL.
 * Its symbol index is not checked. */
const struct elf_relocation *find_leader(const struct input_section *section, const struct target *target,
                                         uint64_t offset);

void decode_relocations(const struct input_section *section, const struct target *target, size_t first,
                        size_t count, struct elf_relocation *decoded);

/* The three steps of decode_relocations, for a caller that has other work to do between them. A branch to a
 * symbol whose index is `first_spared` or more does not get its implicit addend. That spares reading most of
 * the code. */
void decode_records(const struct input_section *section, const struct target *target, size_t first,
                    size_t count, struct elf_relocation *decoded);
void prefetch_implicit_addends(const struct input_section *section, const struct target *target,
                               const struct elf_relocation *relocations, size_t count, uint32_t first_spared);
void read_implicit_addends(const struct input_section *section, const struct target *target,
                           struct elf_relocation *relocations, size_t count, uint32_t first_spared);

/* Returns `count` relocations from `first` on, and never NULL. They are valid until `scratch` is used again.
 * Symbol indexes and offsets are not checked. */
static inline const struct elf_relocation *some_relocations_of(const struct input_section *section,
                                                               const struct target *target, size_t first,
                                                               size_t count, struct scratch *scratch)
{
    static const struct elf_relocation none;
    if (section->relocation_encoding == RELOCATIONS_IN_HOST_FORM)
        return count ? (const struct elf_relocation *)section->relocations + first : &none;
    void *decoded = scratch_reserve(scratch, count * sizeof(struct elf_relocation));
    decode_relocations(section, target, first, count, decoded);
    return decoded;
}

static inline const struct elf_relocation *
relocations_of(const struct input_section *section, const struct target *target, struct scratch *scratch)
{
    return some_relocations_of(section, target, 0, section->relocation_count, scratch);
}

SPECIALIZED void prefetch_relocation_records(const struct input_section *section)
{
    bool is_short = section->relocation_encoding == RELOCATIONS_IN_FILE_REL;
    size_t size = section->relocation_count * (is_short ? sizeof(Elf32_Rel) : sizeof(struct elf_relocation));
    prefetch_range(section->relocations, MIN(size, LOOK_AHEAD / 2));
}

/* Starts to load what relocations_of reads first. */
SPECIALIZED void prefetch_encoded_relocations(const struct input_section *section)
{
    prefetch_relocation_records(section);
    if (section->relocation_encoding == RELOCATIONS_IN_FILE_REL)
        prefetch_range(section->contents, MIN(section->size, LOOK_AHEAD / 2));
}

/* Returns the first index from `end` on where the list can be split without separating relocations that a
 * target may relax together. That may be the end of the list. */
uint32_t end_of_sequence(const struct input_section *section, const struct target *target, size_t end);

/* Gives the section a private copy in host form, and returns it for changing. */
struct elf_relocation *own_relocations(struct input_section *section, const struct target *target);

/* Leaves `section->relocations` in host form, in order of offset, and not NULL. */
void sort_relocations(struct input_section *section, const struct target *target);

/* The value written for the address of code that is not in the output. It is usually zero. But a pair of
 * zeros would end a DWARF 4 list, and in .debug_names zero would mean the first unit. */
static inline uint64_t tombstone(const struct input_section *section)
{
    if (section->family == FAMILY_DEBUG_NAMES)
        return UINT32_MAX;
    return section->family == FAMILY_DEBUG_RANGES || section->family == FAMILY_DEBUG_LOC;
}
