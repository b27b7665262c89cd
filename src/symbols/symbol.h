/* All symbols, global and local, are in one array. A global's id is the id of its name. The locals follow,
 * object by object. So code that holds an id never needs to know which kind it has. */
#pragma once

#include "elf/constants.h"
#include "read/strength.h"

#include <stdalign.h>
#include <stdbool.h>
#include <stdint.h>

enum symbol_flag {
    /* Resolution sets these. */
    SYMBOL_IN_OBJECT = 1 << 0,  /* An object or the command line mentions it. */
    SYMBOL_IN_LIBRARY = 1 << 1, /* A shared library (DSO) that will be loaded mentions it. */
    SYMBOL_REQUIRED = 1 << 2,   /* An object has a reference that is not weak. */
    SYMBOL_REQUIRED_BY_LIBRARY = 1 << 3,
    SYMBOL_SOUGHT = 1 << 4,            /* Archives are searched for it. */
    SYMBOL_ASSIGNED = 1 << 5,          /* A script will define it, so archives are not searched. */
    SYMBOL_WANTED_BY_VERSION = 1 << 7, /* Some object mentions name@VERSION. */

    /* These follow from the definition that won. */
    SYMBOL_EXPORTED = 1 << 8,
    SYMBOL_LOCALIZED = 1 << 9,    /* A global that the output makes local. */
    SYMBOL_PREEMPTIBLE = 1 << 10, /* The loader decides which definition is used. */
    SYMBOL_ABSOLUTE = 1 << 11,    /* Its address does not move with the output. */
    SYMBOL_IFUNC = 1 << 12,       /* An IFUNC that is not preemptible. */
    SYMBOL_TLS = 1 << 13,
    SYMBOL_FAR = 1 << 14,       /* A 32-bit offset may not reach it. */
    SYMBOL_MERGED = 1 << 15,    /* It is in a merged section. */
    SYMBOL_ENCLOSING = 1 << 16, /* __start_NAME or __stop_NAME. */

    SYMBOL_FOLDED = 1 << 20, /* ICF has replaced its section with an identical one. */

    /* A library's protected function. Calls bind directly, but the loader supplies its address, which may be
     * a canonical PLT entry in the program. */
    SYMBOL_ADDRESS_FROM_LOADER = 1 << 21,

    SYMBOL_IN_FRAMES = 1 << 22, /* It is in .eh_frame, whose records move separately. */

    /* A relocation that uses a symbol with one of these gets an error or a warning. */
    SYMBOL_MISSING = 1 << 17,
    SYMBOL_DISCARDED = 1 << 18,
    SYMBOL_WARNS = 1 << 19,
};

enum {
    RESOLUTION_FLAGS = SYMBOL_EXPORTED - 1,
    SYMBOL_LOOKED_UP = SYMBOL_PREEMPTIBLE | SYMBOL_ADDRESS_FROM_LOADER, /* Dynamic relocations name it. */
    SYMBOL_IN_PIECES = SYMBOL_MERGED | SYMBOL_IN_FRAMES,
};

struct symbol {
    /* The rank of the file that owns the symbol: a library if `strength` is STRENGTH_SHARED, and otherwise
     * the object that defines it or first refers to it. `index` is into that file's symbol table. */
    union {
        struct {
            uint32_t file : 27;
            uint32_t visibility : 2;
            uint32_t strength : 3;
            uint32_t index;
        };
        alignas(8) uint64_t ownership; /* All four, for changing them atomically. Zero without an owner. */
    };
    uint32_t section;
    /* These are in a word of their own, because binding writes them while other threads read the fields
     * above. */
    union {
        struct {
            uint32_t flags : 28;
            uint32_t type : 4;
        };
        uint32_t flags_and_type;
    };
};

enum {
    MAX_LINKED_FILES = 1 << 27, /* As many objects, or libraries, as `file` can number. */
};

static inline bool is_defined_here(const struct symbol *symbol)
{
    return is_stronger(symbol->strength, STRENGTH_SHARED);
}

static inline bool is_undefined_weak(const struct symbol *symbol)
{
    return symbol->strength == STRENGTH_UNDEFINED && !(symbol->flags & SYMBOL_REQUIRED);
}

static inline bool is_hidden(const struct symbol *symbol)
{
    return symbol->visibility == STV_HIDDEN || symbol->visibility == STV_INTERNAL;
}

/* From strictest to weakest, the visibilities are internal, hidden, protected and default. */
static inline unsigned stricter_visibility(unsigned left, unsigned right)
{
    return left == 0 || (right != 0 && right < left) ? right : left;
}
