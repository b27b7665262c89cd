/* One row for each section name that means something to the linker. The rows that all targets share are in
 * src/sections/known_sections.c, and a target lists its own in the same form. */
#pragma once

#include "elf/format.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The parts of the default layout, in address order. The layout sorts by these values; elsewhere, compare
 * them with zone_precedes. */
enum zone {
    ZONE_NONE,
    ZONE_INTERPRETER,
    ZONE_NOTES,
    ZONE_LOADER_TABLES,
    ZONE_CODE,
    ZONE_READ_ONLY,
    ZONE_TDATA,
    ZONE_TBSS,
    ZONE_RELRO,
    ZONE_DATA,
    ZONE_BSS,
    /* Last, so that they do not push the rest out of reach of 32-bit offsets. */
    ZONE_LARGE_BSS,
    ZONE_LARGE_READ_ONLY,
    ZONE_LARGE_DATA,
    ZONE_APART, /* Orphans whose address an option gives. Nothing follows them there. */
    ZONE_UNALLOCATED,
};

enum {
    RANK_OF_ORPHANS = 100
};

/* Within a zone, output sections go by rising rank, and then in the order in which they were met. */
struct default_place {
    enum zone zone;
    uint8_t rank;
};

enum name_match {
    MATCH_EXACT,
    MATCH_DOTTED, /* ".text" also stands for ".text.anything". */
    MATCH_PREFIX, /* ".debug" also stands for ".debug_anything". */
};

enum name_trait {
    NAME_ALWAYS_KEPT = 1 << 0, /* It is used without a relocation, so --gc-sections must keep it. */
    NAME_THREAD_LOCAL = 1 << 1,
    NAME_SORTED_BY_PRIORITY = 1 << 2,
    NAME_SORTED_BY_NAME = 1 << 3,
    NAME_NEVER_SORTED = 1 << 4,
    NAME_ONE_FUNCTION = 1 << 5,    /* Its members run into each other, so not even a script sorts them. */
    NAME_READ_FROM_START = 1 << 6, /* A segment points at it, so the linker's table stays first in it. */
    NAME_EXCEPTION_TABLE = 1 << 8, /* Only unwinders read it, so --icf may fold it. */
    NAME_STARTS_PAGE = 1 << 7,     /* It does in GNU ld's default script, which matters to INSERT BEFORE. */
    /* Start-up code must neither copy nor clear it, so it lies outside the bounds that such code uses. It
     * takes whole words. */
    NAME_SURVIVES_RESET = 1 << 9,
};

/* What an input section of this name says to the linker, instead of being contents. */
enum input_role {
    ROLE_CONTENTS,
    ROLE_STACK_NOTE,
    ROLE_PROPERTY_NOTE,
    ROLE_BUILD_ID,
    ROLE_SPLIT_STACK,
    ROLE_NO_SPLIT_STACK,
    ROLE_SFRAME,
    ROLE_WARNING,
    ROLE_GCC_IR,
    ROLE_LLVM_IR,
    ROLE_ONLY_FOR_RELINKING, /* It is of no use in a program or library. */
};

/* What an incremental update may do with an output section. Where tools read one from start to end, this
 * also says which kind of record fills a gap. */
enum section_update {
    UPDATE_IN_PLACE, /* Its members keep their places and sizes. */
    UPDATE_FREELY,
    UPDATE_EH_FRAME,
    UPDATE_DEBUG_FRAME,
    UPDATE_UNITS,
    UPDATE_TYPE_UNITS,
    UPDATE_LINES,
    UPDATE_STRING_OFFSETS,
    UPDATE_ADDRESSES,
    UPDATE_LOCATION_LISTS,
    UPDATE_RANGE_LISTS,
    UPDATE_MACROS,
    UPDATE_BY_SETS,
    UPDATE_NEVER,
    SECTION_UPDATE_COUNT,
};

struct processor_needs;

struct section_contents {
    const uint8_t *bytes;
    size_t size;
};

/* For the section of src/synthetic/secure_gateways.h. */
struct gateway_rules {
    const char *prefix; /* Of an entry function's second name. */
    const uint8_t *code;
    uint32_t size;
    struct elf_relocation jump; /* In that code, to the function's body. */
    bool (*is_available)(const struct processor_needs *needs);
};

struct known_section {
    const char *name;
    uint8_t length;
    uint8_t match;           /* An enum name_match. */
    uint16_t traits;         /* A set of enum name_trait. */
    enum input_role role;    /* Only in the shared rows. */
    const char *output_name; /* Where the default layout gathers the inputs; NULL if under `name`. */

    /* The rest is about the output section of just this name. Its flags choose between the two places. */
    struct default_place read_only;
    struct default_place writable;
    /* For a synthetic section, and for one that holds only a script's data. Zero means SHT_PROGBITS. */
    uint32_t type;
    uint32_t flags;
    enum section_update update; /* Only in the shared rows. */

    /* Only in a target's rows. */
    uint32_t segment_type;    /* A program header of this type covers the section. */
    const char *start_symbol; /* Both are defined at the section's bounds if the program needs them. */
    const char *end_symbol;
    uint32_t alignment; /* Of the synthetic section. */
    /* Makes it a synthetic section, which is left out if it is empty. Called once all objects are merged. */
    struct section_contents (*synthesize)(const struct processor_needs *needs);
    const struct gateway_rules *gateways;
};

#define EXACT_NAME(text) .name = (text), .length = sizeof(text) - 1, .match = MATCH_EXACT
#define DOTTED_NAME(text) .name = (text), .length = sizeof(text) - 1, .match = MATCH_DOTTED
#define NAME_PREFIX(text) .name = (text), .length = sizeof(text) - 1, .match = MATCH_PREFIX
