/* Walks the DIEs that a unit has outside functions, and keeps track of the enclosing namespaces and
 * classes. */
#pragma once

#include "debug/dwarf/values.h"

enum {
    /* The unit itself. */
    TOP_SCOPE = 0,
    /* Deeper scopes are not entered. */
    MAX_SCOPE_DEPTH = 64,
    /* How many DIEs a DIE may inherit from. Compilers need only two. The limit ends a cycle in damaged input.
     */
    MAX_INHERITANCE = 8,
};

struct scope {
    struct die die;
    const uint8_t *end; /* The end of its children, or of the unit while the walk is still inside it. */
    uint32_t parent;    /* The scope that its DIE lies in. */
    /* The scope that qualifies its name. It is not `parent` if it was declared elsewhere. */
    uint32_t owner;
    uint8_t depth;   /* The length of the chain of owners. */
    bool is_private; /* It is, or lies within, a function or something unnamed. */
    bool is_named;   /* Whether `name` has been read. */
    bool is_hashed;
    const char *name;
    uint64_t hash;
};

/* Starts zeroed. Another walk with the same struct reuses its memory. */
struct walk {
    const struct unit *unit;
    const uint8_t *next;
    uint32_t current;
    VECTOR(struct scope) scopes;    /* In the order of their DIEs. */
    VECTOR(const uint8_t *) starts; /* Where those DIEs are. A search of this stays in the cache. */
    VECTOR(struct die) definitions; /* The definitions of functions and variables passed so far. */
};

/* A namespace, type or enumerator. */
struct declaration {
    struct die die;
    uint32_t scope;
};

void start_walk(struct walk *walk, const struct unit *unit);

/* Returns false at the end. Functions and variables are collected in `definitions` instead, because their
 * names may depend on a DIE further on. */
bool next_declaration(struct walk *walk, struct declaration *declaration);

/* The innermost scope around a DIE that the walk has passed. Functions count as scopes. */
uint32_t scope_around(const struct walk *walk, const uint8_t *place);

/* The scope in which a definition was first declared. */
uint32_t declared_scope(const struct walk *walk, const struct die *die);

/* What a definition has or inherits, as found in one pass over the DIEs that it inherits from. */
struct lineage {
    const char *name;
    const uint8_t *first; /* The DIE that first declared it. */
    bool is_external;
};

struct lineage trace_lineage(const struct unit *unit, const struct die *die);

/* The attribute that leads to the DIE from which this one inherits, if it has that attribute. */
static inline enum attribute inheritance_link(const struct die *die)
{
    return has_attribute(die, AT_SPECIFICATION) ? AT_SPECIFICATION : AT_ABSTRACT_ORIGIN;
}

/* Moves from the DIE to those that it inherits from, until one has any of these ATTRIBUTE_BITs. Returns false
 * if none in the unit does. */
bool find_inherited(const struct unit *unit, struct die *die, uint64_t attributes);

/* The DIE's own value or, failing that, the one it inherits by DW_AT_specification or
 * DW_AT_abstract_origin. */
const char *inherited_string(const struct unit *unit, const struct die *die, enum attribute attribute);
uint64_t inherited_number(const struct unit *unit, const struct die *die, enum attribute attribute);

/* The name of what next_declaration has just returned, or NULL. If that is a scope, this saves reading the
 * name again later, when its relocation would be harder to find. */
const char *declaration_name(struct walk *walk, const struct declaration *declaration);

/* Returns NULL for a scope that does not qualify the names within it. */
const char *scope_name(struct walk *walk, uint32_t scope);

/* The order of the two matters. */
static inline uint64_t mix_hashes(uint64_t first, uint64_t second)
{
    return ((first << 23 | first >> 41) + second) * 0x9e3779b97f4a7c15 + first;
}

void hash_scope(struct walk *walk, uint32_t scope);

/* The qualified_hash of the scope's own name. */
static inline uint64_t scope_hash(struct walk *walk, uint32_t scope)
{
    if (!walk->scopes.items[scope].is_hashed)
        hash_scope(walk, scope);
    return walk->scopes.items[scope].hash;
}

/* Hashes the qualified name, with the same guarantees as hash_of_string. */
uint64_t qualified_hash(struct walk *walk, uint32_t scope, const char *name);

/* "outer::inner::name" */
const char *qualified_name(struct walk *walk, uint32_t scope, const char *name);

/* What qualified_name calls a namespace without a name. */
extern const char anonymous_namespace[];

static inline bool is_class_tag(unsigned tag)
{
    return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

bool is_cplusplus(const struct unit *unit);

/* Whether the language has procedures within procedures, which a debugger knows by name from anywhere. */
bool has_nested_procedures(const struct unit *unit);
