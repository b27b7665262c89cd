/* DWARF forms, which are the ways in which an attribute's value can be stored. */
#pragma once

#include "debug/dwarf/constants.h"
#include "elf/cursor.h"

/* What the sizes of forms depend on. */
struct dwarf_format {
    uint16_t version;
    uint8_t address_size;
    uint8_t offset_size;
};

enum {
    SIZE_VARIES = -1,
    SIZE_UNKNOWN = -2,
};

/* Returns the size in bytes, SIZE_VARIES or SIZE_UNKNOWN. */
int form_size(uint64_t form, struct dwarf_format format);

/* An unknown form overruns the cursor. */
void skip_any_form(struct cursor *cursor, uint64_t form, struct dwarf_format format);

static inline void skip_form(struct cursor *cursor, uint64_t form, struct dwarf_format format)
{
    if (form == DW_FORM_string)
        cursor_string(cursor);
    else if (form == DW_FORM_exprloc)
        cursor_skip(cursor, cursor_unsigned(cursor));
    else
        skip_any_form(cursor, form, format);
}

/* Reads a constant, flag, index or reference, without relocating it. Any other form is skipped, and gives
 * zero. */
uint64_t read_form(struct cursor *cursor, uint64_t form, struct dwarf_format format);

static inline bool is_block_form(uint64_t form)
{
    return form == DW_FORM_exprloc || form == DW_FORM_block || form == DW_FORM_block1
           || form == DW_FORM_block2 || form == DW_FORM_block4;
}

/* Returns the bytes of a value in a block form. */
struct cursor read_block(struct cursor *cursor, uint64_t form);
