/* A family is a set of section names with a conventional meaning, such as .text and .text.*. A section's name
 * is examined once, and later phases use the family's number. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Each family has a row in known_sections.c. The order matters in two places. Families with the same output
 * name are laid out in this order. And family_of tries the rows in this order, relying on the three groups
 * below: allocated, common, and not allocated. */
enum family {
    FAMILY_NONE,
    FAMILY_TEXT_UNLIKELY,
    FAMILY_TEXT_EXIT,
    FAMILY_TEXT_STARTUP,
    FAMILY_TEXT_HOT,
    FAMILY_TEXT_SORTED,
    FAMILY_TEXT,
    FAMILY_RODATA,
    FAMILY_DATA_RELRO,
    FAMILY_DATA,
    FAMILY_BSS_RELRO,
    FAMILY_COPIES,
    FAMILY_BSS,
    FAMILY_EXCEPTION_TABLE,
    FAMILY_EH_FRAME,
    FAMILY_TDATA,
    FAMILY_TBSS,
    FAMILY_INIT_ARRAY,
    FAMILY_FINI_ARRAY,
    FAMILY_PREINIT_ARRAY,
    FAMILY_CTORS,
    FAMILY_DTORS,
    FAMILY_INIT,
    FAMILY_FINI,
    FAMILY_JAVA_CLASSES,
    FAMILY_LARGE_TEXT,
    FAMILY_LARGE_RODATA,
    FAMILY_LARGE_DATA,
    FAMILY_LARGE_BSS,
    /* These hold common symbols. No section name leads to them. */
    FAMILY_COMMON,
    FAMILY_TLS_COMMON,
    FAMILY_LARGE_COMMON,
    /* These are not allocated. */
    FAMILY_COMMENT,
    FAMILY_DEBUG_ARANGES,
    FAMILY_DEBUG_INFO,
    FAMILY_DEBUG_ABBREV,
    FAMILY_DEBUG_LINE,
    FAMILY_DEBUG_FRAME,
    FAMILY_DEBUG_STR,
    FAMILY_DEBUG_LOC,
    FAMILY_DEBUG_RANGES,
    FAMILY_DEBUG_ADDR,
    FAMILY_DEBUG_LINE_STR,
    FAMILY_DEBUG_LOCLISTS,
    FAMILY_DEBUG_MACRO,
    FAMILY_DEBUG_RNGLISTS,
    FAMILY_DEBUG_STR_OFFSETS,
    FAMILY_DEBUG_NAMES,
    FAMILY_COUNT,
};

enum family family_of(const char *name, bool allocated);

/* What follows ".gnu.linkonce." in the family's old-style names, such as "t.", or NULL. */
const char *linkonce_kind_of(enum family family);

bool is_debug_name(const char *name);
bool is_c_identifier(const char *name);

static inline bool is_common_family(enum family family)
{
    return family == FAMILY_COMMON || family == FAMILY_TLS_COMMON || family == FAMILY_LARGE_COMMON;
}

/* Sets of families are masks, so that they do not depend on the order above. */
#define FAMILY_BIT(name) (1ULL << FAMILY_##name)
_Static_assert(FAMILY_COUNT <= 64, "a set of families is one word");

static inline bool is_among_families(enum family family, uint64_t set)
{
    return set >> family & 1;
}

static inline bool is_debug_family(enum family family)
{
    return is_among_families(
        family, FAMILY_BIT(DEBUG_ARANGES) | FAMILY_BIT(DEBUG_INFO) | FAMILY_BIT(DEBUG_ABBREV)
                    | FAMILY_BIT(DEBUG_LINE) | FAMILY_BIT(DEBUG_FRAME) | FAMILY_BIT(DEBUG_STR)
                    | FAMILY_BIT(DEBUG_LOC) | FAMILY_BIT(DEBUG_RANGES) | FAMILY_BIT(DEBUG_ADDR)
                    | FAMILY_BIT(DEBUG_LINE_STR) | FAMILY_BIT(DEBUG_LOCLISTS) | FAMILY_BIT(DEBUG_MACRO)
                    | FAMILY_BIT(DEBUG_RNGLISTS) | FAMILY_BIT(DEBUG_STR_OFFSETS) | FAMILY_BIT(DEBUG_NAMES));
}

static inline bool is_unallocated_family(enum family family)
{
    return family == FAMILY_COMMENT || is_debug_family(family);
}

/* Code that the compiler has set apart by how often or when it runs. */
static inline bool is_text_prefix_family(enum family family)
{
    return is_among_families(family, FAMILY_BIT(TEXT_UNLIKELY) | FAMILY_BIT(TEXT_EXIT)
                                         | FAMILY_BIT(TEXT_STARTUP) | FAMILY_BIT(TEXT_HOT));
}

static inline bool is_text_family(enum family family)
{
    return is_text_prefix_family(family) || family == FAMILY_TEXT_SORTED || family == FAMILY_TEXT;
}
