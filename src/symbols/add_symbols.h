/* Adds files to the link, one at a time. This runs on one thread, so it works on ids and avoids strings. */
#pragma once

#include "base/bitset.h"
#include "symbols/program.h"

/* An object's reference to name@VERSION, or its definition of that name. */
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
    enum strength strength; /* STRENGTH_UNDEFINED if its COMDAT group is discarded. */
    const char *version;
    bool has_led; /* It was the winning definition of the name, at least for a while. */
};

struct resolver {
    struct program *program;
    uint32_t position; /* The index of the current input in `inputs->sequence`. */
    size_t capacity;   /* How many symbols the array has room for. */
    /* The archive index entries whose names were undefined or common at some point. */
    struct bitset wanted_offers;
    struct bitset shadowed_offers; /* An earlier --as-needed library defines their names. Only as gold. */
    struct string_map depended_on; /* The DT_NEEDED names of the libraries linked so far. */
    size_t given_input_count;      /* The later inputs in `inputs->sequence` come from .deplibs. */
    VECTOR(struct versioned_reference) versioned_references;
    VECTOR(struct default_definition) default_definitions;
};

/* Grows the symbol array to hold every name that has an id by now, and `extra` local symbols. */
void reserve_symbols(struct resolver *resolver, size_t extra);

/* Asks for archives to be searched for a definition of the name. */
void seek_symbol(struct resolver *resolver, uint32_t id);

struct linked_object *link_object(struct resolver *resolver, struct object *object);
void link_library(struct resolver *resolver, struct library *library, uint32_t position);

/* For --as-needed: a name that the library defines and that is lacking, or zero. */
uint32_t find_need_for_library(const struct resolver *resolver, const struct library *library,
                               uint32_t position);

/* For -t: prints the name of the object, or else the path. */
void trace_file(const struct program *program, const struct object *object, const char *path);

/* The id of "name@VERSION" for one of a library's definitions; zero if nobody uses that name. */
uint32_t find_versioned_name(const struct program *program, const struct library *library, uint32_t index);

/* Whether a file other than compiler IR defined the name in the link before LTO. The compiled IR is inserted
 * at one place, so it refers to names earlier than its source files did. An archive or library in between
 * must not take those names away from the definitions that they had. */
bool was_defined_before_plugins(const struct program *program, uint32_t id);
