/* What an update does with each synthetic section. */
#pragma once

#include "synthetic/own_sections.h"

enum own_treatment {
    OWN_IS_UNDECLARED, /* Nobody has said, so there can be no update. */
    OWN_IS_REMADE,     /* A table that is an output section to itself, with slack after it. */
    OWN_IS_REWRITTEN,  /* It has no slack, so its size is fixed. */
    OWN_IS_RESERVED,   /* Zeros among other sections, with slack inside. */
    OWN_IS_COMPARED,   /* It has to come out as it was. */
    OWN_IS_LEFT,       /* patch_contents does not touch it. */
};

/* The table whose size, without its slack, the segment must have. OWN_SECTION_COUNT for any other segment. */
static inline enum own_section table_of_segment(const struct elf_segment *segment)
{
    if (segment->type == PT_DYNAMIC)
        return OWN_DYNAMIC;
    return segment->type == PT_GNU_EH_FRAME ? OWN_FRAME_INDEX : OWN_SECTION_COUNT;
}

static inline enum own_treatment treatment_of(enum own_section which)
{
    switch (which) {
    case OWN_PLT_FRAMES:
    case OWN_ATTRIBUTES:
        return OWN_IS_REWRITTEN;
    case OWN_READ_ONLY_COPIES:
    case OWN_COPIES:
        return OWN_IS_RESERVED;
    case OWN_INTERPRETER:
    case OWN_PROPERTIES:
    case OWN_PACKAGE:
    case OWN_SFRAME:
        return OWN_IS_COMPARED;
    case OWN_BUILD_ID:
    case OWN_COMMENT:
        return OWN_IS_LEFT;
    case OWN_SYSV_HASH:
    case OWN_GNU_HASH:
    case OWN_DYNAMIC_SYMBOLS:
    case OWN_DYNAMIC_STRINGS:
    case OWN_SYMBOL_VERSIONS:
    case OWN_VERSION_DEFINITIONS:
    case OWN_VERSION_NEEDS:
    case OWN_RELOCATIONS:
    case OWN_PLT_RELOCATIONS:
    case OWN_PACKED_RELOCATIONS:
    case OWN_PLT:
    case OWN_SECOND_PLT:
    case OWN_FRAME_INDEX:
    case OWN_DYNAMIC:
    case OWN_GOT:
    case OWN_GOT_PLT:
        return OWN_IS_REMADE;
    case OWN_SECTION_COUNT:
        break;
    }
    return OWN_IS_UNDECLARED;
}
