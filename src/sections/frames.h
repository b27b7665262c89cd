/* .eh_frame is split into records, so that each FDE can be kept or dropped together with its function. */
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
    uint32_t offset; /* The record's offset in the shrunken section, or RECORD_DROPPED. */
    union {
        uint32_t section;     /* For a record that is kept: the id of its section. */
        uint32_t next_offset; /* For one that is dropped: where the records after it start. */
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

/* Whether the FDE is for code at a fixed address, such as a ROM's. Its `function` is its own section, so it
 * is always kept. It covers none of the output's code, so .eh_frame_hdr leaves it out. */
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
