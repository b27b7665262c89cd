/* Symbols, global and local, are all in one array. A global's id is its name's; locals follow, object by
 * object. Code that holds an id never needs to know which it has. */
#pragma once

#include "read/strength.h"

#include <elf.h>
#include <stdbool.h>
#include <stdint.h>

enum symbol_flag {
    /* Gathered during resolution. */
    SYMBOL_IN_OBJECT = 1 << 0,  /* An object or the command line mentions it. */
    SYMBOL_IN_LIBRARY = 1 << 1, /* A shared library that is linked does. */
    SYMBOL_REQUIRED = 1 << 2,   /* An object has a reference that is not weak. */
    SYMBOL_REQUIRED_BY_LIBRARY = 1 << 3,
    SYMBOL_SOUGHT = 1 << 4,            /* Archives are searched for it. */
    SYMBOL_ASSIGNED = 1 << 5,          /* A script will define it, so they are not. */
    SYMBOL_GROUP_TAKEN = 1 << 6,       /* A COMDAT group with this signature is linked. */
    SYMBOL_WANTED_BY_VERSION = 1 << 7, /* Some object mentions name@VERSION. */

    /* What follows from the definition. */
    SYMBOL_EXPORTED = 1 << 8,
    SYMBOL_LOCALIZED = 1 << 9,    /* A global that the output makes local. */
    SYMBOL_PREEMPTIBLE = 1 << 10, /* The loader decides what it means. */
    SYMBOL_ABSOLUTE = 1 << 11,    /* Its address does not move with the output. */
    SYMBOL_IFUNC = 1 << 12,       /* An IFUNC that is not preemptible. */
    SYMBOL_TLS = 1 << 13,
    SYMBOL_FAR = 1 << 14,       /* A 32-bit offset may not reach it. */
    SYMBOL_MERGED = 1 << 15,    /* It is in a merged section. */
    SYMBOL_ENCLOSING = 1 << 16, /* __start_NAME or __stop_NAME. */

    SYMBOL_FOLDED = 1 << 20, /* Its section has been replaced by an identical one. */

    /* A library's protected function. Calls bind directly, but the loader supplies its address, which may be
     * a canonical PLT entry in the program. */
    SYMBOL_ADDRESS_FROM_LOADER = 1 << 21,

    SYMBOL_IN_FRAMES = 1 << 22, /* It is among unwind records, which move separately. */

    /* A use of it gets a message. */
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
    /* The owner: the rank of the defining library if `strength` is shared, otherwise that of the
     * defining object, or of the first that refers to it. `index` is into that file's symbol table. */
    uint32_t file : 27;
    uint32_t visibility : 2;
    uint32_t strength : 3;
    uint32_t index;
    uint32_t section;
    /* Binding writes this last word, while other threads read the fields above. */
    uint32_t flags : 28;
    uint32_t type : 4;
};

_Static_assert(sizeof(struct symbol) == 16, "four symbols share a cache line");

enum {
    MAX_LINKED_FILES = 1 << 27, /* Objects, or libraries, that `file` can tell apart. */
};

static inline bool is_defined_here(const struct symbol *symbol)
{
    return symbol->strength > STRENGTH_SHARED;
}

static inline bool is_undefined_weak(const struct symbol *symbol)
{
    return symbol->strength == STRENGTH_UNDEFINED && !(symbol->flags & SYMBOL_REQUIRED);
}

/* How much of an addend chooses a piece of a merged section. The rest is a distance from that piece: all of
 * it after a label, and what leads to before the section's start. */
static inline int64_t choosing_addend(const struct symbol *symbol, int64_t addend)
{
    return symbol->type == STT_SECTION && addend > 0 ? addend : 0;
}

static inline bool is_hidden(const struct symbol *symbol)
{
    return symbol->visibility == STV_HIDDEN || symbol->visibility == STV_INTERNAL;
}

/* Internal is stricter than hidden, that than protected, and that than the default. */
static inline unsigned stricter_visibility(unsigned left, unsigned right)
{
    return left == 0 || (right != 0 && right < left) ? right : left;
}
