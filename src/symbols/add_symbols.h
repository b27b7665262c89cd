/* What linking one more file does to the symbols. For one thread; it touches only integers. */
#pragma once

#include "base/bitset.h"
#include "symbols/program.h"

/* An object's reference to name@VERSION, or its definition. */
struct versioned_reference {
    uint32_t object;
    uint32_t index;
    uint32_t base; /* The id of the name without the version. */
};

/* An object's definition of name@@VERSION. */
struct default_definition {
    uint32_t symbol;
    uint32_t object;
    uint32_t index;
    enum strength strength; /* Undefined if its COMDAT group has lost. */
    const char *version;
    bool has_led; /* It was the name's definition, at least for a while. */
};

struct resolver {
    struct program *program;
    uint32_t position;             /* In the sequence of inputs. */
    size_t capacity;               /* Of the symbol array. */
    struct bitset wanted_offers;   /* Those for names that were undefined or common at some point. */
    struct string_map depended_on; /* The DT_NEEDED names of the libraries linked so far. */
    VECTOR(struct versioned_reference) versioned_references;
    VECTOR(struct default_definition) default_definitions;
};

/* Makes room for the names that have been added since, and for `extra` locals. */
void reserve_symbols(struct resolver *resolver, size_t extra);

/* Has archives searched for a name. */
void seek_symbol(struct resolver *resolver, uint32_t id);

struct linked_object *link_object(struct resolver *resolver, struct object *object);
void link_library(struct resolver *resolver, struct library *library, uint32_t position);

/* For --as-needed: whether it defines something that is lacking. */
bool library_is_needed(const struct resolver *resolver, const struct library *library);

/* The id of "name@VERSION" for one of a library's definitions; zero if nobody uses that name. */
uint32_t find_versioned_name(const struct program *program, const struct library *library, uint32_t index);

/* Compiled IR stands at one place, so it refers to names sooner than its files did. That must not let a file
 * in between take them from the native definitions that they had. */
bool was_defined_before_plugins(const struct program *program, uint32_t id);
