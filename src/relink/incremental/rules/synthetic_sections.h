/* What an update does with each synthetic section. */
#pragma once

#include "synthetic/synthetic_sections.h"

enum synthetic_treatment {
    SYNTHETIC_IS_UNDECLARED, /* Nobody has said, so there can be no update. */
    SYNTHETIC_IS_REMADE,     /* A table that is an output section to itself, with slack after it. */
    SYNTHETIC_IS_REWRITTEN,  /* It has no slack, so its size is fixed. */
    SYNTHETIC_IS_RESERVED,   /* Zeros among other sections, with slack inside. */
    SYNTHETIC_IS_COMPARED,   /* It has to come out as it was. */
    SYNTHETIC_IS_LEFT,       /* patch_contents does not touch it. */
};

/* The table whose size, without its slack, the segment must have. SYNTHETIC_SECTION_COUNT for any other
 * segment. */
static inline enum synthetic_section table_of_segment(const struct elf_segment *segment)
{
    if (segment->type == PT_DYNAMIC)
        return SYNTHETIC_DYNAMIC;
    if (segment->type == PT_ARM_EXIDX) /* That table is empty where the type means something else. */
        return SYNTHETIC_EXCEPTION_INDEX;
    return segment->type == PT_GNU_EH_FRAME ? SYNTHETIC_EH_FRAME_HDR : SYNTHETIC_SECTION_COUNT;
}

static inline enum synthetic_treatment treatment_of(enum synthetic_section which)
{
    switch (which) {
    case SYNTHETIC_PLT_FRAMES:
    case SYNTHETIC_ATTRIBUTES:
        return SYNTHETIC_IS_REWRITTEN;
    case SYNTHETIC_READ_ONLY_COPIES:
    case SYNTHETIC_COPIES:
        return SYNTHETIC_IS_RESERVED;
    case SYNTHETIC_INTERPRETER:
    case SYNTHETIC_PROPERTIES:
    case SYNTHETIC_PACKAGE:
    case SYNTHETIC_MEMORY_TAGGING:
    case SYNTHETIC_SFRAME:
        return SYNTHETIC_IS_COMPARED;
    case SYNTHETIC_BUILD_ID:
    case SYNTHETIC_COMMENT:
        return SYNTHETIC_IS_LEFT;
    case SYNTHETIC_EXCEPTION_INDEX:
    case SYNTHETIC_SYSV_HASH:
    case SYNTHETIC_GNU_HASH:
    case SYNTHETIC_DYNAMIC_SYMBOLS:
    case SYNTHETIC_DYNAMIC_STRINGS:
    case SYNTHETIC_SYMBOL_VERSIONS:
    case SYNTHETIC_VERSION_DEFINITIONS:
    case SYNTHETIC_VERSION_NEEDS:
    case SYNTHETIC_RELOCATIONS:
    case SYNTHETIC_PLT_RELOCATIONS:
    case SYNTHETIC_RELR:
    case SYNTHETIC_PLT:
    case SYNTHETIC_SECOND_PLT:
    case SYNTHETIC_EH_FRAME_HDR:
    case SYNTHETIC_DYNAMIC:
    case SYNTHETIC_GOT:
    case SYNTHETIC_GOT_PLT:
        return SYNTHETIC_IS_REMADE;
    case SYNTHETIC_SECTION_COUNT:
        break;
    }
    return SYNTHETIC_IS_UNDECLARED;
}
