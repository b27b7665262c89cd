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

/* What the walk remembers of a name, in one byte that stays in the cache. */
enum mark {
    MARK_GROUP_TAKEN = 1 << 0, /* A COMDAT group with this signature is linked. */
    /* The others say which kinds of mention have been applied, so that another would change nothing. */
    MARK_WEAK_DEFINITION = 1 << 1,
    MARK_REQUIREMENT = 1 << 2,
    MARK_VISIBILITY = 1 << 3,        /* The first of four bits, one for each visibility. */
    MARK_STRONG_DEFINITION = 1 << 7, /* This one is never remembered, because a second is an error. */
};

/* A range of ranks; see backlog.h. */
struct backlog {
    uint32_t begin;
    uint32_t end;
};

struct resolver {
    struct program *program;
    uint32_t position;                            /* The index of the current input in `inputs->sequence`. */
    size_t capacity;                              /* How many symbols the array has room for. */
    VECTOR(uint8_t) marks;                        /* By name id. */
    uint8_t marks_by_kind[2][MENTION_KIND_COUNT]; /* By whether the mention's group is discarded. */
    struct backlog backlog;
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

/* Adds the name's offers to `wanted_offers`. */
void want_offers(struct resolver *resolver, uint32_t id);

/* Asks for archives to be searched for a definition of the name. */
void seek_symbol(struct resolver *resolver, uint32_t id);

enum urgency {
    LINK_NOW,         /* The backlog must be settled. */
    LINK_WITH_OTHERS, /* The object may only join the backlog. */
};

struct linked_object *link_object(struct resolver *resolver, struct object *object, enum urgency urgency);

/* The backlog must be settled. */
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
