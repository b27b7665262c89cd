/* .eh_frame, taken apart so that each FDE can share the fate of its function. */
#pragma once

#include "sections/section.h"

enum {
    /* A record starts with its length and its CIE pointer. An FDE goes on with its function's address. */
    FRAME_CIE_POINTER_OFFSET = 4,
    FRAME_ADDRESS_OFFSET = 8,
};

/* Appends the section's records to the object's, except FDEs that have no function.
 * Returns what is wrong, or NULL. */
const char *split_frames(const struct load_settings *settings, struct linked_object *object, uint32_t id);

static inline const struct elf_relocation *frame_relocations(const struct input_section *sections,
                                                             const struct frame_record *record)
{
    return (const struct elf_relocation *)sections[record->section].relocations + record->first_relocation;
}
