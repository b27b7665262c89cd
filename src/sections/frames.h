/* .eh_frame, taken apart so that each FDE can share the fate of its function. */
#pragma once

#include "sections/section.h"

enum {
    /* A record starts with its length and its CIE pointer. An FDE goes on with its function's address. */
    FRAME_CIE_POINTER_OFFSET = 4,
    FRAME_ADDRESS_OFFSET = 8,
};

enum {
    /* Pointer encodings, from the LSB's description of .eh_frame and .eh_frame_hdr. */
    ENCODING_UNSIGNED_4 = 0x03,
    ENCODING_SIGNED_4 = 0x0b,
    ENCODING_FROM_PLACE = 0x10,
    ENCODING_FROM_TABLE = 0x30,
};

enum {
    RECORD_DROPPED = UINT32_MAX
};

struct record_place {
    uint32_t offset; /* In what remains of its section, or RECORD_DROPPED. */
    union {
        uint32_t section;     /* If it stays. */
        uint32_t next_offset; /* If not: where the records after it start. */
    };
    const struct record_place *leader; /* For a CIE in use: the copy that stays. */
};

/* Appends the section's records to the object's, except FDEs that cover no code.
 * Returns what is wrong, or NULL. */
const char *split_frames(const struct load_settings *settings, struct linked_object *object, uint32_t id);

/* Where an offset of the input is in what remains. One in a dropped record moves on to the next record. */
uint64_t offset_among_frames(const struct linked_object *object, const struct input_section *section,
                             uint64_t offset);

static inline const struct elf_relocation *frame_relocations(const struct input_section *sections,
                                                             const struct frame_record *record)
{
    return (const struct elf_relocation *)sections[record->section].relocations + record->first_relocation;
}

/* An FDE for code at a fixed address, such as a ROM's. Its own section stands in for the function, so it
 * always stays; it covers none of the output's code, so the index leaves it out. */
static inline bool has_fixed_address(const struct frame_record *fde)
{
    return fde->function == fde->section && !fde->is_foreign;
}

/* `howto` is that of the FDE's first relocation. */
static inline void set_function(struct frame_record *fde, const struct howto *howto, uint32_t section,
                                uint64_t offset)
{
    fde->function = section;
    fde->function_offset = sign_extend(offset, 61);
    fde->points_by_distance = howto->term == TERM_SYMBOL && howto->origin == FROM_PLACE;
}
