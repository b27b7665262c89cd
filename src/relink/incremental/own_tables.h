/* What an update does with each of the linker's own sections. */
#pragma once

#include "synthetic/own_sections.h"

enum own_treatment {
    OWN_IS_REMADE,    /* A table that is an output section to itself, with slack after it. */
    OWN_IS_REWRITTEN, /* It has no slack, so its size is fixed. */
    OWN_IS_RESERVED,  /* Zeros among other sections, with slack inside. */
    OWN_IS_COMPARED,  /* It has to come out as it was. */
    OWN_IS_LEFT,
};

/* The table that such a segment has to match, without its slack; or OWN_SECTION_COUNT. */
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
    default:
        return OWN_IS_REMADE;
    }
}
